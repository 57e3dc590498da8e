package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Scores is one strategy's final scores, simulated or exact.
type Scores struct {
	Label string
	*solver.Distribution
}

var quantiles = []int{1, 5, 25, 50, 75, 95, 99}

func (s Scores) lowest() int { return slices.IndexFunc(s.PMF, func(p float64) bool { return p > 0 }) }

// members returns the JSON keys that simulated and exact scores share.
func (s Scores) members(atLeast, atMost []int) object {
	var byQuantile, byBox, from, upTo object
	for _, q := range quantiles {
		byQuantile = append(byQuantile, member{strconv.Itoa(q), s.Quantile(float64(q) / 100)})
	}
	for _, b := range slices.Sorted(maps.Keys(s.Boxes)) {
		byBox = append(byBox, member{b.String(), object{{"mean", s.Boxes[b].Mean}, {"zero", s.Boxes[b].Zero}}})
	}
	for _, n := range atLeast {
		from = append(from, member{strconv.Itoa(n), s.AtLeast(n)})
	}
	for _, n := range atMost {
		upTo = append(upTo, member{strconv.Itoa(n), s.AtMost(n)})
	}
	return object{
		{"mean", s.Mean}, {"sd", s.SD}, {"min", s.lowest()}, {"max", len(s.PMF) - 1}, {"quantiles", byQuantile},
		{"upper_bonus", s.UpperBonus}, {"boxes", byBox}, {"at_least", from}, {"at_most", upTo},
	}
}

// countsYahtzees reports whether the scores are exact ones, which know how often five alike are scored.
func (s Scores) countsYahtzees() bool { return s.Yahtzees[0] > 0 }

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

// spread writes how the scores are spread: the figures, a chart and the boxes.
func spread(p *Page, rules engine.Rules, all []Scores, atLeast, atMost []int) {
	t := newSideBySide("Final score", all)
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
	if rules.UpperBonus() > 0 {
		t.row("Upper bonus earned", func(i int) string { return words.Percent(all[i].UpperBonus) })
	}
	for _, n := range atLeast {
		t.row(fmt.Sprintf("%d or more", n), func(i int) string { return words.Percent(all[i].AtLeast(n)) })
	}
	for _, n := range atMost {
		t.row(fmt.Sprintf("%d or less", n), func(i int) string { return words.Percent(all[i].AtMost(n)) })
	}
	for n := 1; n < len(all[0].Yahtzees) && all[0].countsYahtzees(); n++ {
		t.row(fmt.Sprintf("%d or more %ss", n, rules.Title(engine.Yahtzee)), func(i int) string { return words.Percent(all[i].Yahtzees[n]) })
	}
	p.table("lr", t.rows)
	chart(p, all)
	t = newSideBySide("Box: mean, zeros", all)
	for _, b := range slices.Sorted(maps.Keys(all[0].Boxes)) {
		t.row(rules.Title(b), func(i int) string {
			return fmt.Sprintf("%.2f %7s", all[i].Boxes[b].Mean, words.Percent(all[i].Boxes[b].Zero))
		})
	}
	p.table("lr", t.rows)
}

// Bins is a range of scores in even steps that holds nearly all games.
type Bins struct {
	Low, Step, Count int
}

// NewBins returns at most so many bins, of a round width, that leave out a share of games at either end.
func NewBins(all []Scores, most int, leftOut float64) Bins {
	low, high := math.MaxInt, 0
	for _, s := range all {
		low = min(low, s.Quantile(leftOut))
		high = max(high, s.Quantile(1-leftOut))
	}
	var b Bins
	for _, step := range []int{1, 2, 5, 10, 20, 25, 50, 100, 200} {
		b = Bins{low / step * step, step, high/step - low/step + 1}
		if b.Count <= most {
			break
		}
	}
	return b
}

// Start returns the lowest score of a bin.
func (b Bins) Start(bin int) int { return b.Low + bin*b.Step }

// Between returns the chance of a score from low up to, but without, end.
func (s Scores) Between(low, end int) (chance float64) {
	for _, p := range s.PMF[min(low, len(s.PMF)):min(end, len(s.PMF))] {
		chance += p
	}
	return chance
}

// chart draws a histogram for each strategy, side by side and to the same scale.
func chart(p *Page, all []Scores) {
	bins := NewBins(all, 22, 0.005)
	type bin struct {
		name     string
		low, end int
	}
	rows := []bin{{fmt.Sprintf("below %d", bins.Low), 0, bins.Low}}
	for i := range bins.Count {
		low := bins.Start(i)
		end := bins.Start(i + 1)
		rows = append(rows, bin{strings.TrimSuffix(fmt.Sprintf("%d-%d", low, end-1), fmt.Sprint(-low)), low, end})
	}
	rows = append(rows, bin{fmt.Sprintf("%d up", bins.Start(bins.Count)), bins.Start(bins.Count), math.MaxInt})
	tallest := 0.0
	for _, row := range rows {
		for _, s := range all {
			tallest = max(tallest, s.Between(row.low, row.end))
		}
	}
	width := max(5, min(44, 66/len(all)-10))
	t := newSideBySide("Score", all)
	for i, row := range rows {
		isTail := i == 0 || i == len(rows)-1
		if isTail && !slices.ContainsFunc(all, func(s Scores) bool { return s.Between(row.low, row.end) > 0 }) {
			continue
		}
		t.row(row.name, func(i int) string {
			chance := all[i].Between(row.low, row.end)
			return fmt.Sprintf("%7s %s", words.Percent(chance), p.styled(bars, bar(chance/tallest*float64(width))))
		})
	}
	p.table("rl", t.rows)
}

// bar draws a length in eighths of a character.
func bar(length float64) string {
	eighths := int(math.Round(8 * length))
	return strings.Repeat("█", eighths/8) + strings.TrimSpace(string([]rune(" ▏▎▍▌▋▊▉")[eighths%8]))
}
