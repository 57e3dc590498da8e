package report

import (
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver/review"
)

// Reviews is the answer of the review command.
type Reviews struct {
	Games []skill.Reviewed
	// Assessment may be left out for the text of a single game.
	Assessment skill.Assessment
	// All is whether the text lists every decision.
	All bool
}

const mistakesShown = 5

// Text writes the answer for people.
func (r Reviews) Text(p *Page) {
	if len(r.Games) > 1 {
		r.overview(p)
	}
	for i, g := range r.Games {
		if len(r.Games) > 1 && !r.All {
			break
		}
		for seat, player := range g.Players {
			if i > 0 || seat > 0 || len(r.Games) > 1 {
				p.Gap()
			}
			if len(r.Games) > 1 {
				p.Note("%s", words.Safe(g.File))
			}
			p.Lead("%s", coach.Summary(g.Game, player))
			mistakes(p, player)
			if r.All {
				decisions(p, player)
			}
		}
	}
}

func mistakes(p *Page, player review.Player) {
	all := player.Mistakes()
	if len(player.Decisions) == 0 {
		p.Line("There is no move to judge.")
		return
	}
	if len(all) == 0 {
		p.Line("No move gave up any points.")
		return
	}
	p.Line("%d of %s gave up points. These mattered most:", len(all), words.Plural(len(player.Decisions), "move"))
	rows := [][]string{{"Cost", "Turn", "Roll", "Dice", "Played", "Better", ""}}
	for _, d := range all[:min(mistakesShown, len(all))] {
		rows = append(rows, []string{words.Small(d.Loss), fmt.Sprint(d.Turn), fmt.Sprint(d.Position.Roll), d.Position.Dice.String(), d.Move.String(), d.Best.String(), coach.ForWin(d)})
	}
	p.table("rrrl", rows)
}

// decisions lists each move, and between them each turn whose dice are not known.
func decisions(p *Page, player review.Player) {
	rows := [][]string{{"Turn", "Roll", "Dice", "Luck", "Played", "Cost", "Expected", "Better", ""}}
	for _, d := range player.Decisions {
		rows = append(rows, decisionRow(d))
	}
	for _, u := range slices.Backward(player.UnseenTurns) {
		row := []string{fmt.Sprint(u.Turn), "", "?", "", "", "", words.Points(u.Expected), "", words.Change(u.Change) + " from luck and errors together"}
		rows = slices.Insert(rows, 1+u.Follows, row)
	}
	if len(rows) > 1 {
		p.table("rrlrlrrl", rows)
	}
}

func decisionRow(d review.Decision) []string {
	var cost, better string
	if d.Loss > 0 {
		cost = words.Small(d.Loss)
		better = d.Best.String()
	}
	return []string{
		fmt.Sprint(d.Turn), fmt.Sprint(d.Position.Roll), d.Position.Dice.String(), words.Change(d.Luck),
		d.Move.String(), cost, words.Points(d.Expected), better, coach.ForWin(d),
	}
}
