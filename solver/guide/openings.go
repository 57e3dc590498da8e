package guide

import (
	"cmp"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/internal/shape"
)

// Opening is the best move for a first roll of the game.
type Opening struct {
	Dice engine.Dice
	Move engine.Move
	// Value is the expected final score.
	Value float64
}

// openings lists the rolls from 11111 up.
func openings(best *solver.Solution, card engine.Card) ([]Opening, error) {
	var all []Opening
	for dice := range card.Rules().Cup().Rolls() {
		choices, err := best.Advise(engine.Position{Card: card, Dice: dice, Roll: 1})
		if err != nil {
			return nil, err
		}
		all = append(all, Opening{dice, choices[0].Move, choices[0].Value})
	}
	slices.SortFunc(all, func(a, b Opening) int { return cmp.Compare(a.Dice.String(), b.Dice.String()) })
	return all, nil
}

// A draft is an unfinished opening list: its first lines, and the openings that they do not cover yet, sorted from the
// highest value down.
type draft struct {
	lines []Step
	left  []Opening
}

// condense returns a short list that gives exactly the openings' moves.
//
// Such a list always exists. A move's value does not depend on the dice that it rerolls, so the most valuable remaining
// move is also best for every other remaining roll that allows it, and can come next. To find a short list, a beam
// search extends the most promising drafts one line at a time.
func condense(rules engine.Rules, all []Opening) []Step {
	const draftsKept = 40
	byValue := slices.Clone(all)
	slices.SortStableFunc(byValue, func(a, b Opening) int { return cmp.Compare(b.Value, a.Value) })
	drafts := []draft{{left: byValue}}
	for len(drafts[0].left) > 0 {
		var longer []draft
		for _, d := range drafts {
			for _, line := range d.nextLines(rules) {
				next := draft{append(slices.Clip(d.lines), line), without(d.left, rules, line)}
				if !slices.ContainsFunc(longer, next.leavesTheSame) {
					longer = append(longer, next)
				}
			}
		}
		// A draft needs at least one more line for each kind that it leaves.
		slices.SortStableFunc(longer, func(a, b draft) int { return len(a.kinds()) - len(b.kinds()) })
		drafts = longer[:min(draftsKept, len(longer))]
	}
	return drafts[0].lines
}

func (d draft) leavesTheSame(other draft) bool { return slices.Equal(d.left, other.left) }

// kinds returns the first remaining opening of each kind: see kindOf.
func (d draft) kinds() (firsts []Opening) {
	seen := map[string]bool{}
	for _, o := range d.left {
		if kind := kindOf(o.Move); !seen[kind] {
			seen[kind] = true
			firsts = append(firsts, o)
		}
	}
	return firsts
}

// nextLines returns the longest line of each kind that can come next.
func (d draft) nextLines(rules engine.Rules) (lines []Step) {
	for _, first := range d.kinds() {
		line, ok := d.holdingLine(rules, kindOf(first.Move))
		if b, scores := first.Move.Box(); scores {
			line, ok = d.scoringLine(rules, b)
		}
		if ok {
			lines = append(lines, line)
		}
	}
	return lines
}

func (d draft) holdingLine(rules engine.Rules, kind string) (line Step, ok bool) {
	line.Kind = kind
	for {
		next := slices.IndexFunc(d.left, func(o Opening) bool {
			held, holds := o.Move.Held()
			return holds && kindOf(o.Move) == kind && d.agrees(rules, Step{Holds: []engine.Dice{held}})
		})
		if next < 0 {
			return line, line.Holds != nil
		}
		held, _ := d.left[next].Move.Held()
		line.Holds = append(line.Holds, held)
		d.left = without(d.left, rules, line)
	}
}

func (d draft) scoringLine(rules engine.Rules, b engine.Box) (line Step, ok bool) {
	for _, points := range rules.Possible(b) {
		line = Step{Box: b, AtLeast: points}
		if d.agrees(rules, line) && len(without(d.left, rules, line)) < len(d.left) {
			return line, true
		}
	}
	return line, false
}

// agrees reports whether a line gives the right move for every remaining opening that it fits.
func (d draft) agrees(rules engine.Rules, line Step) bool {
	return !slices.ContainsFunc(d.left, func(o Opening) bool {
		m, fits := line.Move(rules, 1, o.Dice)
		return fits && m != o.Move
	})
}

func without(all []Opening, rules engine.Rules, line Step) []Opening {
	return slices.DeleteFunc(slices.Clone(all), func(o Opening) bool {
		_, fits := line.Move(rules, 1, o.Dice)
		return fits
	})
}

// kindOf returns the kind of a move, such as "a pair". Moves of the same kind can share a line.
func kindOf(m engine.Move) string {
	held, holds := m.Held()
	if !holds {
		return m.String()
	}
	return shape.Of(held).Name
}
