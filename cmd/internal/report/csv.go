package report

import (
	"context"
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
)

// cell keeps a spreadsheet from taking a user's text for a formula.
func cell(text string) string {
	text = words.Safe(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

func float(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// countRows has a row for each score that a game ended on, after some first cells.
func countRows(counts []uint64, first ...string) (rows [][]string) {
	for score, n := range counts {
		if n > 0 {
			rows = append(rows, append(slices.Clip(first), strconv.Itoa(score), strconv.FormatUint(n, 10)))
		}
	}
	return rows
}

// CSV writes how many games ended on each score.
func (s Simulation) CSV(w io.Writer) error {
	return csv.NewWriter(w).WriteAll(append([][]string{{"score", "count"}}, countRows(s.Result.Counts)...))
}

// CSV writes how many of each strategy's games ended on each score.
func (c Comparison) CSV(w io.Writer) error {
	return writeCounts(w, len(c.Standings), func(i int) (string, []uint64) { return c.Labels[i], c.Standings[i].Counts })
}

func writeCounts(w io.Writer, strategies int, of func(strategy int) (label string, counts []uint64)) error {
	rows := [][]string{{"strategy", "score", "count"}}
	for i := range strategies {
		label, counts := of(i)
		rows = append(rows, countRows(counts, cell(label))...)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// CSV writes each strategy's chance of each score that it can end on, and of that score or less.
func (d Distributions) CSV(w io.Writer) error {
	rows := [][]string{{"strategy", "score", "probability", "cumulative"}}
	for _, s := range d.Scores() {
		sum := 0.0
		for score, chance := range s.PMF {
			sum += chance
			if chance > 0 {
				rows = append(rows, []string{cell(s.Label), strconv.Itoa(score), float(chance), float(min(sum, 1))})
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// cardColumns names the cells that appendCard writes.
func cardColumns(rules engine.Rules) string {
	return "," + strings.ReplaceAll(rules.Boxes().String(), "+", ",") + ",upper-bonus,yahtzee-bonus,total"
}

func appendCard(row []byte, g *sims.Game) []byte {
	add := func(n int) { row = strconv.AppendInt(append(row, ','), int64(n), 10) }
	for b := range g.Card.Rules().Boxes().All() {
		points, _ := g.Card.Points(b)
		add(points)
	}
	add(g.Card.State().UpperBonus())
	add(g.Card.YahtzeeBonus())
	add(g.Score)
	return row
}

// GameRows writes a header, and returns the function that writes a row for each game on a full card.
func GameRows(w io.Writer, rules engine.Rules) (func(sims.Game) error, error) {
	_, err := io.WriteString(w, "game"+cardColumns(rules)+"\n")
	var row []byte
	return func(g sims.Game) error {
		row = strconv.AppendUint(row[:0], g.Number, 10)
		row = appendCard(row, &g)
		_, err := w.Write(append(row, '\n'))
		return err
	}, err
}

// ComparedRows is [GameRows] with a row for each game and strategy, which ends in the points given up.
func ComparedRows(w io.Writer, rules engine.Rules, labels []string) (func([]sims.Game) error, error) {
	_, err := io.WriteString(w, "game,strategy"+cardColumns(rules)+",loss\n")
	cells := make([]string, len(labels))
	for i, label := range labels {
		cells[i] = nextCell(label)
	}
	var rows []byte
	return func(games []sims.Game) error {
		rows = rows[:0]
		for i := range games {
			rows = strconv.AppendUint(rows, games[i].Number, 10)
			rows = append(rows, cells[i]...)
			rows = appendCard(rows, &games[i])
			rows = append(rows, ","+float(games[i].Loss)+"\n"...)
		}
		_, err := w.Write(rows)
		return err
	}, err
}

// nextCell returns a comma and a user's text, in quotes if it needs them.
func nextCell(text string) string {
	var row strings.Builder
	_ = csv.NewWriter(&row).WriteAll([][]string{{"", cell(text)}}) // Writing to a builder cannot fail.
	return strings.TrimSuffix(row.String(), "\n")
}

// States writes a row for each state with its points to come.
func States(ctx context.Context, w io.Writer, rules engine.Rules, states iter.Seq2[engine.State, float64]) error {
	out := csv.NewWriter(w)
	write := func(open, upper, earns, spare, value string) error {
		if rules.HasSpare() {
			return out.Write([]string{open, upper, earns, spare, value})
		}
		return out.Write([]string{open, upper, earns, value})
	}
	if err := write("open", "upper", "yahtzee_bonus", "spare", "value"); err != nil {
		return err
	}
	boxes := ^engine.BoxSet(0)
	open := "" // their names
	for state, toCome := range states {
		if state.Open() != boxes {
			if err := ctx.Err(); err != nil {
				return err
			}
			boxes = state.Open()
			open = state.Open().String()
		}
		earns := "0"
		if state.Fifty {
			earns = "1"
		}
		spare := "0"
		if !state.Done() {
			spare = strconv.Itoa(state.Spare())
		}
		if err := write(open, strconv.Itoa(state.Upper), earns, spare, float(toCome)); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
