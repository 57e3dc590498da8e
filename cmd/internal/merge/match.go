package merge

import (
	"cmp"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
)

// matchStandings joins the parts of a match.
func matchStandings(pools []*pool, card engine.Card) []sims.MatchStanding {
	all := make([]sims.MatchStanding, len(pools))
	for i, p := range pools {
		s := &all[i]
		s.Result = *p.result(card)
		s.Wins, s.WinsStdErr = p.estimate("wins")
		s.Adjusted, s.AdjustedStdErr = p.estimate("adjusted")
		for _, other := range pools {
			differences := p.sample("adjusted").minus(other.sample("adjusted"))
			s.PairedStdErr = append(s.PairedStdErr, differences.stdErr(p.figures("paired_stderr", other.strategy)))
		}
		for seat := range pools {
			s.Seats = append(s.Seats, p.seat(seat))
		}
	}
	return all
}

func (p *pool) seat(seat int) sims.SeatStanding {
	// A part in which the strategy never had the seat has no figures for it.
	seated := &pool{strategy: p.strategy}
	var games []float64
	for i, n := range p.figures("games_by_seat", seat) {
		if n >= 1 {
			seated.parts = append(seated.parts, p.parts[i])
			games = append(games, n)
		}
	}
	wins := sample{games, seated.figures("wins_by_seat", seat)}
	adjusted := sample{games, seated.figures("by_seat", seat)}
	stdErrs := seated.figures("by_seat_stderr", seat)
	p.err = cmp.Or(p.err, seated.err)
	return sims.SeatStanding{Games: uint64(wins.size()), Wins: wins.mean(), Adjusted: adjusted.mean(), AdjustedStdErr: adjusted.stdErr(stdErrs)}
}
