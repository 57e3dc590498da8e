package query

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/jsonline"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// requestForm describes the lines of a batch. A bot's line, a line of --decisions and an answer all fit it.
var requestForm = jsonline.Form{
	Example: `{"dice":"11346","roll":2,"card":"ones=3"}`,
	Keys:    []string{"dice", "roll", "rolls", "rules", "card", "boxes", "upper", "total", "spare", "target", "vs", "exact", "obey"},
}

// Defaults fill in the keys that a line leaves out. The cards are not parsed yet, since a line may have its own rules.
type Defaults struct {
	Roll        int
	Rules, Card string
	Goal        Goal
}

// A request is one line of a batch.
type request struct{ *jsonline.Line }

// Parse reads one line of a batch. A line with "roll":0 and no dice gives a card before its first roll.
func Parse(text []byte, usual Defaults) (engine.Position, solver.Goal, error) {
	line := request{requestForm.Parse(text)}
	if line.Text("roll", "") != "0" {
		requestForm.Need(line.Line, "dice")
	}
	dice, err := engine.ParseDice(line.Text("dice", ""))
	line.Check("", err)
	rules, err := engine.ParseRules(line.Text("rules", cmp.Or(usual.Rules, engine.Rules{}.String())))
	line.Check("", err)
	if line.Has("rolls") && !line.Has("roll") {
		line.Refuse(`"rolls" is the number of rolls in a turn: say with "roll" which one the dice are`)
	}
	roll := min(line.Count("roll", uint64(cmp.Or(usual.Roll, 1))), math.MaxInt32) // Position.Check holds it against the rules.
	p := engine.Position{Card: line.card(rules, usual.Card), Dice: dice, Roll: int(roll)}
	line.checkAgrees("rolls", "this turn has", p.Card.State().Rolls())
	goal, err := line.goal(usual.Goal).Read(rules, parseCard)
	return p, goal, cmp.Or(line.Err(), err)
}

func parseCard(rules engine.Rules, text string) (engine.Card, error) {
	if strings.HasPrefix(text, "@") {
		return engine.Card{}, fmt.Errorf("%.40q names a file, which only --card and --vs can read: give the card itself, as in ones=3,chance=22", text)
	}
	return engine.ParseCard(rules, text)
}

// checkAgrees checks a redundant key, such as "upper", against the value that follows from the other keys.
func (l request) checkAgrees(key, source string, want int) {
	if got := l.Count(key, uint64(want)); got != uint64(want) {
		l.Refuse("%q is %d, but %s %d", key, got, source, want)
	}
}

// card reads "card" or "boxes". Any of those two, "upper", "total" and "spare" that a line has must agree.
func (l request) card(rules engine.Rules, usual string) (card engine.Card) {
	if l.Has("boxes") && !l.Has("card") {
		var spare []string
		if l.Has("spare") {
			spare = []string{fmt.Sprint("spare=", l.Count("spare", 0))}
		}
		card = l.cardOfBoxes(rules, spare...)
	} else {
		var err error
		card, err = parseCard(rules, l.Text("card", usual))
		l.Check("", err)
	}
	if l.Has("total") && !card.HasTotal() {
		l.Refuse(`"total" cannot be checked against the short card %s: give it in the card, as in total=230`, card)
	}
	if l.Has("card") && l.Has("boxes") {
		l.checkSameBoxes(card)
	}
	l.checkAgrees("upper", "the card has", card.State().Upper)
	l.checkAgrees("total", "the card has", card.State().Total)
	l.checkAgrees("spare", "the card has", card.State().Spare())
	return card
}

// cardOfBoxes returns the card with a line's "boxes", and any other entries. Its Yahtzee bonuses are
// worked out from "total".
func (l request) cardOfBoxes(rules engine.Rules, entries ...string) engine.Card {
	boxes, err := jsonline.ParseObject(l.Value("boxes"))
	if err != nil {
		boxes.Refuse(`give each box its points, or null if it is open, as in {"ones":3,"twos":null}`)
	}
	var named engine.BoxSet
	for _, key := range boxes.Keys() {
		b, err := rules.ParseBox(key)
		boxes.Check("", err)
		if named.Has(b) {
			boxes.Refuse("%s is named twice", b)
		}
		named |= 1 << b
		if boxes.Has(key) {
			entries = append(entries, fmt.Sprintf("%s=%d", b, boxes.Count(key, 0)))
		}
	}
	text := strings.Join(entries, ",")
	card, err := engine.ParseCard(rules, text)
	l.Check("boxes: ", cmp.Or(boxes.Err(), err))
	if bonus := int(min(l.Count("total", 0), engine.MaxTotal)) - card.State().Total; bonus > 0 {
		if withBonus, err := engine.ParseCard(rules, fmt.Sprint(text, ",yahtzee-bonus=", bonus)); err == nil {
			return withBonus
		}
	}
	return card
}

func (l request) checkSameBoxes(card engine.Card) {
	if card.Short() {
		l.Refuse(`"card" is a short card, which has no "boxes": give only one of them`)
	}
	other := l.cardOfBoxes(card.Rules(), fmt.Sprint("spare=", card.State().Spare()))
	for b := range card.Rules().Boxes().All() {
		points, filled := card.Points(b)
		if otherPoints, otherFilled := other.Points(b); points != otherPoints || filled != otherFilled {
			l.Refuse(`"card" and "boxes" disagree about %s: give only one of them, or make them the same`, b)
		}
	}
}

// goal takes the usual goal only for a line that has none of its own.
func (l request) goal(usual Goal) Goal {
	if l.Has("target") || l.List("vs", nil) != nil || l.List("obey", nil) != nil {
		usual = Goal{Exact: usual.Exact}
	}
	asked := Goal{Target: usual.Target, Vs: l.List("vs", usual.Vs), Obey: l.List("obey", usual.Obey)}
	// An answer says "exact" also of several opponents who have all finished.
	asked.Exact = l.IsTrue("exact") && len(asked.Vs) == 1 || usual.Exact && len(asked.Vs) > 0
	if l.Has("target") {
		target, err := strategy.ParseScore(l.Text("target", ""))
		l.Check("target: ", err)
		asked.Target = &target
	}
	return asked
}
