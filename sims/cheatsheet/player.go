package cheatsheet

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Policy returns the strategy that plays by the sheet. The sheet must not be changed afterward.
func (s *Sheet) Policy() *solver.Policy { return solver.Planned(newPlayer(s)) }

// A player makes a sheet's moves. Its tables let it plan a whole turn in a few microseconds.
type player struct {
	*Sheet
	rolls []engine.Dice
	order []engine.Box
	// fits lists the rolls that each line fits, computed on first use. It is indexed by line, by when, and by the result of
	// the line's condition.allows.
	fits [][afterAnyRoll][engine.UpperBoxes + 1]func() []fit
	// ranks has the precomputed rank of every roll in every box, ignoring jokers.
	ranks map[rankKey]*[engine.NumBoxes][]rank
}

// A fit is a roll that a line fits, given by its [engine.Cup.Index], and the line's move for it.
type fit struct {
	roll uint16
	move engine.Move
}

type rankKey struct {
	when         when
	bonusInReach bool
}

// A rank packs a box's margin and its place on the card into one number, so that max picks the box to score in: the highest
// margin, and in a tie the box nearer the top. A rank is negative if the dice fall short of par.
type rank int32

const placeBits, lastPlace = 5, 1<<5 - 1

// worstRank is far below the rank of any box, and far enough from overflow that a change of par can be subtracted.
const worstRank rank = math.MinInt32 / 2

func newRank(margin, place int) rank { return rank(margin<<placeBits + lastPlace - place) }

func (p *player) rankOf(state engine.State, roll int, dice engine.Dice, place int, bonusInReach bool) rank {
	b := p.order[place]
	return newRank(p.margin(p.Rules, b, state.ScoreAt(roll, dice, b).Points, bonusInReach), place)
}

func (p *player) score(r rank) engine.Move { return engine.ScoreIn(p.order[lastPlace-r&lastPlace]) }

func newPlayer(s *Sheet) *player {
	p := &player{Sheet: s, rolls: slices.Collect(s.Rules.Cup().Rolls()), order: s.Rules.Order(), ranks: map[rankKey]*[engine.NumBoxes][]rank{}}
	p.fits = make([][afterAnyRoll][engine.UpperBoxes + 1]func() []fit, len(s.Lines))
	for roll := 1; roll <= 2; roll++ {
		for i, line := range s.Lines {
			for upper := range engine.UpperBoxes + 1 {
				p.fits[i][whenOf(roll)][upper] = sync.OnceValue(func() []fit { return p.fitsOf(line, roll, upper) })
			}
		}
		for _, inReach := range []bool{false, true} {
			ranks := new([engine.NumBoxes][]rank)
			for place, b := range p.order {
				for _, dice := range p.rolls {
					ranks[b] = append(ranks[b], p.rankOf(engine.State{Rules: s.Rules}, roll, dice, place, inReach))
				}
			}
			p.ranks[rankKey{whenOf(roll), inReach}] = ranks
		}
	}
	return p
}

func (p *player) fitsOf(line Line, roll int, upper engine.BoxSet) (fits []fit) {
	if !line.when.includes(whenOf(roll)) {
		return nil
	}
	for i, dice := range p.rolls {
		if m, ok := moveAmong(upper, &line.Step, p.Rules, roll, dice); ok {
			fits = append(fits, fit{uint16(i), m})
		}
	}
	return fits
}

// mustScore reports whether the turn ends after this roll, whatever the lines say. It does if no roll is left, or if only
// spare rolls are left and the best box reaches its par.
func (p *player) mustScore(state engine.State, roll int, best rank) bool {
	return roll == state.Rolls() || roll >= p.Rules.Rolls() && best >= 0
}

// bestRank returns the rank of the box that the pars choose.
func (p *player) bestRank(state engine.State, roll int, dice engine.Dice) rank {
	choices, inReach, best := state.Choices(dice), bonusInReach(state), worstRank
	for place, b := range p.order {
		if choices.Has(b) {
			best = max(best, p.rankOf(state, roll, dice, place, inReach))
		}
	}
	return best
}

// firstFit returns the move of the first line that fits some dice.
func (p *player) firstFit(v view, w when, dice engine.Dice) engine.Move {
	roll := p.Rules.Cup().Index(dice)
	for i := range p.Lines {
		fits := p.fits[i][w][p.Lines[i].card.allows(v)]()
		if at, ok := slices.BinarySearchFunc(fits, roll, func(f fit, roll int) int { return int(f.roll) - roll }); ok {
			return fits[at].move
		}
	}
	return engine.Hold(engine.Dice{})
}

// follow is firstFit for all rolls at once. It applies the lines from the bottom up, so that earlier lines overwrite later
// ones.
func (p *player) follow(moves []engine.Move, v view, w when) {
	for i := range slices.Backward(p.Lines) {
		for _, f := range p.fits[i][w][p.Lines[i].card.allows(v)]() {
			moves[f.roll] = f.move
		}
	}
}

func (p *player) plan(state engine.State) *turn.Plan {
	v, cup, plan := viewOf(state), p.Rules.Cup(), turn.NewPlan(state)
	var best []rank
	for roll := 1; roll <= state.Rolls(); roll++ {
		moves := plan.After(roll)
		if roll < state.Rolls() {
			p.follow(moves, v, whenOf(roll))
		}
		if roll == 1 || roll == 2 && p.Rules.FirstRollBonus() > 0 {
			best = p.bestRanks(v, whenOf(roll))
			for face := 1; face <= 6; face++ { // Only a Yahtzee's points and choices depend on the card.
				dice := cup.Yahtzee(face)
				best[cup.Index(dice)] = p.bestRank(state, roll, dice)
			}
		}
		for face := 1; face <= 6; face++ {
			if dice := cup.Yahtzee(face); scoresByPar(state, dice, moves[cup.Index(dice)]) {
				moves[cup.Index(dice)] = engine.Hold(dice)
			}
		}
		atPar, belowPar := p.mustScore(state, roll, 0), p.mustScore(state, roll, -1)
		for i, r := range best {
			if belowPar || atPar && r >= 0 || moves[i] == engine.Hold(p.rolls[i]) {
				moves[i] = p.score(r)
			}
		}
	}
	return plan
}

// bestRanks is bestRank for all rolls at once, but ignores jokers.
func (p *player) bestRanks(v view, w when) []rank {
	best := slices.Repeat([]rank{worstRank}, len(p.rolls))
	ranks := p.ranks[rankKey{w, v.bonusInReach}]
	for b := range v.open.All() {
		for i, r := range ranks[b][:len(best)] {
			best[i] = max(best[i], r)
		}
	}
	return best
}

// Plans implements [turn.Planner].
func (p *player) Plans(_ *turn.Workspace, states []engine.State) ([]*turn.Plan, error) {
	plans := make([]*turn.Plan, len(states))
	for i, s := range states {
		if s.Rules != p.Rules {
			return nil, fmt.Errorf("the sheet was made for %s, not for %s", p.Rules, s.Rules)
		}
		if i > 0 && s.Marks == states[i-1].Marks && bonusInReach(s) == bonusInReach(states[i-1]) {
			plans[i] = plans[i-1]
		} else {
			plans[i] = p.plan(s)
		}
	}
	return plans, nil
}

// Style implements [turn.Planner].
func (p *player) Style() turn.Style { return turn.Style{} }
