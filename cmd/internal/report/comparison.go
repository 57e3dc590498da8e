package report

import (
	"fmt"
	"strconv"

	"github.com/yahtzee/yahtzee/sims"
)

// Comparison is the answer of the compare command.
type Comparison struct {
	Run
	Labels    []string
	Standings []sims.Standing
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
		for roll, loss := range s.LossByRoll {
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
			{"loss_by_roll", byRoll}, {"loss_by_turn", byTurn}, {"loss_by_box", byBox}, {"costliest", costliest},
		}))
	}
	return append(c.members(), member{"strategies", strategies})
}

// Text writes the answer for people.
func (c Comparison) Text(p *Page) {
	best := 0
	rows := [][]string{{"Strategy", "Mean", "Against the first", "Beats the first", "Points given up"}}
	for i, s := range c.Standings {
		if s.Loss < c.Standings[best].Loss {
			best = i
		}
		row := []string{short(c.Labels[i]), interval(s.Mean, s.StdErr), interval(s.Diff, s.DiffStdErr), percent(s.BeatsFirst), interval(s.Loss, s.LossStdErr)}
		if i == 0 {
			row[2], row[3] = "", ""
		}
		rows = append(rows, row)
	}
	s := c.Standings[best]
	verdict := "plays best for points: it averages"
	if len(c.Standings) == 1 {
		verdict = "averages"
	}
	p.Lead("%s %s %s %s, and gives up %.2f a game.", Safe(c.Labels[best]), verdict, interval(s.Mean, s.StdErr), unit(c.Card), s.Loss)
	p.Line("%s, on the same dice. ± is a 95%% interval.", Capital(c.Caption()))
	p.table("lr", rows)
	spread(p, c.Card.Rules(), c.Scores(), c.Targets)
	c.losses(p)
}

// losses writes where the strategies lose their points.
func (c Comparison) losses(p *Page) {
	var losers []Scores
	var standings []sims.Standing
	for i, s := range c.Scores() {
		if len(c.Standings[i].Costliest) > 0 {
			losers, standings = append(losers, s), append(standings, c.Standings[i])
		}
	}
	if len(losers) == 0 {
		return
	}
	t := newSideBySide("Points given up", losers)
	for roll := range standings[0].LossByRoll {
		t.row(fmt.Sprint("after roll ", roll+1), func(i int) string { return points(standings[i].LossByRoll[roll]) })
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
