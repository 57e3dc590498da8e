package report

import (
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/estimate"
)

// Run is what a simulation and a comparison have in common.
type Run struct {
	sims.Config
	// Targets are the scores whose share of games is shown.
	Targets []int
	// AtMost are the scores for which the share of games on them or below is shown.
	AtMost []int
	// Plays has each strategy without its label, if any has one.
	Plays []string
}

// Caption says how to repeat the run.
func (r Run) Caption() string {
	text := fmt.Sprintf("%s, %s, seed %d", from(r.Card), words.Plural(r.Games, "game"), r.Seed)
	if r.FirstGame > 0 {
		text += fmt.Sprintf(", first game %d", r.FirstGame)
	}
	return text
}

// Limits returns the scores that were asked about.
func (r Run) Limits() (atLeast, atMost []int) { return r.Targets, r.AtMost }

func (r Run) members() object {
	run := object{{"rules", r.Card.Rules().String()}, {"card", r.Card.String()}, {"seed", r.Seed}, {"first_game", r.FirstGame}, {"games", r.Games}}
	if len(r.Plays) > 0 {
		run = append(run, member{"plays", r.Plays})
	}
	return run
}

func (r Run) resultMembers(label string, result *sims.Result, more object) object {
	return slices.Concat(
		object{{"strategy", label}}, Scores{Label: label, Distribution: &result.Distribution}.members(r.Card, r.Targets, r.AtMost),
		object{{"stderr", result.StdErr}}, more, object{{"counts", result.Counts}})
}

// interval writes a mean with its 95% interval, if the run has games enough for one.
func (r Run) interval(mean, stderr float64) string {
	return withMargin(estimate.New(mean, stderr, r.Games))
}

func withMargin(e estimate.Estimate) string {
	if !e.Telling() {
		return words.Points(e.Value)
	}
	return words.Points(e.Value) + " ± " + words.Small(e.Margin)
}

// limitHeaders names the columns that limitCells fills.
func (r Run) limitHeaders() (headers []string) {
	for _, n := range r.Targets {
		headers = append(headers, fmt.Sprintf("%d or more", n))
	}
	for _, n := range r.AtMost {
		headers = append(headers, fmt.Sprintf("%d or less", n))
	}
	return headers
}

// limitCells has the share of games on either side of each score that was asked about.
func (r Run) limitCells(result *sims.Result) (cells []string) {
	for _, n := range r.Targets {
		cells = append(cells, ofGames(result.AtLeast(n)))
	}
	for _, n := range r.AtMost {
		cells = append(cells, ofGames(result.AtMost(n)))
	}
	return cells
}

// tooFew reports whether the run is too short for intervals and verdicts.
func (r Run) tooFew() bool { return r.Games < estimate.FewestGames }

// fewGames names a run that is too short, at the start of a sentence.
func (r Run) fewGames() string {
	if r.Games == 1 {
		return "One game"
	}
	return words.Plural(r.Games, "game")
}

// precision says what the ± of a table means.
func (r Run) precision() string {
	if r.tooFew() {
		return fmt.Sprintf("An interval takes at least %d games.", estimate.FewestGames)
	}
	return "± is a 95% interval."
}

// unit says what a card's scores count.
func unit(card engine.Card) string {
	if card.HasTotal() {
		return "points"
	}
	return "more points"
}

// Simulation is the answer of the simulate command.
type Simulation struct {
	Run
	Label  string
	Result *sims.Result
}

// Scores returns the scores to draw.
func (s Simulation) Scores() []Scores {
	return []Scores{{Label: s.Label, Distribution: &s.Result.Distribution}}
}

// JSON returns the answer for programs.
func (s Simulation) JSON() any {
	return append(s.members(), s.resultMembers(s.Label, s.Result, nil)...)
}

// Text writes the answer for people.
func (s Simulation) Text(p *Page) {
	p.Lead("%s averages %s %s.", words.Safe(s.Label), s.interval(s.Result.Mean, s.Result.StdErr), unit(s.Card))
	precision := fmt.Sprintf("± is a 95%% interval; the standard error is %.3f.", s.Result.StdErr)
	if s.tooFew() {
		precision = s.precision()
	}
	p.Line("%s. %s", words.Capital(s.Caption()), precision)
	spread(p, s.Card, s.Scores(), s.Targets, s.AtMost)
}
