package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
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

// Scores returns each strategy's final scores.
func (m Match) Scores() (all []Scores) {
	for i := range m.Standings {
		all = append(all, Scores{m.Name(i), &m.Standings[i].Distribution})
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
	return append(m.members(), member{"strategies", strategies})
}

// A Share is a share of the games, with half the width of its 95% interval. It has none below two games.
type Share struct {
	Games        uint64
	Mean, Margin float64
}

func newShare(games uint64, mean, stderr float64) Share {
	if games < 2 {
		return Share{Games: games, Mean: mean}
	}
	return Share{games, mean, Run{Config: sims.Config{Games: games}}.margin(stderr)}
}

func (s Share) String() string {
	switch s.Games {
	case 0:
		return "no games"
	case 1:
		return words.Points(100*s.Mean) + "%"
	}
	return words.Points(100*s.Mean) + "% ± " + words.Small(100*s.Margin)
}

// Shares returns a strategy's share of wins: as they fell, with the luck taken out, and the latter for each seat.
func (m Match) Shares(strategy int) []Share {
	s := m.Standings[strategy]
	shares := []Share{newShare(m.Games, s.Wins, s.WinsStdErr), newShare(m.Games, s.Adjusted, s.AdjustedStdErr)}
	for _, seat := range s.Seats {
		shares = append(shares, newShare(seat.Games, seat.Adjusted, seat.AdjustedStdErr))
	}
	return shares
}

// Text writes the answer for people.
func (m Match) Text(p *Page) {
	p.Lead("%s", m.verdict())
	p.Line("%s, at a table of %d. %s", words.Capital(m.Caption()), len(m.Standings), m.precision())
	rows := [][]string{{"Strategy", "Games won", "With the luck taken out", "Mean score"}}
	for _, n := range m.Targets {
		rows[0] = append(rows[0], fmt.Sprintf("%d or more", n))
	}
	for i, s := range m.Standings {
		shares := m.Shares(i)
		row := []string{short(m.Name(i)), shares[0].String(), shares[1].String(), m.interval(s.Mean, s.StdErr)}
		for _, n := range m.Targets {
			row = append(row, words.Percent(s.AtLeast(n)))
		}
		rows = append(rows, row)
	}
	p.table("lr", rows)
	bySeat := newSideBySide("By seat, luck taken out", m.Scores())
	for seat := range m.Standings {
		bySeat.row(fmt.Sprint("Seat ", seat+1), func(i int) string { return m.Shares(i)[2+seat].String() })
	}
	p.table("lr", bySeat.rows)
	p.Gap()
	p.Line("Both shares estimate the same chance of winning, the second far more finely. A tie shares the win.")
	p.Line("Seat 1 moves first.")
}

// verdict names the strongest only if, game by game, it did better than each of the others by more than chance would.
func (m Match) verdict() string {
	if m.Games == 1 {
		return "One game cannot tell which strategy is stronger."
	}
	order := make([]int, len(m.Standings))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(m.Standings[b].Adjusted, m.Standings[a].Adjusted) })
	best := m.Standings[order[0]]
	level := []int{order[0]}
	for _, i := range order[1:] {
		if best.Adjusted-m.Standings[i].Adjusted <= m.margin(best.PairedStdErr[i])+solver.Tolerance {
			level = append(level, i)
		}
	}
	var names []string
	for _, i := range slices.Sorted(slices.Values(level)) {
		names = append(names, words.Safe(m.Name(i)))
	}
	share := m.Shares(order[0])[1]
	switch {
	case len(level) > 1:
		return fmt.Sprintf("These games cannot tell which of %s is stronger.", series.And(names))
	case len(order) == 2:
		return fmt.Sprintf("%s is stronger than %s: its chance of winning is %s.", names[0], words.Safe(m.Name(order[1])), share)
	}
	return fmt.Sprintf("%s is the strongest: its chance of winning is %s, where an even share is %s.", names[0], share, words.Percent(1/float64(len(order))))
}
