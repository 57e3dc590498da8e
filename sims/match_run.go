package sims

import (
	"cmp"
	"context"
	"slices"
	"unsafe"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A matchRun plays a batch of games in lockstep. For each seat's turn, first the strategies make their
// moves, and then the judge weighs the rolls that they had.
type matchRun struct {
	*run
	players []*matchPlayer
	totals  matchTotals
	judge   *solver.Winner
	workers []*matchWorker

	// The batch, and the turn that it is at:
	firstGame uint64
	games     []matchGame
	turns     []slotTurn // those of each player together
	seat      int
}

const (
	matchBatch    = 1 << 15
	matchTaskSize = 1 << 8
)

// A matchGame is one game of a match. Both lists are by seat.
type matchGame struct {
	slots []gameSlot
	luck  []float64
}

// A matchWorker plays and judges turns of a matchRun.
type matchWorker struct {
	turnPlayer
	weighed   solver.WinTurn
	opponents []engine.Card
	boxCounts []boxCounts // by player
}

func newMatchRun(r *run, strategies []Strategy) *matchRun {
	m := &matchRun{run: r, totals: newMatchTotals(len(strategies)), workers: make([]*matchWorker, r.Workers)}
	for _, s := range strategies {
		m.players = append(m.players, &matchPlayer{strategy: s})
	}
	return m
}

func (m *matchRun) gameBytes() int64 {
	return int64(unsafe.Sizeof(matchGame{})+unsafe.Sizeof(slotTurn{})) + int64(len(m.players))*int64(unsafe.Sizeof(gameSlot{})+8)
}

func (m *matchRun) seatOf(player int, game uint64) int {
	return int((uint64(player) + game) % uint64(len(m.players)))
}

func (m *matchRun) worker(i int) *matchWorker {
	if m.workers[i] == nil {
		m.workers[i] = &matchWorker{boxCounts: make([]boxCounts, len(m.players))}
		m.workers[i].opponentsOf = func(t *slotTurn) []engine.Card { return m.appendOpponents(nil, t) }
	}
	return m.workers[i]
}

func (m *matchRun) playBatch(firstGame uint64, games int) error {
	m.firstGame = firstGame
	m.games = resized(m.games, games)
	for i := range m.games {
		g := &m.games[i]
		g.slots = resized(g.slots, len(m.players))
		g.luck = resized(g.luck, len(m.players))
		for seat := range g.slots {
			g.slots[seat] = gameSlot{card: m.Card, game: int32(i)}
			g.luck[seat] = 0
		}
	}
	for range m.Card.State().Open().Len() {
		for m.seat = range m.players {
			for player := range m.players {
				if err := m.playTurns(player); err != nil {
					return err
				}
			}
		}
	}
	for i := range m.games {
		m.count(&m.games[i], firstGame+uint64(i))
	}
	return nil
}

// playTurns plays one turn in each game where a player has the seat that is to move.
func (m *matchRun) playTurns(player int) error {
	m.turns = m.turns[:0]
	for i := range m.games {
		game := m.firstGame + uint64(i)
		if m.seatOf(player, game) == m.seat {
			slot := &m.games[i].slots[m.seat]
			draw := m.stream.ofSeat(m.seat).draw(game, slot.card.State().Filled.Len())
			m.turns = append(m.turns, slotTurn{gameSlot: slot, draw: draw})
		}
	}
	slices.SortFunc(m.turns, func(a, b slotTurn) int {
		return cmp.Or(cmp.Compare(stateKey(a.card.State()), stateKey(b.card.State())), cmp.Compare(a.game, b.game))
	})
	s := m.players[player].strategy
	byJudge := s == Strategy(m.judge) // whose moves come with the weighing
	if !byJudge {
		tasks := slices.Collect(slices.Chunk(m.turns, cardTaskSize))
		err := m.each(m.workersFor(s), len(tasks), func(ctx context.Context, worker, i int) (int, error) {
			return 0, m.worker(worker).play(ctx, s, tasks[i], m.firstGame)
		})
		if err != nil {
			return err
		}
	}
	tasks := slices.Collect(slices.Chunk(m.turns, matchTaskSize))
	return m.each(m.Workers, len(tasks), func(_ context.Context, worker, task int) (int, error) {
		w := m.worker(worker)
		for i := range tasks[task] {
			if err := m.judgeTurn(w, &tasks[task][i], byJudge); err != nil {
				return 0, err
			}
			if err := tasks[task][i].write(&w.boxCounts[player]); err != nil {
				return 0, err
			}
		}
		return len(tasks[task]), nil
	})
}

// appendOpponents adds the other cards of a turn's game, in the order in which they play next.
func (m *matchRun) appendOpponents(cards []engine.Card, t *slotTurn) []engine.Card {
	slots := m.games[t.game].slots
	for later := 1; later < len(slots); later++ {
		cards = append(cards, slots[(m.seat+later)%len(slots)].card)
	}
	return cards
}

// judgeTurn adds the luck of a turn's rolls to its game. If asked to, the judge first plays the turn.
func (m *matchRun) judgeTurn(w *matchWorker, t *slotTurn, play bool) error {
	w.opponents = m.appendOpponents(w.opponents[:0], t)
	if err := m.judge.Weigh(&w.weighed, t.card, w.opponents); err != nil {
		return err
	}
	for over := !play; !over; _, over = t.box() {
		t.roll(t.draw)
		t.moves[t.rolls-1] = w.weighed.Move(int(t.rolls), t.lastDice())
	}
	luck := 0.0
	var held engine.Dice
	for roll := range int(t.rolls) {
		luck += w.weighed.Luck(roll+1, held, t.dice[roll])
		held, _ = t.moves[roll].Held()
	}
	g := &m.games[t.game]
	g.luck[m.seat] += luck
	for i := range w.opponents {
		g.luck[(m.seat+1+i)%len(g.luck)] -= float64(luck * w.weighed.Stake(i))
	}
	return nil
}
