package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/estimate"
)

// Match is the answer of the match command.
type Match struct {
	Run
	Labels    []string
	Standings []sims.MatchStanding
}

// Name returns a strategy's label, with its place if another has the same.
func (m Match) Name(strategy int) string {
	label := m.Labels[strategy]
	if slices.Contains(m.Labels[:strategy], label) || slices.Contains(m.Labels[strategy+1:], label) {
		return fmt.Sprintf("%s (%d)", label, strategy+1)
	}
	return label
}

// Judged reports whether the luck was taken out, which it cannot be in a large game.
func (m Match) Judged() bool { return m.Standings[0].Judged }

// Scores returns each strategy's final scores.
func (m Match) Scores() (all []Scores) {
	for i := range m.Standings {
		all = append(all, Scores{Label: m.Name(i), Distribution: &m.Standings[i].Distribution})
	}
	return all
}

// CSV writes how many of each strategy's games ended on each score.
func (m Match) CSV(w io.Writer) error {
	return writeCounts(w, len(m.Standings), func(i int) (string, []uint64) { return m.Name(i), m.Standings[i].Counts })
}

// JSON returns the answer for programs.
func (m Match) JSON() any {
	var strategies []object
	for i, s := range m.Standings {
		bySeat := func(figure func(sims.SeatStanding) float64) []*float64 {
			figures := make([]*float64, len(s.Seats))
			for seat, standing := range s.Seats {
				if standing.Games > 0 {
					figures[seat] = new(figure(standing))
				}
			}
			return figures
		}
		var games []uint64
		for _, seat := range s.Seats {
			games = append(games, seat.Games)
		}
		strategies = append(strategies, m.resultMembers(m.Labels[i], &s.Result, object{
			{"wins", s.Wins}, {"wins_stderr", s.WinsStdErr},
			{"adjusted", s.Adjusted}, {"adjusted_stderr", s.AdjustedStdErr}, {"paired_stderr", s.PairedStdErr},
			{"by_seat", bySeat(func(s sims.SeatStanding) float64 { return s.Adjusted })},
			{"by_seat_stderr", bySeat(func(s sims.SeatStanding) float64 { return s.AdjustedStdErr })},
			{"wins_by_seat", bySeat(func(s sims.SeatStanding) float64 { return s.Wins })},
			{"games_by_seat", games},
		}))
	}
	run := m.members()
	if !m.Judged() {
		run = append(run, member{"judged", false})
	}
	return append(run, member{"strategies", strategies})
}

// Share writes a share of the games.
func Share(e estimate.Estimate) string {
	switch {
	case e.Games == 0:
		return "no games"
	case !e.TellingShare():
		return words.Points(100*e.Value) + "%"
	}
	return words.Points(100*e.Value) + "% ± " + words.Small(100*e.Margin)
}

// Shares returns a strategy's share of wins: as they fell, with the luck taken out, and the latter for each seat.
func (m Match) Shares(strategy int) []estimate.Estimate {
	s := m.Standings[strategy]
	shares := []estimate.Estimate{estimate.New(s.Wins, s.WinsStdErr, m.Games), estimate.New(s.Adjusted, s.AdjustedStdErr, m.Games)}
	for _, seat := range s.Seats {
		shares = append(shares, estimate.New(seat.Adjusted, seat.AdjustedStdErr, seat.Games))
	}
	return shares
}

// Text writes the answer for people.
func (m Match) Text(p *Page) {
	p.Lead("%s", m.verdict())
	p.Line("%s, at a table of %d. %s", words.Capital(m.Caption()), len(m.Standings), m.precision())
	rows := [][]string{{"Strategy", "Games won", "With the luck taken out", "Mean score"}}
	rows[0] = append(rows[0], m.limitHeaders()...)
	for i, s := range m.Standings {
		shares := m.Shares(i)
		row := []string{short(m.Name(i)), Share(shares[0]), Share(shares[1]), m.interval(s.Mean, s.StdErr)}
		rows = append(rows, append(row, m.limitCells(&s.Result)...))
	}
	corner, note := "By seat, luck taken out", "Both shares estimate the same chance of winning, the second far more finely."
	if !m.Judged() {
		corner, note = "By seat", "The luck cannot be taken out, since this game's chances of winning do not fit in memory."
		for i, row := range rows {
			rows[i] = slices.Delete(row, 2, 3)
		}
	}
	p.table("lr", rows)
	bySeat := newSideBySide(corner, m.Scores())
	for seat := range m.Standings {
		bySeat.row(fmt.Sprint("Seat ", seat+1), func(i int) string { return Share(m.Shares(i)[2+seat]) })
	}
	p.table("lr", bySeat.rows)
	p.Gap()
	p.Line("%s A tie shares the win.", note)
	p.Line("Seat 1 moves first.")
}

func (m Match) verdict() string {
	ranking := estimate.RankWins(m.Games, m.Standings)
	var leaders []string
	for _, i := range slices.Sorted(slices.Values(ranking.Leaders)) {
		leaders = append(leaders, words.Safe(m.Name(i)))
	}
	shares := m.Shares(ranking.Order[0])
	standing := "its chance of winning is " + Share(shares[1])
	if !shares[1].TellingShare() {
		standing = fmt.Sprintf("it won %s of these games", ofGames(shares[0].Value))
	}
	switch players := len(m.Standings); {
	case m.tooFew():
		return m.fewGames() + " cannot tell which strategy is stronger."
	case len(leaders) > 1:
		return fmt.Sprintf("These games cannot tell which of %s is stronger.", series.And(leaders))
	case players == 2:
		return fmt.Sprintf("%s is stronger than %s: %s.", leaders[0], words.Safe(m.Name(ranking.Order[1])), standing)
	default:
		return fmt.Sprintf("%s is the strongest: %s, where an even share is %s.", leaders[0], standing, words.Percent(1/float64(players)))
	}
}
