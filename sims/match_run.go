package sims

import (
	"cmp"
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// A matchRun plays a match, a batch at a time. For each seat's turn, the strategies first make their moves in all games
// of the batch. Then the referee works out how lucky their rolls were.
type matchRun struct {
	*run
	tallies []tally // by player
	totals  matchTotals
	referee *player // the player whose table judges the rolls, or nil
	crew    *parallel.Crew[matchWorker]

	// The batch, and the turn that it is at:
	firstGame uint64
	games     []matchGame
	turns     []slotTurn // of the player who is moving, sorted by state
	steps     []step
	seat      int
}

const (
	matchBatch    = 1 << 15
	matchTaskSize = 1 << 8
)

// A matchGame is one game of a match. All lists are by seat.
type matchGame struct {
	slots []gameSlot
	luck  []float64
	logs  [][]step // only if EachMatched is set
}

// A matchWorker plays and judges turns of a matchRun.
type matchWorker struct {
	turnPlayer
	opponents []engine.Card
	boxCounts []boxCounts // by player
}

func newMatchRun(r *run) *matchRun {
	m := &matchRun{run: r, tallies: make([]tally, len(r.players)), totals: newMatchTotals(len(r.players))}
	if i := slices.IndexFunc(r.players, func(p *player) bool { return p.judge != nil }); i >= 0 {
		m.referee = r.players[i]
	} else if _, err := memory.Fit(max(r.MaxMemory, memory.DefaultLimit), r.tableBytes(), win{}.Memory(r.Card)); err == nil || r.EachMatched != nil {
		m.referee = r.enter(Win())
	}
	m.crew = parallel.NewCrew(func() *matchWorker {
		w := &matchWorker{turnPlayer: r.newTurnPlayer(), boxCounts: make([]boxCounts, len(r.players))}
		w.opponentsOf = func(t *slotTurn) []engine.Card { return m.appendOpponents(nil, t) }
		return w
	})
	return m
}

func (m *matchRun) gameBytes() int64 {
	seats := len(m.players)
	bytes := memory.Of[matchGame](1) + memory.Of[slotTurn](1) + memory.Of[step](mostSteps(m.Card.State())) + memory.Of[gameSlot](seats) + memory.Of[float64](seats)
	if m.EachMatched != nil {
		bytes += int64(seats) * m.logBytes()
	}
	return bytes
}

func (m *matchRun) seatOf(place int, game uint64) int {
	return int((uint64(place) + game) % uint64(len(m.players)))
}

func (m *matchRun) playBatch(firstGame uint64, games int) error {
	m.firstGame = firstGame
	m.games = resized(m.games, games)
	for i := range m.games {
		g := &m.games[i]
		g.slots = resized(g.slots, len(m.players))
		g.luck = resized(g.luck, len(m.players))
		if m.EachMatched != nil {
			g.logs = make([][]step, len(m.players))
		}
		for seat := range g.slots {
			g.slots[seat] = gameSlot{card: m.Card, game: int32(i)}
			g.luck[seat] = 0
		}
	}
	for range m.Card.State().Open().Len() {
		for m.seat = range m.players {
			for place := range m.players {
				if err := m.playTurns(place); err != nil {
					return err
				}
			}
		}
	}
	for i := range m.games {
		m.count(&m.games[i], firstGame+uint64(i))
	}
	if m.EachMatched == nil {
		return nil
	}
	return m.inOrder(games, func(i int) error { return m.EachMatched(m.finished(i)) })
}

// playTurns plays one turn in each game where a player has the seat that is to move.
func (m *matchRun) playTurns(place int) error {
	m.turns = m.turns[:0]
	for i := range m.games {
		game := m.firstGame + uint64(i)
		if m.seatOf(place, game) == m.seat {
			slot := &m.games[i].slots[m.seat]
			draw := m.stream.ofSeat(m.seat).draw(game, slot.card.State().Filled.Len())
			m.turns = append(m.turns, slotTurn{gameSlot: slot, draw: draw})
		}
	}
	slices.SortFunc(m.turns, func(a, b slotTurn) int {
		return cmp.Or(cmp.Compare(stateKey(a.card.State()), stateKey(b.card.State())), cmp.Compare(a.game, b.game))
	})
	m.steps = lendLogs(m.turns, m.steps)
	who := m.players[place]
	byJudge := who == m.referee // the referee picks its moves in judgeTurn
	if !byJudge {
		tasks := slices.Collect(slices.Chunk(m.turns, cardTaskSize))
		err := m.crew.Each(m.job(who.workers), len(tasks), func(ctx context.Context, w *matchWorker, i int) error {
			return w.play(ctx, who, tasks[i], m.firstGame)
		})
		if err != nil {
			return err
		}
	}
	tasks := slices.Collect(slices.Chunk(m.turns, matchTaskSize))
	return m.crew.Each(m.job(0), len(tasks), func(_ context.Context, w *matchWorker, task int) error {
		for i := range tasks[task] {
			if err := m.judgeTurn(w, &tasks[task][i], byJudge); err != nil {
				return err
			}
			tasks[task][i].write(&w.boxCounts[place])
		}
		m.played(len(tasks[task]))
		return nil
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

// judgeTurn adds the luck of a turn's rolls to its game. If play is true, the referee first plays the turn.
func (m *matchRun) judgeTurn(w *matchWorker, t *slotTurn, play bool) error {
	if m.referee == nil {
		return nil
	}
	w.opponents = m.appendOpponents(w.opponents[:0], t)
	worths, stakes, err := m.referee.judge.Weigh(w.workspace, t.card, w.opponents)
	if err != nil {
		return err
	}
	for over := !play; !over; _, over = t.box() {
		s := t.roll(w.dice, t.draw)
		s.move = worths.Move(len(t.turnLog), s.dice)
	}
	luck := 0.0
	var held engine.Dice
	for roll, s := range t.turnLog {
		luck += worths.Luck(roll+1, held, s.dice)
		held, _ = s.move.Held()
	}
	g := &m.games[t.game]
	if len(g.logs) > 0 {
		g.logs[m.seat] = append(g.logs[m.seat], t.turnLog...)
	}
	g.luck[m.seat] += luck
	for i := range w.opponents {
		g.luck[(m.seat+1+i)%len(g.luck)] -= float64(luck * stakes[i])
	}
	return nil
}
