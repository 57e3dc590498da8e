package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/solver/review"
)

const habitsShown = 5

// A career is all games of the players with one name.
type career struct {
	name string
	// An unfinished game has had less time for luck and errors, so it is never averaged with the others.
	finished   []finishedGame
	unfinished int
	mistakes   []review.Decision
}

type finishedGame struct {
	review.Player
	rules engine.Rules
}

func (r Reviews) careers() (careers []*career) {
	byName := map[string]*career{}
	for _, g := range r.Games {
		for _, p := range g.Players {
			key := strings.ToLower(p.Name)
			c := byName[key]
			if c == nil {
				c = &career{name: p.Name}
				byName[key] = c
				careers = append(careers, c)
			}
			if g.Game.Over() {
				c.finished = append(c.finished, finishedGame{p, g.Game.Cards()[0].Rules()})
			} else {
				c.unfinished++
			}
			c.mistakes = append(c.mistakes, Mistakes(p)...)
		}
	}
	return careers
}

// averages writes how the finished games went, under each set of rules by itself.
func (c *career) averages(p *Page) {
	if len(c.finished) == 0 {
		p.Lead("%s played %s, so there is no average yet.", words.Who(c.name), words.Plural(c.unfinished, "unfinished game"))
		return
	}
	var played []engine.Rules
	byRules := map[engine.Rules][]review.Player{}
	for _, game := range c.finished {
		if byRules[game.rules] == nil {
			played = append(played, game.rules)
		}
		byRules[game.rules] = append(byRules[game.rules], game.Player)
	}
	for _, rules := range played {
		games := words.Plural(len(byRules[rules]), "finished game")
		if len(played) > 1 {
			games += " of " + rules.String() + " rules"
		}
		final, parts := average(byRules[rules])
		p.Lead("%s averaged %.2f over %s, with %s.", words.Who(c.name), final, games, series.And(parts))
	}
	if c.unfinished > 0 {
		p.Line("That leaves out %s.", words.Plural(c.unfinished, "unfinished game"))
	}
}

// average returns the mean final score, and what went into it in words.
func average(games []review.Player) (final float64, parts []string) {
	var mean review.Player
	count := float64(len(games))
	for _, game := range games {
		mean.Final += game.Final / count
		mean.Luck += game.Luck / count
		mean.Errors += game.Errors / count
		mean.Unseen += game.Unseen / count
	}
	parts = []string{words.Change(mean.Luck) + " from luck", words.Points(mean.Errors) + " lost to errors"}
	if mean.Unseen != 0 {
		parts = append(parts, words.Change(mean.Unseen)+" from turns whose dice are not known")
	}
	return mean.Final, parts
}

// habits writes the kinds of mistake that cost most, in finished and unfinished games alike.
func (c *career) habits(p *Page) {
	habits := review.Habits(c.mistakes)
	if len(habits) > 0 {
		p.Line("The costliest habits:")
	}
	for _, h := range habits[:min(habitsShown, len(habits))] {
		cost := words.Small(h.Loss) + " points in all"
		if c.unfinished == 0 {
			cost = words.Small(h.Loss/float64(len(c.finished))) + " points a game"
		}
		p.Gap()
		p.Line("  %s: %s, %s.", h.Description, words.Plural(h.Count, "time"), cost)
		p.Line("  At worst %q instead of %q, for %s:", h.Worst.Move, h.Worst.Best, words.Small(h.Worst.Loss))
		p.Line("    %s", adviseCommand(h.Worst.Position))
	}
}

// overview writes each player's career, and a row for each game.
func (r Reviews) overview(p *Page) {
	for _, c := range r.careers() {
		c.averages(p)
		r.skill(p, c.name)
		c.habits(p)
		p.Gap()
	}
	finished := [][]string{{"File", "Player", "Final", "Rarity", "Luck", "Errors", "Worst move"}}
	unfinished := [][]string{{"File", "Player", "Can expect", "Luck", "Errors", "Worst move"}}
	for _, g := range r.Games {
		for seat, player := range g.Players {
			if g.Game.Over() {
				finished = append(finished, slices.Insert(gameRow(g.File, player), 3, r.rarity(g, seat)))
			} else {
				unfinished = append(unfinished, gameRow(g.File, player))
			}
		}
	}
	if len(finished) > 1 {
		p.Line("Game by game:")
		p.table("llrrrrl", finished)
		r.rarityNotes(p)
	}
	if len(finished) > 1 && len(unfinished) > 1 {
		p.Gap()
	}
	if len(unfinished) > 1 {
		p.Line("Unfinished games:")
		p.table("llrrrl", unfinished)
	}
}

func gameRow(file string, player review.Player) []string {
	worst := ""
	if all := Mistakes(player); len(all) > 0 {
		d := all[0]
		cost := strings.TrimSuffix(words.Small(d.Loss)+", "+ForWin(d), ", ")
		worst = fmt.Sprintf("turn %d: %s %s (%s)", d.Turn, d.Position.Dice, d.Move, cost)
	}
	rounded := Rounded(player, 2)
	final := strings.TrimSuffix(words.Points(player.Final), ".00")
	return []string{words.Safe(file), words.Who(player.Name), final, words.Change(rounded.Luck), words.Points(rounded.Errors), worst}
}
