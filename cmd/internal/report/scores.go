package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/histogram"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Scores is one strategy's final scores, simulated or exact.
type Scores struct {
	Label string
	*solver.Distribution
	// Exact is whether the scores were worked out, and not simulated. Only then are Yahtzees counted.
	Exact bool
}

var quantiles = []int{1, 5, 25, 50, 75, 95, 99}

func (s Scores) lowest() int { return slices.IndexFunc(s.PMF, func(p float64) bool { return p > 0 }) }

// members returns the JSON keys that simulated and exact scores share.
func (s Scores) members(card engine.Card, atLeast, atMost []int) object {
	var byQuantile, byBox object
	for _, q := range quantiles {
		byQuantile = append(byQuantile, member{strconv.Itoa(q), s.Quantile(float64(q) / 100)})
	}
	for _, b := range slices.Sorted(maps.Keys(s.Boxes)) {
		byBox = append(byBox, member{b.String(), object{{"mean", s.Boxes[b].Mean}, {"zero", s.Boxes[b].Zero}}})
	}
	var upperBonus *float64 // which a short card may leave unknown
	if card.HasUpper() {
		upperBonus = &s.UpperBonus
	}
	return append(object{
		{"mean", s.Mean}, {"sd", s.SD}, {"min", s.lowest()}, {"max", len(s.PMF) - 1}, {"quantiles", byQuantile},
		{"upper_bonus", upperBonus}, {"boxes", byBox},
	}, s.limits(atLeast, atMost)...)
}

// limits returns the JSON keys with the chances of the scores that were asked about.
func (s Scores) limits(atLeast, atMost []int) object {
	var from, upTo object
	for _, n := range atLeast {
		from = append(from, member{strconv.Itoa(n), s.AtLeast(n)})
	}
	for _, n := range atMost {
		upTo = append(upTo, member{strconv.Itoa(n), s.AtMost(n)})
	}
	return object{{"at_least", from}, {"at_most", upTo}}
}

// Share writes a chance or, for simulated scores, a share of the games.
func (s Scores) Share(share float64) string {
	if s.Exact {
		return words.Percent(share)
	}
	return ofGames(share)
}

// ofGames writes a share of simulated games. "0%" or "100%" would pass for impossible or certain.
func ofGames(share float64) string {
	switch {
	case share <= 0:
		return "none"
	case share >= 1:
		return "all"
	}
	return words.Percent(share)
}

// Histogram returns at most so many bins for some scores, which leave out a share of games at either end.
func Histogram(all []Scores, most int, leftOut float64) histogram.Bins {
	var each []*solver.Distribution
	for _, s := range all {
		each = append(each, s.Distribution)
	}
	return histogram.NewBins(most, leftOut, each...)
}

// yahtzees returns the chance of each number of Yahtzees or more.
func (s Scores) yahtzees() (atLeast object) {
	for n := 1; n < len(s.Yahtzees); n++ {
		atLeast = append(atLeast, member{strconv.Itoa(n), s.Yahtzees[n]})
	}
	return atLeast
}

// sideBySide writes a table with a row for each fact and a column for each strategy.
type sideBySide struct {
	all  []Scores
	rows [][]string
}

func newSideBySide(corner string, all []Scores) *sideBySide {
	t := &sideBySide{all: all}
	t.row(corner, func(i int) string { return short(all[i].Label) })
	return t
}

func (t *sideBySide) row(name string, cell func(strategy int) string) {
	row := []string{name}
	for i := range t.all {
		row = append(row, cell(i))
	}
	t.rows = append(t.rows, row)
}

// short makes a label fit a table's header.
func short(label string) string {
	if runes := []rune(words.Safe(label)); len(runes) > 24 {
		return string(runes[:11]) + "…" + string(runes[len(runes)-12:])
	}
	return words.Safe(label)
}

