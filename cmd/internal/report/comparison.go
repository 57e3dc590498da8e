package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/estimate"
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
		all = append(all, Scores{Label: c.Labels[i], Distribution: &c.Standings[i].Distribution})
	}
	return all
}

// JSON returns the answer for programs.
func (c Comparison) JSON() any {
	var strategies []object
	for i, s := range c.Standings {
		var byRoll, byTurn, byBox object
		for roll, loss := range s.LossAfterRoll {
			byRoll = append(byRoll, member{RollKeys(c.Card.Rules())[roll], loss})
		}
		for turn := c.Card.State().Filled.Len(); turn < len(s.LossByTurn); turn++ {
			byTurn = append(byTurn, member{strconv.Itoa(turn + 1), s.LossByTurn[turn]})
		}
		for b := range c.Card.State().Open().All() {
			byBox = append(byBox, member{b.String(), s.LossByBox[b]})
		}
		strategies = append(strategies, c.resultMembers(c.Labels[i], &s.Result, object{
			{"diff", s.Diff}, {"diff_stderr", s.DiffStdErr}, {"beats_first", s.BeatsFirst},
			{"loss", s.Loss}, {"loss_stderr", s.LossStdErr},
			{"loss_diff", s.LossDiff}, {"loss_diff_stderr", s.LossDiffStdErr}, {"paired_stderr", s.PairedStdErr},
			{"loss_by_roll", byRoll}, {"loss_by_turn", byTurn}, {"loss_by_box", byBox}, {"costliest", objects(s.Costliest, mistakeJSON)},
		}))
	}
	return append(c.members(), member{"strategies", strategies})
}

func mistakeJSON(m sims.Mistake) object {
	p := m.Position
	return object{
		{"game", m.Game}, {"rules", p.Card.Rules()}, {"card", p.Card.String()}, {"dice", p.Dice}, {"roll", p.Roll},
		{"move", m.Move}, {"best", m.Best}, {"loss", m.Loss}, {"command", adviseCommand(p)},
	}
}

// RollKeys returns the JSON key of each entry of [sims.Standing.LossAfterRoll].
func RollKeys(rules engine.Rules) (keys []string) {
	for roll := range rules.Rolls() {
		keys = append(keys, strconv.Itoa(roll+1))
	}
	return append(keys, "spare")[:sims.LossRolls(rules)]
}

// afterRoll names an entry of [sims.Standing.LossAfterRoll] in words.
func (c Comparison) afterRoll(entry int) string {
	if entry == c.Card.Rules().Rolls() {
		return "after spare rolls"
	}
	return fmt.Sprint("after roll ", entry+1)
}

// Text writes the answer for people.
func (c Comparison) Text(p *Page) {
	p.Lead("%s", c.verdict())
	p.Line("%s, on the same dice. %s", words.Capital(c.Caption()), c.precision())
	c.table(p)
	p.Gap()
	p.Line("Points given up are what a game's moves cost against the best ones, so luck hardly counts.")
	if c.All {
		spread(p, c.Card, c.Scores(), c.Targets, c.AtMost)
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

func (c Comparison) verdict() string {
	ranking := estimate.RankLosses(c.Games, c.Standings)
	var leaders []string
	for _, i := range ranking.Leaders {
		leaders = append(leaders, words.Safe(c.Labels[i]))
	}
	switch only := c.Standings[0]; {
	case len(c.Standings) == 1:
		return fmt.Sprintf("%s averages %s %s, and gives up %s a game.",
			leaders[0], c.interval(only.Mean, only.StdErr), unit(c.Card), c.interval(only.Loss, only.LossStdErr))
	case c.tooFew():
		return c.fewGames() + " cannot tell which strategy plays best for points."
	case len(leaders) == 1:
		return fmt.Sprintf("%s plays best for points: it gives up %s a game less than %s.",
			leaders[0], withMargin(ranking.Lead), words.Safe(c.Labels[ranking.Order[1]]))
	case ranking.Identical:
		return fmt.Sprintf("These games cannot tell %s apart: they gave up the same points in every game.", series.And(leaders))
	}
	return fmt.Sprintf("These games cannot tell which of %s plays best for points: more --games may.", series.And(leaders))
}

// table writes a row for each strategy.
func (c Comparison) table(p *Page) {
	header := []string{"Strategy", "Mean", "Against the first", "Beats the first", "Points given up"}
	rows := [][]string{append(header, c.limitHeaders()...)}
	for i, s := range c.Standings {
		against := c.interval(s.Diff, s.DiffStdErr)
		beats := ofGames(s.BeatsFirst)
		if i == 0 {
			against, beats = "", ""
		}
		row := []string{short(c.Labels[i]), c.interval(s.Mean, s.StdErr), against, beats, c.interval(s.Loss, s.LossStdErr)}
		rows = append(rows, append(row, c.limitCells(&s.Result)...))
	}
	p.table("lr", rows)
}

// weakness says where a strategy loses most.
func (c Comparison) weakness(strategy int) string {
	s := c.Standings[strategy]
	var places []string
	if len(s.LossAfterRoll) > 1 {
		most := slices.Max(s.LossAfterRoll)
		places = append(places, fmt.Sprintf("%s (%s)", c.afterRoll(slices.Index(s.LossAfterRoll, most)), words.Small(most)))
	}
	box := slices.MaxFunc(slices.Collect(c.Card.State().Open().All()), func(a, b engine.Box) int {
		return cmp.Compare(s.LossByBox[a], s.LossByBox[b])
	})
	places = append(places, fmt.Sprintf("in turns that end in %s (%s)", c.Card.Rules().Title(box), words.Small(s.LossByBox[box])))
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
		t.row(c.afterRoll(roll), func(i int) string { return words.Points(standings[i].LossAfterRoll[roll]) })
	}
	p.table("lr", t.rows)
	t = newSideBySide("By turn", losers)
	for turn := c.Card.State().Filled.Len(); turn < len(standings[0].LossByTurn); turn++ {
		t.row(fmt.Sprint("turn ", turn+1), func(i int) string { return words.Points(standings[i].LossByTurn[turn]) })
	}
	p.table("lr", t.rows)
	t = newSideBySide("By the box filled", losers)
	for b := range c.Card.State().Open().All() {
		t.row(c.Card.Rules().Title(b), func(i int) string { return words.Points(standings[i].LossByBox[b]) })
	}
	p.table("lr", t.rows)
	for i, s := range standings {
		p.Gap()
		p.Lead("The costliest moves of %s", words.Safe(losers[i].Label))
		for _, m := range s.Costliest[:min(3, len(s.Costliest))] {
			p.Line("  %s points: %s instead of %s, in game %d",
				words.Points(m.Loss), words.Doing(c.Card.Rules(), m.Move), words.Doing(c.Card.Rules(), m.Best), m.Game)
			p.Line("    %s", adviseCommand(m.Position))
		}
	}
}
