package report

import (
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Distributions is the answer of the distribution command.
type Distributions struct {
	Card    engine.Card
	All     []Scores
	AtLeast []int
	AtMost  []int
	// Best has, for each of All, the highest score among so many Players. It is empty unless that was asked for.
	Best     []Scores
	Players  int
	Baseline Baseline
}

// A Baseline is the mean score that the text compares each strategy with.
type Baseline struct {
	Label string
	Mean  float64
}

// Scores returns the scores to draw.
func (d Distributions) Scores() []Scores {
	all := slices.Clone(d.All)
	for _, best := range d.Best {
		best.Label = fmt.Sprintf("best of %d %s", d.Players, best.Label)
		all = append(all, best)
	}
	return all
}

// Limits returns the scores that were asked about.
func (d Distributions) Limits() (atLeast, atMost []int) { return d.AtLeast, d.AtMost }

// Caption says what the distributions are of.
func (d Distributions) Caption() string { return from(d.Card) + ", exact" }

// JSON returns the first strategy's answer for programs.
func (d Distributions) JSON() any { return d.StrategyJSON(0) }

// StrategyJSON returns one strategy's answer for programs.
func (d Distributions) StrategyJSON(strategy int) any {
	s := d.All[strategy]
	answer := slices.Concat(
		object{{"rules", d.Card.Rules().String()}, {"card", d.Card.String()}, {"strategy", s.Label}},
		s.members(d.Card, d.AtLeast, d.AtMost), object{{"yahtzees_at_least", s.yahtzees()}, {"pmf", s.PMF}})
	if len(d.Best) == 0 {
		return answer
	}
	best := d.Best[strategy]
	return append(answer, member{"best_of", slices.Concat(
		object{{"players", d.Players}, {"mean", best.Mean}, {"median", best.Quantile(0.5)}},
		best.limits(d.AtLeast, d.AtMost), object{{"pmf", best.PMF}})})
}

// Text writes the answer for people.
func (d Distributions) Text(p *Page) {
	for i, s := range d.All {
		d.sumUp(p, words.Safe(s.Label), s, d.againstBaseline(s))
		if len(d.Best) > 0 {
			d.sumUp(p, "The best of "+words.Plural(d.Players, "such player"), d.Best[i], "")
		}
	}
	p.Line("%s.", words.Capital(d.Caption()))
	if len(d.Best) > 0 {
		p.table("lr", figures("The best of "+words.Count(d.Players), d.Best, d.AtLeast, d.AtMost).rows)
	}
	spread(p, d.Card, d.All, d.AtLeast, d.AtMost)
}

func (d Distributions) sumUp(p *Page, who string, s Scores, more string) {
	p.Lead("%s averages %.2f %s, with a median of %d.%s", who, s.Mean, unit(d.Card), s.Quantile(0.5), more)
	for _, n := range d.AtLeast {
		p.Lead("Its chance of %d or more is %s.", n, rarity(s.AtLeast(n)))
	}
	for _, n := range d.AtMost {
		p.Lead("Its chance of %d or less is %s.", n, rarity(s.AtMost(n)))
	}
}

// againstBaseline says in a further sentence what a strategy costs or gains, if anything.
func (d Distributions) againstBaseline(s Scores) string {
	gain, way := s.Mean-d.Baseline.Mean, "more"
	if gain < 0 {
		gain, way = -gain, "less"
	}
	if gain <= solver.Tolerance {
		return ""
	}
	return fmt.Sprintf(" On average that is %s %s than %s.", words.Small(gain), way, words.Safe(d.Baseline.Label))
}

// rarity writes a chance, and a small one also as one game in so many.
func rarity(chance float64) string {
	if chance == 0 || chance > 0.2 {
		return words.Percent(chance)
	}
	return words.Percent(chance) + ", or " + words.OneIn(chance)
}