// figures starts a table with what the chance of each score tells.
func figures(corner string, all []Scores, atLeast, atMost []int) *sideBySide {
	t := newSideBySide(corner, all)
	t.row("Mean", func(i int) string { return words.Points(all[i].Mean) })
	t.row("Standard deviation", func(i int) string { return words.Points(all[i].SD) })
	t.row("Lowest", func(i int) string { return fmt.Sprint(all[i].lowest()) })
	for _, q := range quantiles {
		name := fmt.Sprintf("%d%% end at or below", q)
		if q == 50 {
			name = "Median"
		}
		t.row(name, func(i int) string { return fmt.Sprint(all[i].Quantile(float64(q) / 100)) })
	}
	t.row("Highest", func(i int) string { return fmt.Sprint(len(all[i].PMF) - 1) })
	for _, n := range atLeast {
		t.row(fmt.Sprintf("%d or more", n), func(i int) string { return all[i].Share(all[i].AtLeast(n)) })
	}
	for _, n := range atMost {
		t.row(fmt.Sprintf("%d or less", n), func(i int) string { return all[i].Share(all[i].AtMost(n)) })
	}
	return t
}

// spread writes how the scores are spread: the figures, a chart and the boxes.
func spread(p *Page, card engine.Card, all []Scores, atLeast, atMost []int) {
	rules := card.Rules()
	t := figures("Final score", all, atLeast, atMost)
	if rules.UpperBonus() > 0 && card.HasUpper() {
		t.row("Upper bonus earned", func(i int) string { return all[i].Share(all[i].UpperBonus) })
	}
	alike := words.Capital(rules.Cup().String()) + " alike"
	for n := 1; n < len(all[0].Yahtzees) && all[0].Exact; n++ {
		t.row(fmt.Sprintf("%s in any box, %d+ times", alike, n), func(i int) string { return all[i].Share(all[i].Yahtzees[n]) })
	}
	p.table("lr", t.rows)
	chart(p, all)
	t = newSideBySide("Box: mean, zeros", all)
	for _, b := range slices.Sorted(maps.Keys(all[0].Boxes)) {
		t.row(rules.Title(b), func(i int) string {
			return fmt.Sprintf("%.2f %7s", all[i].Boxes[b].Mean, all[i].Share(all[i].Boxes[b].Zero))
		})
	}
	p.table("lr", t.rows)
	if all[0].Exact && card.State().Open().Has(engine.Yahtzee) {
		p.Gap()
		p.Note("%s can come too late for the %s box, once that holds a zero. They still count as %s in any box.",
			alike, rules.Title(engine.Yahtzee), strings.ToLower(alike))
	}
}

// chart draws a histogram for each strategy, side by side and to the same scale.
func chart(p *Page, all []Scores) {
	bins := Histogram(all, 22, 0.005)
	end := bins.Start(bins.Count)
	names := []string{fmt.Sprintf("below %d", bins.Low)}
	for bin := range bins.Count {
		low := bins.Start(bin)
		names = append(names, strings.TrimSuffix(fmt.Sprintf("%d-%d", low, low+bins.Step-1), fmt.Sprint(-low)))
	}
	names = append(names, fmt.Sprintf("%d up", end))
	var shares [][]float64 // by strategy and row
	tallest := 0.0
	for i, s := range all {
		shares = append(shares, slices.Concat([]float64{s.AtMost(bins.Low - 1)}, bins.Shares(s.Distribution), []float64{s.AtLeast(end)}))
		tallest = max(tallest, slices.Max(shares[i]))
	}
	width := max(5, min(44, 66/len(all)-10))
	t := newSideBySide("Score", all)
	for row, name := range names {
		isTail := row == 0 || row == len(names)-1
		if isTail && !slices.ContainsFunc(shares, func(s []float64) bool { return s[row] > 0 }) {
			continue
		}
		t.row(name, func(i int) string {
			return fmt.Sprintf("%7s %s", all[i].Share(shares[i][row]), p.styled(bars, bar(shares[i][row]/tallest*float64(width))))
		})
	}
	p.table("rl", t.rows)
}

// bar draws a length in eighths of a character.
func bar(length float64) string {
	eighths := int(math.Round(8 * length))
	return strings.Repeat("█", eighths/8) + strings.TrimSpace(string([]rune(" ▏▎▍▌▋▊▉")[eighths%8]))
}
