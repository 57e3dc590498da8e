package sims

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Tips returns the strategy that follows the usual advice for beginners, and nothing cleverer. It looks
// at the dice, the open boxes and the spare rolls, never at totals.
func Tips() *solver.Policy { return solver.Tabulate(followTips) }

// A tip gives a move, or passes to the next tip.
type tip func(v beginnerView) (engine.Move, bool)

// The tips, in the order in which a player thinks of them.
var (
	afterAnyRoll  = []tip{takeYahtzee, takeStraight, takeSixDicePattern, takeFullHouse}
	withRollsLeft = slices.Concat(afterAnyRoll, []tip{
		chaseYahtzeeIfAMissScores, holdThreeAlikeIfABoxTakesThem, holdALongRun,
		goForThreeOfEachFace, holdTowardOpenBoxes,
	})
	afterLastRoll = slices.Concat(afterAnyRoll, []tip{
		scoreThreeOfAFace, scoreAStrongRoll, giveUpAcesOrTwosFirst, useChanceWhenStuck, saveTheBigBoxes,
	})
)

func followTips(p engine.Position) engine.Move {
	v := newBeginnerView(p.Card.State(), p.Dice, p.Roll)
	if p.Roll >= v.state.Rules.Rolls() && p.Roll < v.state.Rolls() {
		v.rollsLeft = isWorthASpareRoll(v)
	}
	next := afterLastRoll
	if v.rollsLeft {
		next = withRollsLeft
	}
	for _, follow := range next {
		if m, ok := follow(v); ok {
			return m
		}
	}
	panic("sims: the last tip of each list always gives a move")
}

// isWorthASpareRoll reports whether to spend a spare roll: only if the dice have no good box, or in the last turn.
func isWorthASpareRoll(v beginnerView) bool {
	_, hasUpper := scoreThreeOfAFace(v)
	_, isStrong := scoreAStrongRoll(v)
	isPaid := v.points(engine.SmallStraight)+v.points(engine.LargeStraight)+v.points(engine.FullHouse) > 0
	return v.state.Open().Len() == 1 || !hasUpper && !isStrong && !isPaid
}

// takeYahtzee scores a Yahtzee where it pays most: in the Yahtzee box, as a joker, or for the bonus.
func takeYahtzee(v beginnerView) (engine.Move, bool) {
	if v.alike < v.dice.Len() {
		return engine.Move{}, false
	}
	best := v.bestOf(v.choices)
	return engine.ScoreIn(best), v.points(best) > 0 || v.state.Fifty
}

// takeStraight takes a straight when it is rolled, unless a small one can still grow.
func takeStraight(v beginnerView) (engine.Move, bool) {
	if v.points(engine.FullStraight) > 0 {
		return engine.ScoreIn(engine.FullStraight), true
	}
	if v.rollsLeft && v.open(engine.FullStraight) && v.run.Len() == 5 {
		return engine.Hold(v.run), true
	}
	if v.points(engine.LargeStraight) > 0 {
		return engine.ScoreIn(engine.LargeStraight), true
	}
	canGrow := v.rollsLeft && v.open(engine.LargeStraight) && v.run.Len() == 4
	return engine.ScoreIn(engine.SmallStraight), v.points(engine.SmallStraight) > 0 && !canGrow
}

// takeSixDicePattern takes a castle, a tower or three pairs when it is rolled.
func takeSixDicePattern(v beginnerView) (engine.Move, bool) {
	if !v.open(engine.Castle, engine.Tower, engine.ThreePairs) {
		return engine.Move{}, false
	}
	best := v.bestOf(1<<engine.Castle | 1<<engine.Tower | 1<<engine.ThreePairs)
	return engine.ScoreIn(best), v.points(best) > 0
}

// takeFullHouse takes a full house when it is rolled, unless three high dice for their own box are better.
func takeFullHouse(v beginnerView) (engine.Move, bool) {
	better := v.rollsLeft && v.face >= 5 && v.open(upperBox(v.face))
	return engine.ScoreIn(engine.FullHouse), v.points(engine.FullHouse) > 0 && !better
}

// chaseYahtzeeIfAMissScores holds all dice but one if they are alike, provided that they still score if the last die
// misses.
func chaseYahtzeeIfAMissScores(v beginnerView) (engine.Move, bool) {
	missScores := v.open(upperBox(v.face), engine.FiveKind, engine.FourKind, engine.ThreeKind, engine.Pair)
	return v.holds[v.face], v.alike == v.dice.Len()-1 && missScores
}

