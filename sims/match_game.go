package sims

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A MatchGame is one finished game of a match.
type MatchGame struct {
	// Seats has each player's game. The first seat moves first.
	Seats []Seat
	judge judge
}

// A Seat is one player's part in a game of a match.
type Seat struct {
	Game
	// Strategy is the player's index among the strategies of the match.
	Strategy int
	// Won is the player's share of the win.
	Won float64
}

// A MatchDecision is a move at a table.
type MatchDecision struct {
	engine.Decision
	Seat int
	// Opponents has the other cards, in the order in which they play next.
	Opponents []engine.Card
}

// finished returns game i of the latest batch, which must have been logged.
func (m *matchRun) finished(i int) MatchGame {
	g, number := &m.games[i], m.firstGame+uint64(i)
	seats := make([]Seat, len(m.players))
	for place := range m.players {
		seat := m.seatOf(place, number)
		card := g.slots[seat].card
		game := Game{Number: number, Card: card, Score: card.State().Total, start: m.Card, log: g.logs[seat]}
		seats[seat] = Seat{game, place, g.share(seat)}
	}
	return MatchGame{seats, m.referee.judge}
}

// Decisions returns the moves of all players in the order in which they were made.
func (g MatchGame) Decisions() (all []MatchDecision) {
	var cards []engine.Card
	for seat, player := range g.Seats {
		cards = append(cards, player.start)
		for _, d := range player.Decisions() {
			all = append(all, MatchDecision{Decision: d, Seat: seat})
		}
	}
	turn := func(d MatchDecision) int { return d.Position.Card.State().Filled.Len() }
	slices.SortStableFunc(all, func(a, b MatchDecision) int { return turn(a) - turn(b) })
	for i, d := range all {
		all[i].Opponents = slices.Concat(cards[d.Seat+1:], cards[:d.Seat])
		if b, scores := d.Move.Box(); scores {
			cards[d.Seat], _ = d.Position.Fill(b) // the move was checked when it was played
		}
	}
	return all
}

// Advise returns the chance of winning after each legal move of a decision, by the table that judged the match.
func (g MatchGame) Advise(d MatchDecision) ([]solver.Choice, error) {
	return g.judge.Advise(d.Position, d.Opponents)
}
