package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// requestForm is that of a batch's lines. A bot's line, a line of --decisions and an answer all fit it.
var requestForm = lineForm{
	example: `{"dice":"11346","roll":2,"card":"ones=3"}`,
	keys:    []string{"dice", "roll", "rolls", "rules", "card", "boxes", "upper", "total", "target", "vs", "exact", "obey"},
}

// batchDefaults is what the flags say about the keys that a line leaves out. Its cards are texts, since a
// line may bring its own rules.
type batchDefaults struct {
	roll        int
	rules, card string
	goal        goalFlags
}

func (o *adviseOptions) defaults(s *streams) (batchDefaults, error) {
	asked := o.question
	asked.exact = o.exact && len(o.vs) > 0 // or else it waits for a line's own opponent
	card, goal, err := asked.read(s)
	usual := batchDefaults{roll: cmp.Or(o.roll, 1), rules: o.rules.String(), card: card.String(), goal: o.goalFlags}
	usual.goal.vs = nil
	for _, opponent := range goal.Opponents() {
		usual.goal.vs = append(usual.goal.vs, opponent.String())
	}
	return usual, err
}

// parseRequest reads one line of a batch.
func parseRequest(text []byte, usual batchDefaults) (p engine.Position, goal solver.Goal, err error) {
	line, err := requestForm.parse(text)
	if err != nil {
		return p, goal, err
	}
	if !line.has("dice") {
		return p, goal, fmt.Errorf(`"dice" is missing: %s`, requestForm)
	}
	if p.Dice, err = engine.ParseDice(line.text("dice", "")); err != nil {
		return p, goal, err
	}
	rules, err := engine.ParseRules(line.text("rules", usual.rules))
	if err != nil {
		return p, goal, err
	}
	if p.Roll, err = requestedRoll(line, rules, usual.roll); err != nil {
		return p, goal, err
	}
	if p.Card, err = requestedCard(line, rules, usual.card); err != nil {
		return p, goal, err
	}
	goal, err = requestedGoal(line, rules, usual.goal)
	return p, goal, err
}

func requestedRoll(line jsonLine, rules engine.Rules, usual int) (int, error) {
	if line.has("rolls") && !line.has("roll") {
		return 0, errors.New(`"rolls" is the number of rolls in a turn: say with "roll" which one the dice are`)
	}
	roll, err := line.count("roll", uint64(usual))
	// Position.Check holds the roll against the rules.
	return int(min(roll, math.MaxInt32)), cmp.Or(err, line.checkAgrees("rolls", "the rules have", rules.Rolls()))
}

// checkAgrees refuses a number that only repeats what other keys say, if it says something else.
func (l jsonLine) checkAgrees(key, source string, want int) error {
	got, err := l.count(key, uint64(want))
	if err == nil && got != uint64(want) {
		return fmt.Errorf("%q is %d, but %s %d", key, got, source, want)
	}
	return err
}

// requestedCard reads "card" or "boxes". Any of those two, "upper" and "total" that a line has must agree.
func requestedCard(line jsonLine, rules engine.Rules, usual string) (card engine.Card, err error) {
	if line.has("card") || !line.has("boxes") {
		card, err = engine.ParseCard(rules, line.text("card", usual))
	} else {
		card, err = cardOfBoxes(line, rules)
	}
	switch {
	case err != nil:
		return card, err
	case line.has("total") && !card.HasTotal():
		return card, fmt.Errorf(`"total" cannot be checked against the short card %s: give it in the card, as in total=230`, card)
	case line.has("card") && line.has("boxes"):
		err = checkSameBoxes(line, card)
	}
	state := card.State()
	return card, cmp.Or(err, line.checkAgrees("upper", "the card has", state.Upper), line.checkAgrees("total", "the card has", state.Total))
}

// cardOfBoxes returns the card with a line's "boxes". Only "total" tells of its Yahtzee bonuses.
func cardOfBoxes(line jsonLine, rules engine.Rules) (engine.Card, error) {
	text, err := boxesText(line)
	if err != nil {
		return engine.Card{}, err
	}
	card, err := engine.ParseCard(rules, text)
	if err != nil {
		return card, fmt.Errorf("boxes: %w", err)
	}
	total, err := line.count("total", 0)
	if bonus := int(min(total, engine.MaxTotal)) - card.State().Total; bonus > 0 {
		if withBonus, err := engine.ParseCard(rules, fmt.Sprint(text, "yahtzee-bonus=", bonus)); err == nil {
			card = withBonus
		}
	}
	return card, err
}

// boxesText writes a line's "boxes" as the text of a card, with a comma after each filled box.
func boxesText(line jsonLine) (text string, err error) {
	boxes, err := parseObject(line.value("boxes"))
	if err != nil {
		return "", fmt.Errorf(`boxes: %w: give each box its points, or null if it is open, as in {"ones":3,"twos":null}`, err)
	}
	var named engine.BoxSet
	for _, m := range boxes {
		b, err := engine.ParseBox(m.key)
		if err == nil && named.Has(b) {
			err = fmt.Errorf("%s is named twice", b)
		}
		points, countErr := boxes.count(m.key, 0)
		if err := cmp.Or(err, countErr); err != nil {
			return "", fmt.Errorf("boxes: %w", err)
		}
		named |= 1 << b
		if boxes.has(m.key) {
			text += fmt.Sprintf("%s=%d,", b, points)
		}
	}
	return text, nil
}

func checkSameBoxes(line jsonLine, card engine.Card) error {
	if card.Short() {
		return errors.New(`"card" is a short card, which has no "boxes": give only one of them`)
	}
	other, err := cardOfBoxes(line, card.Rules())
	if err != nil {
		return err
	}
	for b := range card.Rules().Boxes().All() {
		points, filled := card.Points(b)
		if otherPoints, otherFilled := other.Points(b); points != otherPoints || filled != otherFilled {
			return fmt.Errorf(`"card" and "boxes" disagree about %s: give only one of them, or make them the same`, b)
		}
	}
	return nil
}

// requestedGoal takes the flags' goal only for a line that has none of its own.
func requestedGoal(line jsonLine, rules engine.Rules, usual goalFlags) (solver.Goal, error) {
	if line.has("target") || line.list("vs", nil) != nil || line.list("obey", nil) != nil {
		usual = goalFlags{exact: usual.exact}
	}
	asked := goalFlags{target: usual.target, vs: line.list("vs", usual.vs), obey: line.list("obey", usual.obey)}
	exact, err := line.isTrue("exact")
	if err != nil {
		return solver.Goal{}, err
	}
	// An answer says "exact" also of several opponents who have all finished.
	asked.exact = usual.exact && len(asked.vs) > 0 || exact && len(asked.vs) == 1
	if line.has("target") {
		if asked.target, err = optional(strategy.ParseScore)(line.text("target", "")); err != nil {
			return solver.Goal{}, fmt.Errorf("target: %w", err)
		}
	}
	return asked.goal(rules, engine.ParseCard)
}
