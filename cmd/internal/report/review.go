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
	if len(r.Games) == 1 {
		r.game(p, r.Games[0])
		return
	}
	r.overview(p)
	if !r.All {
		return
	}
	for _, g := range r.Games {
		p.Gap()
		p.Note("%s", words.Safe(g.File))
		r.game(p, g)
	}
}

func (r Reviews) game(p *Page, g skill.Reviewed) {
	contested := len(g.Players) > 1
	if contested {
		p.Lead("%s", coach.Standing(g.Game, g.Players))
	}
	for _, player := range g.Players {
		if contested {
			p.Gap()
			mistakesAgainstOthers(p, player)
			p.Line("%s", coach.Summary(g.Game, player))
		} else {
			p.Lead("%s", coach.Summary(g.Game, player))
			mistakesAlone(p, player)
		}
		if r.All {
			decisions(p, player, contested)
		}
	}
	p.paragraph(coach.Caveats(g.Players))
}

func mistakesAlone(p *Page, player review.Player) {
	all := player.Mistakes()
	switch {
	case len(player.Decisions) == 0:
		p.Line("There is no move to judge.")
	case len(all) == 0:
		p.Line("No move gave up any points.")
	default:
		p.Line("%d of %s gave up points. These mattered most:", len(all), words.Plural(len(player.Decisions), "move"))
		rows := [][]string{{"Cost", "Turn", "Roll", "Dice", "Played", "Better"}}
		for _, d := range all[:min(mistakesShown, len(all))] {
			rows = append(rows, mistakeRow(d))
		}
		p.table("rrrl", rows)
	}
}

func mistakesAgainstOthers(p *Page, player review.Player) {
	all, moves := player.Mistakes(), words.Plural(len(player.Decisions), "move")
	switch {
	case len(player.Decisions) == 0:
		p.Lead("%s made no move that can be judged.", player.Name)
	case len(all) == 0:
		p.Lead("%s made no mistake in %s.", player.Name, moves)
	default:
		p.Lead("%s made %s in %s. These cost the most:", player.Name, words.Plural(len(all), "mistake"), moves)
		rows := [][]string{{"Chance of winning", "Points", "Turn", "Roll", "Dice", "Played", "Better"}}
		for _, d := range all[:min(mistakesShown, len(all))] {
			rows = append(rows, slices.Insert(mistakeRow(d), 0, chanceCost(d)))
		}
		p.table("rrrrl", rows)
		p.Gap()
	}
}

func mistakeRow(d review.Decision) []string {
	return []string{pointsCost(d), fmt.Sprint(d.Turn), fmt.Sprint(d.Position.Roll), d.Position.Dice.String(), d.Move.String(), d.Better.String()}
}

func pointsCost(d review.Decision) string {
	if d.Cost.Points == 0 {
		return ""
	}
	return words.Small(d.Cost.Points)
}

func chanceAfter(d review.Decision) string {
	if len(d.Opponents) == 0 {
		return ""
	}
	return words.Percent(d.Win)
}

func chanceCost(d review.Decision) string {
	if !d.IsMistake() || d.WinLoss == 0 {
		return ""
	}
	return words.Percent(d.WinLoss)
}

// decisions lists each move, and between them each turn whose dice are not known.
func decisions(p *Page, player review.Player, contested bool) {
	rows := [][]string{{"Turn", "Roll", "Dice", "Luck", "Played", "Cost", "Expected", "Chance", "Given up", "Better", ""}}
	for _, d := range player.Decisions {
		better := ""
		if d.IsMistake() {
			better = d.Better.String()
		}
		rows = append(rows, []string{
			fmt.Sprint(d.Turn), fmt.Sprint(d.Position.Roll), d.Position.Dice.String(), words.Change(d.Luck), d.Move.String(),
			pointsCost(d), words.Points(d.Expected), chanceAfter(d), chanceCost(d), better, coach.ForWin(d),
		})
	}
	for _, u := range slices.Backward(player.UnseenTurns) {
		row := []string{fmt.Sprint(u.Turn), "", "?", "", "", "", words.Points(u.Expected), "", "", "", words.Change(u.Change) + " from luck and errors together"}
		rows = slices.Insert(rows, 1+u.Follows, row)
	}
	align := "rrlrlrrrrl"
	if !contested {
		const chance, better = 7, 9 // the columns from the one to the other are about winning
		align = align[:chance] + align[better:]
		for i, row := range rows {
			rows[i] = slices.Delete(row, chance, better)
		}
	}
	if len(rows) > 1 {
		p.table(align, rows)
	}
}
