package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver/review"
)

const habitsShown = 5

// overview writes each player's career, and a row for each game.
func (r Reviews) overview(p *Page) {
	for _, c := range r.Assessment.Careers {
		averages(p, c)
		p.sentences(coach.Skill(c.Skill, c.Rules, r.Assessment.Scales[c.Rules], func(strategy string) string { return strategy })...)
		if c.Skill.Trend != nil && c.Skill.Trend.Telling() && !r.Assessment.ByDate {
			p.Note("The trend takes the files in the order given, since not all have a date.")
		}
		habits(p, c)
		p.Gap()
	}
	r.gameTables(p)
	for _, g := range r.Games {
		for _, caveat := range coach.Caveats(g.Players) {
			p.Note("%s: %s", words.Safe(g.File), caveat)
		}
	}
}

func averages(p *Page, c skill.Career) {
	who, rules := words.Who(c.Name), words.Under(c.Rules)
	if c.Finished == 0 {
		p.Lead("%s played %s%s, so there is no average yet.", who, words.Plural(c.Unfinished, "unfinished game"), rules)
		return
	}
	parts := []string{words.Change(c.Average.Luck) + " from luck", words.Points(c.Average.Cost) + " lost to errors"}
	if forWin := c.Average.Errors - c.Average.Cost; forWin > 0.005 {
		parts = append(parts, words.Points(forWin)+" given up to win")
	}
	if c.Average.Unseen != 0 {
		parts = append(parts, words.Change(c.Average.Unseen)+" from turns whose dice are not known")
	}
	p.Lead("%s averaged %.2f over %s%s, with %s.", who, c.Average.Final, words.Plural(c.Finished, "finished game"), rules, series.And(parts))
	if c.Unfinished > 0 {
		p.Line("That leaves out %s.", words.Plural(c.Unfinished, "unfinished game"))
	}
}

// habits writes the kinds of mistake that cost most, in finished and unfinished games alike.
func habits(p *Page, c skill.Career) {
	if len(c.Habits) > 0 {
		p.Line("The costliest habits:")
	}
	for _, h := range c.Habits[:min(habitsShown, len(c.Habits))] {
		cost := words.Small(h.Loss) + " points in all"
		if c.Unfinished == 0 {
			cost = words.Small(c.PerGame(h)) + " points a game"
		}
		p.Gap()
		p.Line("  %s: %s, %s.", h.Description, words.Plural(h.Count, "time"), cost)
		p.Line("  %s That was the costliest case, at %s points:", coach.Example(c.Rules, h), words.Small(h.Worst.Cost.Points))
		p.Line("    %s", adviseCommand(h.Worst.Position, h.Worst.Opponents...))
	}
}

func (r Reviews) gameTables(p *Page) {
	finished := [][]string{{"File", "Player", "Final", "Rarity", "Luck", "Errors", "Worst move"}}
	unfinished := [][]string{{"File", "Player", "Can expect", "Luck", "Errors", "Worst move"}}
	for game, g := range r.Games {
		for seat, player := range g.Players {
			if g.Game.Over() {
				finished = append(finished, slices.Insert(gameRow(g, player), 3, r.rarity(skill.Seat{Game: game, Player: seat})))
			} else {
				unfinished = append(unfinished, gameRow(g, player))
			}
		}
	}
	if len(finished) > 1 {
		p.Line("Game by game:")
		p.table("llrrrrl", finished)
	}
	if len(r.Assessment.Rarities) > 0 {
		p.Note("Rarity is the share of optimal play's games that end as high (top) or as low (bottom).")
	}
	if r.Assessment.Unsolved != nil {
		p.Note("A scale or some rarities are missing: %s.", r.Assessment.Unsolved)
	}
	if len(finished) > 1 && len(unfinished) > 1 {
		p.Gap()
	}
	if len(unfinished) > 1 {
		p.Line("Unfinished games:")
		p.table("llrrrl", unfinished)
	}
}

func gameRow(g skill.Reviewed, player review.Player) []string {
	file, worst := words.Safe(g.File), ""
	if g.Rules() != (engine.Rules{}) {
		file += " (" + short(g.Rules().String()) + ")"
	}
	if all := player.Mistakes(); len(all) > 0 {
		d := all[0]
		cost := pointsCost(d)
		if d.Cost.Chance > 0 {
			cost = chanceCost(d) + " of a win"
		}
		worst = fmt.Sprintf("turn %d: %s %s (%s)", d.Turn, d.Position.Dice, d.Move, cost)
	}
	rounded := player.Rounded(2)
	final := strings.TrimSuffix(words.Points(player.Final), ".00")
	return []string{file, words.Who(player.Name), final, words.Change(rounded.Luck), words.Points(rounded.Cost), worst}
}

// rarity says where a score stands among those of optimal play, as in "top 14.33%" or "bottom 2.10%".
func (r Reviews) rarity(seat skill.Seat) string {
	switch rarity, known := r.Assessment.Rarities[seat]; {
	case !known:
		return ""
	case rarity.AtLeast == 0:
		return "above all"
	case rarity.AtMost == 0:
		return "below all"
	case rarity.AtLeast <= rarity.AtMost:
		return "top " + words.Percent(rarity.AtLeast)
	default:
		return "bottom " + words.Percent(rarity.AtMost)
	}
}
