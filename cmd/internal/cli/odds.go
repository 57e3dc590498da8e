package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/guide"
)

type oddsOptions struct {
	cardFlags
	roll     int // 0 if not given
	patterns []engine.Pattern
	json     bool
}

func newOdds(s *streams) *cobra.Command {
	var o oddsOptions
	cmd := &cobra.Command{
		Use:   "odds [DICE]",
		Short: "Show your chance of making each box in this turn",
		Example: `  # The chances before the first roll
  yahtzee odds
  # The chances when the second roll is 3 3 3 4 5
  yahtzee odds 33345 --roll 2
  # The chances of three sixes, and of a large straight
  yahtzee odds 12466 --pattern 666 --pattern 12345/23456`,
		Long: `For each open box of the lower section, this shows your chance of making it in this turn if you try
for nothing else, and which dice to hold. Without dice, the chances are those before the first roll.
With --card, the rules for jokers and for a forced order of boxes are taken into account.

To ask about other combinations, give a pattern: the dice that the roll must contain. A digit stands
for that face, so 666 is three sixes or more. Different letters stand for different faces, so aaabb
is a full house. A slash means "or", so 12345/23456 is a large straight.`,
		SuggestFor:        []string{"chances", "probability"},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(_ *cobra.Command, dice []string) error { return o.run(s, dice) },
	}
	o.add(cmd)
	addRoll(cmd, &o.roll)
	addListFlag(cmd, &o.patterns, parsePattern, "pattern", "PATTERN", "show the chance of this pattern instead of the boxes; may be repeated")
	addJSON(cmd, &o.json)
	return cmd
}

// parsePattern refuses a box's name, since "pair" or "sixes" would pass for letters that stand for faces.
func parsePattern(text string) (engine.Pattern, error) {
	const form = "Write a pattern as in --pattern aaabb, --pattern 666 or --pattern 1234/2345/3456"
	b, err := engine.ParseBox(text)
	if err == nil && strings.ContainsFunc(text, unicode.IsLetter) {
		return "", fmt.Errorf("%s is a box, and without --pattern every lower box is listed. %s", b, form)
	}
	pattern, err := engine.ParsePattern(text)
	if err != nil {
		return "", fmt.Errorf("%w. %s", err, form)
	}
	return pattern, nil
}

func (o *oddsOptions) run(s *streams, dice []string) error {
	p, err := o.position(s, dice)
	if err != nil {
		return err
	}
	answer := report.Odds{Position: p, ByCard: len(o.texts) > 0 && len(o.patterns) == 0}
	switch {
	case len(o.patterns) > 0:
		answer.All, err = parseEach(o.patterns, func(pattern engine.Pattern) (guide.Odds, error) { return guide.PatternOdds(pattern, p) })
	case answer.ByCard:
		answer.All, err = guide.CardOdds(p)
	default:
		answer.All, err = guide.BoxOdds(p)
	}
	if err != nil {
		return err
	}
	return s.print(answer, o.json)
}

func (o *oddsOptions) position(s *streams, dice []string) (p engine.Position, err error) {
	p.Card, err = o.card(s)
	switch {
	case err != nil:
		return p, err
	case len(dice) == 0 && o.roll > 0:
		return p, errors.New("--roll says which roll the dice are, so give them too, as in: yahtzee odds 33345 --roll 2")
	case len(dice) == 0:
		return p, p.Card.CheckPlayable()
	}
	p.Roll = cmp.Or(o.roll, 1)
	diceText := strings.Join(dice, " ")
	p.Dice, err = engine.ParseDice(diceText)
	if _, notBox := engine.ParseBox(diceText); err != nil && notBox == nil {
		return p, errors.New("odds takes dice, not the name of a box: run yahtzee odds to see every lower box, or add your dice, as in: yahtzee odds 33345")
	}
	return p, cmp.Or(err, checkTyped(p, diceText))
}
