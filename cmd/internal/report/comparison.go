package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// Comparison is the answer of the compare command.
type Comparison struct {
	Run
	Labels    []string
	Standings []sims.Standing
	// All is whether the text also has the spread of the scores, and all the parts of the losses.
	All bool
}

// Scores returns the scores to draw.
func (c Comparison) Scores() (all []Scores) {
	for i := range c.Standings {
		all = append(all, Scores{c.Labels[i], &c.Standings[i].Distribution})
	}
	return all
}

// JSON returns the answer for programs.
func (c Comparison) JSON() any {
	var strategies []object
	for i, s := range c.Standings {
		var byRoll, byTurn, byBox object
		for roll, loss := range s.LossAfterRoll {
			byRoll = append(byRoll, member{strconv.Itoa(roll + 1), loss})
		}
		for turn := c.Card.State().Filled.Len(); turn < len(s.LossByTurn); turn++ {
			byTurn = append(byTurn, member{strconv.Itoa(turn + 1), s.LossByTurn[turn]})
		}
		for b := range c.Card.State().Open().All() {
			byBox = append(byBox, member{b.String(), s.LossByBox[b]})
		}
		costliest := []any{}
		for _, m := range s.Costliest {
			costliest = append(costliest, struct {
				Game uint64 `json:"game"`
				positionJSON
				Move    string  `json:"move"`
				Best    string  `json:"best"`
				Loss    float64 `json:"loss"`
				Command string  `json:"command"`
			}{m.Game, newPositionJSON(m.Position), m.Move.String(), m.Best.String(), m.Loss, adviseCommand(m.Position)})
		}
		strategies = append(strategies, c.resultMembers(c.Labels[i], &s.Result, object{
			{"diff", s.Diff}, {"diff_stderr", s.DiffStdErr}, {"beats_first", s.BeatsFirst},
			{"loss", s.Loss}, {"loss_stderr", s.LossStdErr},
			{"loss_diff", s.LossDiff}, {"loss_diff_stderr", s.LossDiffStdErr}, {"paired_stderr", s.PairedStdErr},
			{"loss_by_roll", byRoll}, {"loss_by_turn", byTurn}, {"loss_by_box", byBox}, {"costliest", costliest},
		}))
	}
	return append(c.members(), member{"strategies", strategies})
}

// Text writes the answer for people.
func (c Comparison) Text(p *Page) {
	p.Lead("%s", c.verdict())
	p.Line("%s, on the same dice. %s", Capital(c.Caption()), c.precision())
	c.table(p)
	p.Gap()
	p.Line("Points given up are what a game's moves cost against the best ones, so luck hardly counts.")
	if c.All {
		spread(p, c.Card.Rules(), c.Scores(), c.Targets, c.AtMost)
		c.losses(p)
		return
	}
	for i, s := range c.Standings {
		if len(s.Costliest) > 0 {
			p.Line("%s", c.weakness(i))
		}
	}
	p.Note("--all adds the spread of the scores, the losses by roll, turn and box, and the costliest moves.")
}

// verdict names a winner only if, game by game, it gave up less than each of the others by more than chance would.
func (c Comparison) verdict() string {
	byLoss := make([]int, len(c.Standings))
	for i := range byLoss {
		byLoss[i] = i
	}
	slices.SortStableFunc(byLoss, func(a, b int) int { return cmp.Compare(c.Standings[a].Loss, c.Standings[b].Loss) })
	best := c.Standings[byLoss[0]]
	name := Safe(c.Labels[byLoss[0]])
	if len(byLoss) == 1 {
		return fmt.Sprintf("%s averages %s %s, and gives up %s a game.",
			name, c.interval(best.Mean, best.StdErr), unit(c.Card), c.interval(best.Loss, best.LossStdErr))
	}
	level := []string{name}
	alike := true
	for _, i := range byLoss[1:] {
		gap := c.Standings[i].Loss - best.Loss
		if gap <= c.margin(best.PairedStdErr[i])+solver.Tolerance {
			level = append(level, Safe(c.Labels[i]))
			alike = alike && gap+best.PairedStdErr[i] <= solver.Tolerance
		}
	}
	switch {
	case len(level) == 1:
		next := byLoss[1]
		return fmt.Sprintf("%s plays best for points: it gives up %s a game less than %s.",
			name, c.interval(c.Standings[next].Loss-best.Loss, best.PairedStdErr[next]), Safe(c.Labels[next]))
	case c.Games == 1:
		return "One game cannot tell which strategy plays best for points."
	case alike:
		return fmt.Sprintf("These games cannot tell %s apart: they gave up the same points in every game.", series.And(level))
	}
	return fmt.Sprintf("These games cannot tell which of %s plays best for points: more --games may.", series.And(level))
}

