package sims

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Tips returns the strategy that follows the usual advice for beginners, and nothing cleverer. It looks
// at the dice and the open boxes, never at totals.
func Tips() *solver.Policy { return solver.Tabulate(followTips) }

// A tip gives a move, or passes to the next tip.
type tip func(h beginnerView) (engine.Move, bool)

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
	h, next := newBeginnerView(p), afterLastRoll
	if h.rollsLeft {
		next = withRollsLeft
	}
	for _, tips := range [...][]tip{afterAnyRoll, next} {
		for _, follow := range tips {
			if m, ok := follow(h); ok {
				return m
			}
		}
	}
	panic("sims: the last tip of each list always gives a move")
}

// takeYahtzee scores five alike where they pay most: in the Yahtzee box, as a joker, or for the bonus.
func takeYahtzee(h beginnerView) (engine.Move, bool) {
	best := h.bestOf(h.choices)
	return engine.ScoreIn(best), h.alike == 5 && (h.points(best) > 0 || h.state.Fifty)
}

// takeStraight takes a straight when it is rolled, unless a small one can still grow.
func takeStraight(h beginnerView) (engine.Move, bool) {
	if h.points(engine.LargeStraight) > 0 {
		return engine.ScoreIn(engine.LargeStraight), true
	}
	canGrow := h.rollsLeft && h.open(engine.LargeStraight) && h.run.Len() == 4
	return engine.ScoreIn(engine.SmallStraight), h.points(engine.SmallStraight) > 0 && !canGrow
}

// takeFullHouse takes a full house when it is rolled, unless three high dice for their own box are better.
func takeFullHouse(h beginnerView) (engine.Move, bool) {
	better := h.rollsLeft && h.face >= 5 && h.open(upperBox(h.face))
	return engine.ScoreIn(engine.FullHouse), h.points(engine.FullHouse) > 0 && !better
}

// chaseYahtzeeIfAMissScores holds four alike, and so never loses a four of a kind to the chase.
func chaseYahtzeeIfAMissScores(h beginnerView) (engine.Move, bool) {
	missScores := h.open(upperBox(h.face), engine.FourKind, engine.ThreeKind, engine.Pair)
	return h.hold(h.face), h.alike == 4 && missScores
}

// holdThreeAlikeIfABoxTakesThem holds three alike for their own box or, if that is filled, for another.
func holdThreeAlikeIfABoxTakesThem(h beginnerView) (engine.Move, bool) {
	taken := h.open(upperBox(h.face), engine.ThreeKind, engine.FourKind, engine.FullHouse)
	return h.hold(h.face), h.alike == 3 && taken
}

// holdARunOfFour rolls one die for a straight that is still open.
func holdARunOfFour(h beginnerView) (engine.Move, bool) {
	return engine.Hold(h.run), h.run.Len() == 4 && h.open(engine.SmallStraight, engine.LargeStraight)
}

// goForThreeOfEachFace holds a pair whose upper box is open.
func goForThreeOfEachFace(h beginnerView) (engine.Move, bool) {
	face := h.commonestOpenFace()
	return h.hold(face), face > 0 && h.dice.Count(face) >= 2
}

// holdTowardOpenBoxes holds whatever is a start on some open box.
func holdTowardOpenBoxes(h beginnerView) (engine.Move, bool) {
	straightOpen := h.open(engine.SmallStraight, engine.LargeStraight)
	face := h.commonestOpenFace()
	switch {
	case straightOpen && h.run.Len() == 3:
		return engine.Hold(h.run), true
	case h.open(engine.FullHouse, engine.TwoPairs) && h.pairs().Len() == 4:
		return engine.Hold(h.pairs()), true
	case face > 0:
		return h.hold(face), true
	case h.open(engine.ThreeKind, engine.FourKind, engine.FullHouse, engine.Pair, engine.TwoPairs):
		return h.hold(h.face), true
	case straightOpen:
		return engine.Hold(h.run), true
	case h.open(engine.Chance) && h.high().Len() == 5:
		return engine.ScoreIn(engine.Chance), true
	case h.open(engine.Chance):
		return engine.Hold(h.high()), true
	case h.open(engine.Yahtzee):
		return h.hold(h.face), true
	}
	return engine.Hold(engine.Dice{}), true
}

// scoreThreeOfAFace fills an upper box with three or more of its face, which keeps the bonus in sight.
func scoreThreeOfAFace(h beginnerView) (engine.Move, bool) {
	return engine.ScoreIn(upperBox(h.face)), h.alike >= 3 && h.open(upperBox(h.face))
}

// scoreAStrongRoll uses the boxes for dice alike, but early on not for a weak score.
func scoreAStrongRoll(h beginnerView) (engine.Move, bool) {
	for _, box := range [...]struct {
		engine.Box
		strong int
	}{{engine.FourKind, 12}, {engine.TwoPairs, 14}, {engine.ThreeKind, 12}, {engine.Pair, 8}} {
		if points := h.points(box.Box); points >= box.strong || points > 0 && !h.early() {
			return engine.ScoreIn(box.Box), true
		}
	}
	return engine.Move{}, false
}

// giveUpAcesOrTwosFirst puts a poor roll where little is lost. A high roll is no poor one while Chance is open.
func giveUpAcesOrTwosFirst(h beginnerView) (engine.Move, bool) {
	box := engine.Ones
	if !h.open(engine.Ones) || h.open(engine.Twos) && h.dice.Count(2) >= 2 && h.dice.Count(1) < 2 {
		box = engine.Twos
	}
	return engine.ScoreIn(box), h.open(box) && h.points(engine.Chance) < 20
}

// useChanceWhenStuck comes only after every box that the dice fit.
func useChanceWhenStuck(h beginnerView) (engine.Move, bool) {
	return engine.ScoreIn(engine.Chance), h.open(engine.Chance)
}

// saveTheBigBoxes takes what points there are, and early on keeps a zero out of Yahtzee, Large Straight
// and Four of a Kind. Later, with nothing to score, it gives up the box that is hardest to fill.
func saveTheBigBoxes(h beginnerView) (engine.Move, bool) {
	const big = 1<<engine.Yahtzee | 1<<engine.LargeStraight | 1<<engine.FourKind
	if others := h.choices &^ big; h.early() && others != 0 {
		return engine.ScoreIn(h.bestOf(others)), true
	}
	best := h.bestOf(h.choices)
	for _, b := range [...]engine.Box{engine.Yahtzee, engine.FourKind, engine.LargeStraight} {
		if h.points(best) == 0 && h.open(b) {
			return engine.ScoreIn(b), true
		}
	}
	return engine.ScoreIn(best), true
}
