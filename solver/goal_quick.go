package solver

import (
	"runtime"

	"github.com/yahtzee/yahtzee/engine"
)

// quickWork is the work that one core does in well under a second, in lanes of a turn of three rolls.
// A budget of work, unlike one of time, gives the same answers on every machine.
// WebAssembly gets less, for its narrow vectors and because it often runs on a phone.
var quickWork = func() int64 {
	if runtime.GOARCH == "wasm" {
		return 350_000
	}
	return 1_400_000
}()

// mostQuickBoxes spares the estimates for cards that are far too open.
const mostQuickBoxes = 10

// QuickWin returns the best goal for winning that can be solved in about a second: a [Duel] if that is
// possible, or else [Win]. If neither is that quick, or there is no opponent, it is not ok,
// and the goal is the expected score.
func QuickWin(card engine.Card, opponents ...engine.Card) (goal Goal, ok bool) {
	goal = Win(opponents...)
	if goal.check(card) != nil || tooOpen(append([]engine.Card{card}, opponents...)) {
		return Goal{}, false
	}
	own := newBoundedSpace(card.State(), byProspects)
	if len(opponents) == 1 && takeTurns(card, opponents[0]) {
		if goal.isDuel(card) {
			return goal, true
		}
		d := newDuel(own, opponents[0])
		if d.mostPairs() <= quickWork/32 && perRoll(card, d.plan().values) <= quickWork {
			return Duel(opponents[0]), true
		}
	}
	if perRoll(card, planReply(own, opponents).work()) > quickWork {
		return Goal{}, false
	}
	return goal, true
}

func tooOpen(cards []engine.Card) bool {
	for _, card := range cards {
		if card.State().Open().Len() > mostQuickBoxes && !card.Rules().ForcedOrder() {
			return true
		}
	}
	return false
}

// perRoll scales lanes by how long a turn takes under a card's rules.
func perRoll(card engine.Card, lanes int64) int64 {
	return lanes * int64(card.Rules().Rolls()) / engine.LastRoll
}

// reachWork estimates the work of a reachTable for each card.
func reachWork(cards []engine.Card) (work int64) {
	if tooOpen(cards) {
		return quickWork + 1
	}
	for _, card := range cards {
		s := newBoundedSpace(card.State(), byProspects)
		// Half of the boxes are open in a typical state, and one Yahtzee bonus is not yet negligible.
		width := s.mostIn(s.start.Open())/2 + card.Rules().UpperBonus()/2 + card.Rules().YahtzeeBonus()
		work += perRoll(card, int64(s.size*width))
	}
	return work
}
