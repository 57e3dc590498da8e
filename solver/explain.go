package solver

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Explanation says where a move leads, with the best play for the goal in the rest of the turn.
// Its chances are exactly 0 or 1 only for what is impossible or certain.
type Explanation struct {
	// Outcomes are the ways in which the turn can end, the likeliest first.
	Outcomes []Outcome
	// Endings sum up the outcomes by box, in card order.
	Endings []Ending
	// Points is what the turn brings on average, without the upper bonus. YahtzeeBonus is the part of
	// that which comes from the bonus for an extra Yahtzee.
	Points, YahtzeeBonus float64
	// UpperBonus is the chance of earning the upper bonus in this game, if later turns are played for points.
	UpperBonus float64
	// Later is what the later turns bring on average when played for points, without the upper bonus.
	Later float64
	// Spare is how many spare rolls the turn leaves on average.
	Spare float64
}

// Outcome is one way in which a turn can end. Within a box, zeros and extra Yahtzees are separate outcomes.
type Outcome struct {
	Box    engine.Box
	Joker  bool
	Bonus  int // the Yahtzee bonus
	Chance float64
	// Points is what the box gets on average, without the bonus. Varies is whether that depends on the dice.
	Points float64
	Varies bool
}

// IsZero reports whether the turn earns nothing at all. A 0 in the box with a Yahtzee bonus does not count as a zero.
func (o Outcome) IsZero() bool { return o.Points == 0 && o.Bonus == 0 }

// Adds returns what the outcome adds to the average points of the turn.
func (o Outcome) Adds() float64 { return float64(o.Chance * (o.Points + float64(o.Bonus))) }

// Ending is one box that a turn can end in.
type Ending struct {
	Box    engine.Box
	Chance float64
	Points float64 // on average, when it ends there, with any Yahtzee bonus
	// Made is the chance of ending in this box with something other than a zero.
	Made float64
}

// Explain says where a move leads. The first call takes about as long as solving for the expected score.
func (s *Solution) Explain(ctx context.Context, p engine.Position, m engine.Move, o Options) (Explanation, error) {
	if err := s.check(p); err != nil {
		return Explanation{}, err
	}
	if err := p.CheckMove(m); err != nil {
		return Explanation{}, err
	}
	bonusChance, err := s.bonusChance(ctx, o)
	if err != nil {
		return Explanation{}, err
	}
	var e Explanation
	state := p.Card.State()
	bonusIsCertain := true
	err = s.follow(p, m, func(dice engine.Dice, score engine.Score, chance float64) {
		e.count(Outcome{Box: score.Box, Joker: state.IsJoker(dice), Bonus: score.Bonus, Chance: chance, Points: float64(score.Points)})
		after := state.After(score)
		e.Spare += float64(chance * float64(after.Spare()))
		bonus := bonusChance(after)
		bonusIsCertain = bonusIsCertain && bonus == 1
		e.UpperBonus += float64(chance * bonus)
		e.Later += float64(chance * (s.points.ToCome(after) - float64(bonus*float64(state.Rules.UpperBonus()))))
	})
	if err != nil {
		return Explanation{}, err
	}
	e.UpperBonus = settled(e.UpperBonus, bonusIsCertain)
	e.sumUp()
	return e, nil
}

// count merges one final roll into the matching outcome, or adds a new outcome for it.
func (e *Explanation) count(roll Outcome) {
	i := slices.IndexFunc(e.Outcomes, func(o Outcome) bool {
		return o.Box == roll.Box && o.Joker == roll.Joker && o.Bonus == roll.Bonus && o.IsZero() == roll.IsZero()
	})
	if i < 0 {
		e.Outcomes = append(e.Outcomes, roll)
		return
	}
	o := &e.Outcomes[i]
	o.Chance += roll.Chance
	o.Varies = o.Varies || o.Points != roll.Points
	o.Points += (roll.Points - o.Points) * roll.Chance / o.Chance
}

// sumUp fills in the fields that follow from the outcomes, and sorts the outcomes.
func (e *Explanation) sumUp() {
	var byBox [engine.NumBoxes]Ending
	for i := range e.Outcomes {
		o := &e.Outcomes[i]
		o.Chance = settled(o.Chance, len(e.Outcomes) == 1)
		e.Points += o.Adds()
		e.YahtzeeBonus += float64(o.Chance * float64(o.Bonus))
		ending := &byBox[o.Box]
		ending.Box = o.Box
		ending.Chance += o.Chance
		ending.Points += o.Adds()
		if !o.IsZero() {
			ending.Made += o.Chance
		}
	}
	e.Endings = slices.DeleteFunc(byBox[:], func(ending Ending) bool { return ending.Chance == 0 })
	oneBox := len(e.Endings) == 1
	for i := range e.Endings {
		ending := &e.Endings[i]
		ending.Points /= ending.Chance
		ending.Chance = settled(ending.Chance, oneBox)
		ending.Made = settled(ending.Made, oneBox && !slices.ContainsFunc(e.Outcomes, Outcome.IsZero))
	}
	slices.SortStableFunc(e.Outcomes, func(a, b Outcome) int {
		return cmp.Or(cmp.Compare(b.Chance, a.Chance), cmp.Compare(a.Box, b.Box), a.Bonus-b.Bonus)
	})
}

// settled corrects the rounding in a sum of chances, so that it is 1 if and only if the event is certain.
func settled(chance float64, certain bool) float64 {
	if certain {
		return 1
	}
	return min(chance, math.Nextafter(1, 0))
}