// holdThreeAlikeIfABoxTakesThem holds three alike, or four of six dice, for their own box or else for another.
func holdThreeAlikeIfABoxTakesThem(v beginnerView) (engine.Move, bool) {
	taken := v.open(upperBox(v.face), engine.ThreeKind, engine.FourKind, engine.FullHouse, engine.FiveKind, engine.Castle, engine.Tower)
	return v.holds[v.face], v.alike >= 3 && v.alike < v.dice.Len()-1 && taken
}

// holdALongRun holds four or more in a row for a straight that is still open.
func holdALongRun(v beginnerView) (engine.Move, bool) {
	return engine.Hold(v.run), v.run.Len() >= 4 && v.open(engine.SmallStraight, engine.LargeStraight, engine.FullStraight)
}

// goForThreeOfEachFace holds a pair whose upper box is open.
func goForThreeOfEachFace(v beginnerView) (engine.Move, bool) {
	face := v.commonestOpenFace()
	return v.holds[face], face > 0 && v.dice.Count(face) >= 2
}

// holdTowardOpenBoxes holds whatever is a start on some open box.
func holdTowardOpenBoxes(v beginnerView) (engine.Move, bool) {
	straightOpen := v.open(engine.SmallStraight, engine.LargeStraight, engine.FullStraight)
	face := v.commonestOpenFace()
	switch {
	case straightOpen && v.run.Len() == 3:
		return engine.Hold(v.run), true
	case v.open(engine.FullHouse, engine.TwoPairs, engine.ThreePairs, engine.Castle, engine.Tower) && v.pairs().Len() == 4:
		return engine.Hold(v.pairs()), true
	case face > 0:
		return v.holds[face], true
	case v.open(engine.ThreeKind, engine.FourKind, engine.FullHouse, engine.Pair, engine.TwoPairs,
		engine.ThreePairs, engine.FiveKind, engine.Castle, engine.Tower):
		return v.holds[v.face], true
	case straightOpen:
		return engine.Hold(v.run), true
	case v.open(engine.Chance) && v.high() == v.dice:
		return engine.ScoreIn(engine.Chance), true
	case v.open(engine.Chance):
		return engine.Hold(v.high()), true
	case v.open(engine.Yahtzee):
		return v.holds[v.face], true
	}
	return engine.Hold(engine.Dice{}), true
}

// scoreThreeOfAFace fills an upper box with three or more of its face, which keeps the bonus in sight.
func scoreThreeOfAFace(v beginnerView) (engine.Move, bool) {
	return engine.ScoreIn(upperBox(v.face)), v.alike >= 3 && v.open(upperBox(v.face))
}

// scoreAStrongRoll uses the boxes for dice alike, but early on not for a weak score.
func scoreAStrongRoll(v beginnerView) (engine.Move, bool) {
	for _, box := range [...]struct {
		engine.Box
		strong int
	}{{engine.FiveKind, 1}, {engine.FourKind, 12}, {engine.TwoPairs, 14}, {engine.ThreeKind, 12}, {engine.Pair, 8}} {
		if points := v.points(box.Box); points >= box.strong || points > 0 && !v.early() {
			return engine.ScoreIn(box.Box), true
		}
	}
	return engine.Move{}, false
}

// giveUpAcesOrTwosFirst puts a poor roll where little is lost. It passes if the roll would score 20 or more in Chance.
func giveUpAcesOrTwosFirst(v beginnerView) (engine.Move, bool) {
	box := engine.Ones
	if !v.open(engine.Ones) || v.open(engine.Twos) && v.dice.Count(2) >= 2 && v.dice.Count(1) < 2 {
		box = engine.Twos
	}
	return engine.ScoreIn(box), v.open(box) && v.points(engine.Chance) < 20
}

// useChanceWhenStuck comes only after every box that the dice fit.
func useChanceWhenStuck(v beginnerView) (engine.Move, bool) {
	return engine.ScoreIn(engine.Chance), v.open(engine.Chance)
}

// saveTheBigBoxes takes what points there are, and early on keeps a zero out of Yahtzee, Large Straight
// and Four of a Kind. Later, with nothing to score, it gives up the box that is hardest to fill.
func saveTheBigBoxes(v beginnerView) (engine.Move, bool) {
	const big = 1<<engine.Yahtzee | 1<<engine.LargeStraight | 1<<engine.FourKind
	if others := v.choices &^ big; v.early() && others != 0 {
		return engine.ScoreIn(v.bestOf(others)), true
	}
	best := v.bestOf(v.choices)
	for _, b := range [...]engine.Box{engine.Yahtzee, engine.FiveKind, engine.Tower, engine.Castle, engine.FourKind, engine.FullStraight, engine.LargeStraight} {
		if v.points(best) == 0 && v.open(b) {
			return engine.ScoreIn(b), true
		}
	}
	return engine.ScoreIn(best), true
}
