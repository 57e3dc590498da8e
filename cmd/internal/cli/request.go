package cli

import (
	"cmp"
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
	card, goal, err := asked.readFlags(s)
	usual := batchDefaults{roll: cmp.Or(o.roll, 1), rules: o.rules.String(), card: card.String(), goal: o.goalFlags}
	usual.goal.vs = nil
	for _, opponent := range goal.Opponents() {
		usual.goal.vs = append(usual.goal.vs, opponent.String())
	}
	return usual, err
}

// parseRequest reads one line of a batch.
func parseRequest(text []byte, usual batchDefaults) (engine.Position, solver.Goal, error) {
	line := requestForm.parse(text)
	dice, err := engine.ParseDice(line.text("dice", ""))
	line.check("", err)
	rules, err := engine.ParseRules(line.text("rules", usual.rules))
	line.check("", err)
	if line.has("rolls") && !line.has("roll") {
		line.refuse(`"rolls" is the number of rolls in a turn: say with "roll" which one the dice are`)
	}
	roll := min(line.count("roll", uint64(usual.roll)), math.MaxInt32) // Position.Check holds it against the rules.
	line.checkAgrees("rolls", "the rules have", rules.Rolls())
	p := engine.Position{Card: line.card(rules, usual.card), Dice: dice, Roll: int(roll)}
	goal, err := line.goalFlags(usual.goal).read(rules, engine.ParseCard)
	return p, goal, cmp.Or(line.err, err)
}

// checkAgrees refuses a number that only repeats what other keys say, if it says something else.
func (l *jsonLine) checkAgrees(key, source string, want int) {
	if got := l.count(key, uint64(want)); got != uint64(want) {
		l.refuse("%q is %d, but %s %d", key, got, source, want)
	}
}

// card reads "card" or "boxes". Any of those two, "upper" and "total" that a line has must agree.
func (l *jsonLine) card(rules engine.Rules, usual string) (card engine.Card) {
	if l.has("boxes") && !l.has("card") {
		card = l.cardOfBoxes(rules)
	} else {
		var err error
		card, err = engine.ParseCard(rules, l.text("card", usual))
		l.check("", err)
	}
	if l.has("total") && !card.HasTotal() {
		l.refuse(`"total" cannot be checked against the short card %s: give it in the card, as in total=230`, card)
	}
	if l.has("card") && l.has("boxes") {
		l.checkSameBoxes(card)
	}
	l.checkAgrees("upper", "the card has", card.State().Upper)
	l.checkAgrees("total", "the card has", card.State().Total)
	return card
}

// cardOfBoxes returns the card with a line's "boxes". Only "total" tells of its Yahtzee bonuses.
func (l *jsonLine) cardOfBoxes(rules engine.Rules) engine.Card {
	boxes, err := parseObject(l.value("boxes"))
	if err != nil {
		boxes.refuse(`give each box its points, or null if it is open, as in {"ones":3,"twos":null}`)
	}
	var text string
	var named engine.BoxSet
	for _, m := range boxes.members {
		b, err := engine.ParseBox(m.key)
		boxes.check("", err)
		if named.Has(b) {
			boxes.refuse("%s is named twice", b)
		}
		named |= 1 << b
		if boxes.has(m.key) {
			text += fmt.Sprintf("%s=%d,", b, boxes.count(m.key, 0))
		}
	}
	card, err := engine.ParseCard(rules, text)
	l.check("boxes: ", cmp.Or(boxes.err, err))
	if bonus := int(min(l.count("total", 0), engine.MaxTotal)) - card.State().Total; bonus > 0 {
		if withBonus, err := engine.ParseCard(rules, fmt.Sprint(text, "yahtzee-bonus=", bonus)); err == nil {
			return withBonus
		}
	}
	return card
}

func (l *jsonLine) checkSameBoxes(card engine.Card) {
	if card.Short() {
		l.refuse(`"card" is a short card, which has no "boxes": give only one of them`)
	}
	other := l.cardOfBoxes(card.Rules())
	for b := range card.Rules().Boxes().All() {
		points, filled := card.Points(b)
		if otherPoints, otherFilled := other.Points(b); points != otherPoints || filled != otherFilled {
			l.refuse(`"card" and "boxes" disagree about %s: give only one of them, or make them the same`, b)
		}
	}
}

// goalFlags takes the flags' goal only for a line that has none of its own.
func (l *jsonLine) goalFlags(usual goalFlags) goalFlags {
	if l.has("target") || l.list("vs", nil) != nil || l.list("obey", nil) != nil {
		usual = goalFlags{exact: usual.exact}
	}
	asked := goalFlags{target: usual.target, vs: l.list("vs", usual.vs), obey: l.list("obey", usual.obey)}
	// An answer says "exact" also of several opponents who have all finished.
	asked.exact = l.isTrue("exact") && len(asked.vs) == 1 || usual.exact && len(asked.vs) > 0
	if l.has("target") {
		target, err := strategy.ParseScore(l.text("target", ""))
		l.check("target: ", err)
		asked.target = &target
	}
	return asked
}
