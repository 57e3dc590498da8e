package guide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/internal/forward"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Tip is a piece of common advice, followed strictly.
type Tip struct {
	Words string
	Obey  engine.RulesOfThumb
	// Price is the expected points that obeying costs in a game.
	Price float64
	// Worst is the position in which the tip's loss, times the chance of reaching that position, is highest. It is nil
	// if the best play always obeys the tip.
	Worst *Exception
}

// withoutRepeats drops a tip if the next one has the same exception and almost the same price. For example, "take a
// full house" adds nothing beside "take a full house or a straight" when taking a straight is nearly always right.
func withoutRepeats(tips []Tip) (kept []Tip) {
	const unseen = 0.005 // too small to show in a price with two decimals
	for i, tip := range tips {
		repeats := i+1 < len(tips) && tips[i+1].Price-tip.Price < unseen && tip.Worst.is(tips[i+1].Worst)
		if !repeats {
			kept = append(kept, tip)
		}
	}
	return kept
}

// Exception is a position in which to break a tip.
type Exception struct {
	// Position has a card without a total, unless that is empty.
	Position engine.Position
	forward.Conflict
}

func (e *Exception) is(other *Exception) bool { return e != nil && other != nil && *e == *other }

// Price returns the expected points that rules of thumb cost, from the solutions of one card without
// and with them.
func Price(free, obedient *solver.Solution) float64 { return turn.Loss(free.Value(), obedient.Value()) }

// beginnersTips returns the tips that apply to some rules, without their prices.
func beginnersTips(r engine.Rules) ([]Tip, error) {
	const lastTurns = 4
	halfway := r.Boxes().Len()/2 + 1
	late := r.Boxes().Len() - lastTurns + 1
	fullHouse := those(r, engine.FullHouse)
	straights := those(r, engine.SmallStraight, engine.LargeStraight)
	alike := those(r, engine.FourKind, engine.Yahtzee)
	low := those(r, engine.Ones, engine.Twos)
	chance := those(r, engine.Chance)
	big := those(r, engine.FourKind, engine.LargeStraight, engine.Yahtzee)
	free := !r.ForcedOrder() // In forced order, a tip about which box to fill is pointless.
	var tips []Tip
	for _, tip := range []struct {
		applies     bool
		words, obey string
	}{
		{fullHouse != 0, "Always take a full house when you roll one.", "take full-house"},
		{straights != 0 && fullHouse == 0, "Take a straight as soon as you roll one.", "take " + straights.String()},
		{straights != 0 && fullHouse != 0, "Take a full house or a straight as soon as you roll one.", "take full-house+" + straights.String()},
		{!free && alike.Len() == 2, "Take four of a kind as soon as you roll it.", "take four-kind+yahtzee"},
		{free && alike.Len() == 2, fmt.Sprintf("Take four of a kind rather than chase a %s.", r.Title(engine.Yahtzee)), "take four-kind+yahtzee"},
		{
			free && r.UpperBonus() > 0,
			fmt.Sprintf("Go for %s of each face: put no fewer in an upper box before turn %d.", engine.Cup(diceForBonus(r)), halfway),
			onPaceBefore(r, halfway),
		},
		{
			free && chance != 0,
			fmt.Sprintf("Keep Chance for when you are stuck: never use it before turn %d.", halfway),
			fmt.Sprintf("no chance before %d", halfway),
		},
		{
			free,
			fmt.Sprintf("When a zero is due, give up %s first.", titles(r, low)),
			fmt.Sprintf("no %s under 1 while ones+twos", r.Boxes()&^low&^chance),
		},
		{
			free && big != 0,
			fmt.Sprintf("Save the big boxes: no zero in %s before turn %d.", titles(r, big), late),
			fmt.Sprintf("no %s under 1 before %d", big, late),
		},
	} {
		if !tip.applies {
			continue
		}
		obey, err := engine.ParseRulesOfThumb(tip.obey)
		if err != nil {
			return nil, err
		}
		tips = append(tips, Tip{Words: tip.words, Obey: obey})
	}
	return tips, nil
}

// onPaceBefore writes the rules of thumb that allow no upper box to fall behind the bonus before a turn.
func onPaceBefore(r engine.Rules, turn int) string {
	var rules []string
	for b := range engine.UpperBoxes.All() {
		rules = append(rules, fmt.Sprintf("no %s under %d before %d", b, diceForBonus(r)*b.Face(), turn))
	}
	return strings.Join(rules, ";")
}

// diceForBonus returns how many dice of each face earn the upper bonus.
func diceForBonus(r engine.Rules) int {
	const oneOfEach = 1 + 2 + 3 + 4 + 5 + 6
	return (r.UpperGoal() + oneOfEach - 1) / oneOfEach
}

// those returns the boxes among these that the card has.
func those(r engine.Rules, boxes ...engine.Box) (set engine.BoxSet) {
	for _, b := range boxes {
		set |= 1 << b
	}
	return set & r.Boxes()
}

// titles lists boxes as "a, b or c".
func titles(r engine.Rules, boxes engine.BoxSet) string {
	var names []string
	for b := range boxes.All() {
		names = append(names, r.Title(b))
	}
	return series.Or(names)
}

// newException gives a conflict a card that the advise command accepts. A conflict's upper subtotal is capped at the
// upper goal, and the filled boxes may be unable to add up to exactly that. The card then has the next higher subtotal
// that they can add up to.
func newException(c forward.Conflict) (*Exception, error) {
	rules := c.State.Rules
	card := engine.NewCard(rules)
	var more string
	switch {
	case c.State.Fifty:
		more = fmt.Sprintf(",yahtzee=%d", slices.Max(rules.Possible(engine.Yahtzee)))
	case c.State.Filled.Has(engine.Yahtzee):
		more = ",yahtzee=0"
	}
	if rules.HasSpare() {
		more += fmt.Sprintf(",spare=%d", c.State.Spare())
	}
	var err error
	for upper := c.State.Upper; c.State.Filled != 0 && upper <= engine.MaxUpper; upper++ {
		card, err = engine.ParseCard(rules, fmt.Sprintf("open=%s,upper=%d%s", c.State.Open(), upper, more))
		if err == nil {
			break
		}
	}
	return &Exception{engine.Position{Card: card, Dice: c.Dice, Roll: c.Roll}, c}, err
}
