package solver

import "github.com/yahtzee/yahtzee/engine"

// Timetable says from which turn on a game is small enough to solve, whichever boxes its players fill. Turns count from
// 1. One past the last turn means never.
type Timetable struct {
	// Points is the first turn from which the expected scores of the whole rest of the game fit in memory.
	Points int
	// Win is the same for the chances of winning, which must also be solved within about half a minute.
	Win int
	// Quick is the first turn from which the expected scores are solved without a noticeable wait.
	Quick int
}

// IsLarge reports whether solving the whole game for points is a noticeable wait, as it is with saved rolls.
func (t Timetable) IsLarge() bool { return t.Quick > 1 }

// These limit the time to solve a table, which is roughly proportional to its size.
const (
	mostBytesForWin = 512 << 20
	mostQuickBytes  = 48 << 20
)

type seating struct {
	rules   engine.Rules
	players int
}

// Timetable returns the timetable of a game, within the cache's memory limit. It solves nothing.
func (c *Cache) Timetable(rules engine.Rules, players int) Timetable {
	key := seating{rules, players}
	c.mu.Lock()
	t, known := c.timetables[key]
	c.mu.Unlock()
	if known {
		return t
	}
	forPoints := func(card engine.Card) int64 { return OptimalMemory(card, Goal{}) }
	t.Points = key.firstTurn(1, forPoints, c.limit())
	t.Quick = seating{rules, 1}.firstTurn(1, forPoints, mostQuickBytes)
	t.Win = key.firstTurn(t.Points, WinnerMemory, min(c.limit(), mostBytesForWin))
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.timetables) == mostCached || c.timetables == nil {
		c.timetables = map[seating]Timetable{}
	}
	c.timetables[key] = t
	return t
}

// firstTurn returns the first turn, starting at the given one, in which all players' tables fit within a limit.
func (s seating) firstTurn(turn int, bytes func(engine.Card) int64, limit int64) int {
	for ; turn <= s.rules.Boxes().Len(); turn++ {
		tables := int64(s.players)
		if turn == 1 { // The table of a new card serves everyone.
			tables = 1
		}
		// Open upper boxes make for many states, and open lower ones for many menus.
		fits := func(keptOpen engine.BoxSet) bool { return tables*bytes(cardIn(s.rules, turn, keptOpen)) <= limit }
		if fits(engine.UpperBoxes) && (turn == 1 || fits(^engine.UpperBoxes)) {
			break
		}
	}
	return turn
}

// cardIn returns a worst-case card for the start of a turn. It has the most spare rolls possible, and fills the Yahtzee
// box and the boxes in keptOpen last.
func cardIn(rules engine.Rules, turn int, keptOpen engine.BoxSet) engine.Card {
	keptOpen |= 1 << engine.Yahtzee
	state := engine.State{Rules: rules}
	_, spare := state.SpareIn(turn - 1)
	for _, boxes := range []engine.BoxSet{^keptOpen, keptOpen} {
		for _, b := range rules.Order() {
			if state.Filled.Len()+1 < turn && !state.Filled.Has(b) && (boxes.Has(b) || rules.ForcedOrder()) {
				state = state.After(engine.Score{Box: b})
			}
		}
	}
	return state.WithSpare(spare).Card()
}
