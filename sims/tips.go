package sims

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Tips returns the strategy that follows the usual advice for beginners, and nothing cleverer. It looks
// at the dice and the open boxes, never at totals.
func Tips() *solver.Policy { return solver.Tabulate(followTips) }

// A tip gives a move, or passes to the next tip.
type tip func(v beginnerView) (engine.Move, bool)

// The tips, in the order in which a player thinks of them.
var (
	afterAnyRoll  = []tip{takeYahtzee, takeStraight, takeFullHouse}
	withRollsLeft = []tip{
		chaseYahtzeeIfAMissScores, holdThreeAlikeIfABoxTakesThem, holdARunOfFour,
		goForThreeOfEachFace, holdTowardOpenBoxes,
	}
	afterLastRoll = []tip{
		scoreThreeOfAFace, scoreAStrongRoll, giveUpAcesOrTwosFirst, useChanceWhenStuck, saveTheBigBoxes,
	}
)

func followTips(p engine.Position) engine.Move {
	v := newBeginnerView(p)
	next := afterLastRoll
	if v.rollsLeft {
		next = withRollsLeft
	}
	for _, tips := range [...][]tip{afterAnyRoll, next} {
		for _, follow := range tips {
			if m, ok := follow(v); ok {
				return m
			}
		}
	}
	panic("sims: the last tip of each list always gives a move")
}

// takeYahtzee scores five alike where they pay most: in the Yahtzee box, as a joker, or for the bonus.
func takeYahtzee(v beginnerView) (engine.Move, bool) {
	if v.alike < v.dice.Len() {
		return engine.Move{}, false
	}
	best := v.bestOf(v.choices)
	return engine.ScoreIn(best), v.points(best) > 0 || v.state.Fifty
}

// takeStraight takes a straight when it is rolled, unless a small one can still grow.
func takeStraight(v beginnerView) (engine.Move, bool) {
	if v.points(engine.LargeStraight) > 0 {
		return engine.ScoreIn(engine.LargeStraight), true
	}
	canGrow := v.rollsLeft && v.open(engine.LargeStraight) && v.run.Len() == 4
	return engine.ScoreIn(engine.SmallStraight), v.points(engine.SmallStraight) > 0 && !canGrow
}

// takeFullHouse takes a full house when it is rolled, unless three high dice for their own box are better.
func takeFullHouse(v beginnerView) (engine.Move, bool) {
	better := v.rollsLeft && v.face >= 5 && v.open(upperBox(v.face))
	return engine.ScoreIn(engine.FullHouse), v.points(engine.FullHouse) > 0 && !better
}

// chaseYahtzeeIfAMissScores holds four alike, and so never loses a four of a kind to the chase.
func chaseYahtzeeIfAMissScores(v beginnerView) (engine.Move, bool) {
	missScores := v.open(upperBox(v.face), engine.FourKind, engine.ThreeKind, engine.Pair)
	return v.hold(v.face), v.alike == v.dice.Len()-1 && missScores
}

// holdThreeAlikeIfABoxTakesThem holds three alike for their own box or, if that is filled, for another.
func holdThreeAlikeIfABoxTakesThem(v beginnerView) (engine.Move, bool) {
	taken := v.open(upperBox(v.face), engine.ThreeKind, engine.FourKind, engine.FullHouse)
	return v.hold(v.face), v.alike == 3 && taken
}

// holdARunOfFour rolls one die for a straight that is still open.
func holdARunOfFour(v beginnerView) (engine.Move, bool) {
	return engine.Hold(v.run), v.run.Len() == 4 && v.open(engine.SmallStraight, engine.LargeStraight)
}

// goForThreeOfEachFace holds a pair whose upper box is open.
func goForThreeOfEachFace(v beginnerView) (engine.Move, bool) {
	face := v.commonestOpenFace()
	return v.hold(face), face > 0 && v.dice.Count(face) >= 2
}

// holdTowardOpenBoxes holds whatever is a start on some open box.
func holdTowardOpenBoxes(v beginnerView) (engine.Move, bool) {
	straightOpen := v.open(engine.SmallStraight, engine.LargeStraight)
	face := v.commonestOpenFace()
	switch {
	case straightOpen && v.run.Len() == 3:
		return engine.Hold(v.run), true
	case v.open(engine.FullHouse, engine.TwoPairs) && v.pairs().Len() == 4:
		return engine.Hold(v.pairs()), true
	case face > 0:
		return v.hold(face), true
	case v.open(engine.ThreeKind, engine.FourKind, engine.FullHouse, engine.Pair, engine.TwoPairs):
		return v.hold(v.face), true
	case straightOpen:
		return engine.Hold(v.run), true
	case v.open(engine.Chance) && v.high() == v.dice:
		return engine.ScoreIn(engine.Chance), true
	case v.open(engine.Chance):
		return engine.Hold(v.high()), true
	case v.open(engine.Yahtzee):
		return v.hold(v.face), true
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
	}{{engine.FourKind, 12}, {engine.TwoPairs, 14}, {engine.ThreeKind, 12}, {engine.Pair, 8}} {
		if points := v.points(box.Box); points >= box.strong || points > 0 && !v.early() {
			return engine.ScoreIn(box.Box), true
		}
	}
	return engine.Move{}, false
}

// giveUpAcesOrTwosFirst puts a poor roll where little is lost. A high roll is no poor one while Chance is open.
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
	for _, b := range [...]engine.Box{engine.Yahtzee, engine.FourKind, engine.LargeStraight} {
		if v.points(best) == 0 && v.open(b) {
			return engine.ScoreIn(b), true
		}
	}
	return engine.ScoreIn(best), true
}