// table writes a row for each strategy.
func (c Comparison) table(p *Page) {
	header := []string{"Strategy", "Mean", "Against the first", "Beats the first", "Points given up"}
	for _, n := range c.Targets {
		header = append(header, fmt.Sprintf("%d or more", n))
	}
	rows := [][]string{header}
	for i, s := range c.Standings {
		against := c.interval(s.Diff, s.DiffStdErr)
		beats := percent(s.BeatsFirst)
		if i == 0 {
			against, beats = "", ""
		}
		row := []string{short(c.Labels[i]), c.interval(s.Mean, s.StdErr), against, beats, c.interval(s.Loss, s.LossStdErr)}
		for _, n := range c.Targets {
			row = append(row, percent(s.AtLeast(n)))
		}
		rows = append(rows, row)
	}
	p.table("lr", rows)
}

// weakness says where a strategy loses most.
func (c Comparison) weakness(strategy int) string {
	s := c.Standings[strategy]
	var places []string
	if len(s.LossAfterRoll) > 1 {
		most := slices.Max(s.LossAfterRoll)
		places = append(places, fmt.Sprintf("after roll %d (%s)", slices.Index(s.LossAfterRoll, most)+1, small(most)))
	}
	box := slices.MaxFunc(slices.Collect(c.Card.State().Open().All()), func(a, b engine.Box) int {
		return cmp.Compare(s.LossByBox[a], s.LossByBox[b])
	})
	places = append(places, fmt.Sprintf("in turns that end in %s (%s)", c.Card.Rules().Title(box), small(s.LossByBox[box])))
	return fmt.Sprintf("%s gives up most %s.", short(c.Labels[strategy]), strings.Join(places, ", and "))
}

// losses writes where the strategies lose their points.
func (c Comparison) losses(p *Page) {
	var losers []Scores
	var standings []sims.Standing
	for i, s := range c.Scores() {
		if len(c.Standings[i].Costliest) > 0 {
			losers = append(losers, s)
			standings = append(standings, c.Standings[i])
		}
	}
	if len(losers) == 0 {
		return
	}
	t := newSideBySide("Points given up", losers)
	for roll := range standings[0].LossAfterRoll {
		t.row(fmt.Sprint("after roll ", roll+1), func(i int) string { return points(standings[i].LossAfterRoll[roll]) })
	}
	p.table("lr", t.rows)
	t = newSideBySide("By turn", losers)
	for turn := c.Card.State().Filled.Len(); turn < len(standings[0].LossByTurn); turn++ {
		t.row(fmt.Sprint("turn ", turn+1), func(i int) string { return points(standings[i].LossByTurn[turn]) })
	}
	p.table("lr", t.rows)
	t = newSideBySide("By the box filled", losers)
	for b := range c.Card.State().Open().All() {
		t.row(c.Card.Rules().Title(b), func(i int) string { return points(standings[i].LossByBox[b]) })
	}
	p.table("lr", t.rows)
	for i, s := range standings {
		p.Gap()
		p.Lead("The costliest moves of %s", Safe(losers[i].Label))
		for _, m := range s.Costliest[:min(3, len(s.Costliest))] {
			p.Line("  %s points: %q instead of %q, in game %d", points(m.Loss), m.Move, m.Best, m.Game)
			p.Line("    %s", adviseCommand(m.Position))
		}
	}
}
