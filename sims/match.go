package sims

import (
	"context"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
)

// MatchStanding is how one strategy did in a match. Its Result is that of its own final scores.
type MatchStanding struct {
	Result
	// Wins is the share of games that it won. A tie among k players counts 1/k.
	Wins, WinsStdErr float64
	// Adjusted estimates the same share as Wins, after subtracting the luck of every player's rolls. It is unbiased for
	// any strategy, and needs about two hundred times fewer games for the same precision.
	Adjusted, AdjustedStdErr float64
	// Judged is false if the game is too large to work out that luck. Adjusted is then the same as Wins.
	Judged bool
	// PairedStdErr[j] is the standard error of its Adjusted minus the Adjusted of strategy j.
	PairedStdErr []float64
	// Seats has its results in each seat. The first seat moves first.
	Seats []SeatStanding
}

// SeatStanding is how one strategy did in one seat. All fields are 0 if it played no games there.
type SeatStanding struct {
	Games                    uint64
	Wins                     float64
	Adjusted, AdjustedStdErr float64
}

// Match seats two to eight strategies at one table, where each sees the others' cards: see [TableStrategy].
// In game g, strategy i has seat (i+g) mod n, and each seat has dice of its own.
//
// The luck of the rolls is judged by a [solver.Winner]. If none is among the strategies, Match solves one, unless that
// would exceed both the memory limit and the default limit.
func Match(ctx context.Context, c Config, strategies ...Strategy) ([]MatchStanding, error) {
	if len(strategies) < 2 || len(strategies) > engine.MaxPlayers {
		return nil, fmt.Errorf("a match has 2 to %d strategies, not %d", engine.MaxPlayers, len(strategies))
	}
	r, err := newRun(ctx, c, strategies...)
	if err != nil {
		return nil, err
	}
	if !c.Card.HasTotal() {
		return nil, errors.New("a short card needs upper and lower here, since the totals decide who wins")
	}
	m := newMatchRun(r)
	const bytesInATurn = 300
	if err := r.prepare(bytesInATurn); err != nil {
		return nil, err
	}
	if err := r.batches(matchBatch, m.gameBytes(), m.playBatch); err != nil {
		return nil, err
	}
	return m.standings(), nil
}

// matchTotals has the shares of the wins, by player.
type matchTotals struct {
	wins     []sample
	adjusted pairedSamples
	seats    [][engine.MaxPlayers]struct{ wins, adjusted sample }
}

func newMatchTotals(players int) matchTotals {
	t := matchTotals{wins: make([]sample, players), adjusted: newPairedSamples(players)}
	t.seats = make([][engine.MaxPlayers]struct{ wins, adjusted sample }, players)
	return t
}

// fill sets the shares of the wins in standings whose Result is already set.
func (t *matchTotals) fill(standings []MatchStanding) {
	for i := range standings {
		s := &standings[i]
		s.Wins, s.WinsStdErr = t.wins[i].mean(), t.wins[i].stdErr()
		s.Adjusted, s.AdjustedStdErr, s.PairedStdErr = t.adjusted.figures(i)
		for _, seat := range t.seats[i][:len(standings)] {
			s.Seats = append(s.Seats, SeatStanding{seat.wins.count, seat.wins.mean(), seat.adjusted.mean(), seat.adjusted.stdErr()})
		}
	}
}

// share returns a seat's share of the win in a finished game.
func (g *matchGame) share(seat int) float64 {
	own, winners := g.slots[seat].card.State().Total, 0
	for i := range g.slots {
		switch total := g.slots[i].card.State().Total; {
		case total > own:
			return 0
		case total == own:
			winners++
		}
	}
	return 1 / float64(winners)
}

// count adds a finished game to the players' results.
func (m *matchRun) count(g *matchGame, number uint64) {
	var adjusted [engine.MaxPlayers]float64
	for i := range m.players {
		seat := m.seatOf(i, number)
		card := &g.slots[seat].card
		share := g.share(seat)
		adjusted[i] = share - g.luck[seat]
		m.totals.wins[i].add(share)
		m.totals.seats[i][seat].wins.add(share)
		m.totals.seats[i][seat].adjusted.add(adjusted[i])
		m.tallies[i].finish(int(g.slots[seat].gain), card.State())
	}
	m.totals.adjusted.add(adjusted[:len(m.players)])
}

func (m *matchRun) standings() []MatchStanding {
	standings := make([]MatchStanding, len(m.players))
	for i := range standings {
		for _, w := range m.crew.Workers() {
			m.tallies[i].addBoxes(&w.boxCounts[i])
		}
		standings[i].Judged = m.referee != nil
		standings[i].Result = *m.tallies[i].result(m.Config)
	}
	m.totals.fill(standings)
	return standings
}
