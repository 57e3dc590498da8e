// Package cheatsheet finds, reads, rates and plays cheat sheets: whole strategies that a person can follow at the table.
//
// A sheet has two parts. Its lines say what to hold, as in "Hold a pair if its upper box is open". Its pars say where to
// score: each box has a par, and the dice go in the box where their points beat the par by most. That difference is the
// box's margin.
package cheatsheet

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/guide"
)

// MaxLines is the most lines that a sheet can have.
const MaxLines = 40

// Sheet says what to hold and where to score. Get one from [Search] or [Read].
type Sheet struct {
	Rules engine.Rules
	// Lines are tried from the top while there is a roll to come. If none fits, all dice are rolled again.
	Lines []Line
	Pars
}

// Line is one instruction on a sheet. It is a [guide.Step], such as "Hold a pair", with at most one condition on the number
// of the roll and one on the card.
type Line struct {
	guide.Step
	when when
	card condition
}

// A when says after which rolls of a turn a line applies.
type when uint8

const (
	afterFirstRoll when = iota
	afterLaterRolls
	afterAnyRoll
)

func whenOf(roll int) when { return when(min(roll, 2) - 1) }

func (w when) includes(other when) bool { return w == afterAnyRoll || w == other }

// moveAmong is [guide.Step.Move] for a step that may hold only the faces of the given upper boxes. All six boxes mean
// no restriction, and no boxes mean that the step never fits.
func moveAmong(upper engine.BoxSet, step *guide.Step, rules engine.Rules, roll int, dice engine.Dice) (m engine.Move, fits bool) {
	if upper == engine.UpperBoxes {
		return step.Move(rules, roll, dice)
	}
	for _, held := range step.Holds {
		if dice.Contains(held) && soleFace(held) > 0 && upper.Has(engine.Box(soleFace(held)-1)) {
			return engine.Hold(held), true
		}
	}
	return m, false
}

// scoresByPar reports whether a line's move ends the turn but leaves the pars to choose the box. That happens if the move
// holds all the dice, or names a box that the joker rule forbids.
func scoresByPar(state engine.State, dice engine.Dice, m engine.Move) bool {
	b, scores := m.Box()
	return m == engine.Hold(dice) || scores && !state.Choices(dice).Has(b)
}

// Pars say where to score: in the box where the dice beat par by most.
type Pars struct {
	Par [engine.NumBoxes]int
	// Weight makes the upper boxes matter more while the upper bonus is in reach. Each point above or below the usual count
	// of dice (three, in most games) then counts Weight times. With a Weight of 3, four 5s count as 15 + 3*5 = 30.
	Weight int
}

// margin returns how far the points, after weighting, are above a box's par. It is negative if they are below.
func (p *Pars) margin(rules engine.Rules, b engine.Box, points int, bonusInReach bool) int {
	if bonusInReach && b.Face() > 0 {
		usual := b.Face() * usualCount(rules)
		points = usual + p.Weight*(points-usual)
	}
	return points - p.Par[b]
}

// MarginsInReach returns an upper box's margins while the upper bonus is in reach, indexed by the number of dice that show
// its face.
func (s *Sheet) MarginsInReach(b engine.Box) (margins []int) {
	for count := range s.Rules.Cup().Len() + 1 {
		margins = append(margins, s.margin(s.Rules, b, count*b.Face(), true))
	}
	return margins
}

// usualCount is about how many dice of each face earn the upper bonus: three, in most games.
func usualCount(rules engine.Rules) int {
	const oneOfEach = 1 + 2 + 3 + 4 + 5 + 6
	return min(max((rules.UpperGoal()+oneOfEach/2)/oneOfEach, 1), rules.Cup().Len()-1)
}

// bonusInReach reports whether the upper bonus is not yet earned but still realistic: one die more than usualCount in each
// open upper box would earn it.
func bonusInReach(s engine.State) bool {
	missing := s.Rules.UpperGoal() - s.Upper
	return s.Rules.UpperBonus() > 0 && 0 < missing && missing <= (usualCount(s.Rules)+1)*sumOfFaces(s.Open())
}

func sumOfFaces(boxes engine.BoxSet) (sum int) {
	for b := range (boxes & engine.UpperBoxes).All() {
		sum += b.Face()
	}
	return sum
}
