package coach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/sims/estimate"
	"github.com/yahtzee/yahtzee/sims/forecast"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver/review"
)

// Standing says who has won a game against others or, if it is not over, what their chances are.
func Standing(g *record.Game, players []review.Player) string {
	if g.Over() {
		return Outcome(g)
	}
	var chances []string
	for _, p := range players {
		if !p.Course[len(p.Course)-1].HasChance {
			return "Nobody has won yet."
		}
		chances = append(chances, words.Percent(p.Course[len(p.Course)-1].Chance)+" for "+p.Name)
	}
	return "Nobody has won yet. At the start of this turn, the chance of winning is " + series.And(chances) + "."
}

// Caveats says which turns of a large game the review leaves out, or judges only by points.
func Caveats(players []review.Player) (sentences []string) {
	if first := players[0].FirstTurn; first > 0 {
		sentences = append(sentences, fmt.Sprintf("The review starts at turn %d, since the turns before it are too large to solve within the memory limit.", first))
	}
	var turns []int
	for _, p := range players {
		for _, d := range p.Decisions {
			if len(players) > 1 && len(d.Opponents) == 0 {
				turns = append(turns, d.Turn)
			}
		}
	}
	if slices.Sort(turns); len(turns) > 0 {
		sentences = append(sentences, fmt.Sprintf("The moves of %s are judged by points, since their chances of winning are too large to solve.", turnsInWords(slices.Compact(turns))))
	}
	return sentences
}

// turnsInWords writes rising numbers as in "turn 3" or "turns 1 to 5 and 17".
func turnsInWords(turns []int) string {
	if len(turns) == 1 {
		return fmt.Sprint("turn ", turns[0])
	}
	var runs []string
	for len(turns) > 0 {
		run := 1
		for run < len(turns) && turns[run] == turns[0]+run {
			run++
		}
		text := fmt.Sprint(turns[0])
		if run > 1 {
			text += fmt.Sprint(" to ", turns[run-1])
		}
		runs, turns = append(runs, text), turns[run:]
	}
	return "turns " + series.And(runs)
}

// Outcome says how a finished game ended.
func Outcome(g *record.Game) string {
	players := g.Setup().Players
	winners := g.Winners()
	total := g.Cards()[winners[0]].State().Total
	var names []string
	for _, seat := range winners {
		names = append(names, players[seat].Name)
	}
	switch {
	case len(players) == 1:
		return fmt.Sprintf("The game ends on %d.", total)
	case len(winners) > 1:
		return fmt.Sprintf("%s share the win with %d.", series.And(names), total)
	case names[0] == words.Who(""):
		return fmt.Sprintf("You win with %d.", total)
	}
	return fmt.Sprintf("%s wins with %d.", names[0], total)
}

// Summary says in a sentence how a player's game went.
func Summary(g *record.Game, p review.Player) string {
	outcome := fmt.Sprintf("scored %.0f", p.Final)
	if !g.Over() {
		outcome = fmt.Sprintf("can now expect %.2f", p.Final)
	}
	f := p.Rounded(2)
	sum := fmt.Sprintf("%.2f expected %s luck − %.2f errors", f.Expected, term(f.Luck), f.Cost)
	if f.Errors > f.Cost {
		sum += " " + term(f.Cost-f.Errors) + " given up to win"
	}
	if len(p.UnseenTurns) > 0 {
		sum += " " + term(f.Unseen) + " in turns whose dice are not known"
	}
	return fmt.Sprintf("%s %s = %s%s.", words.Who(p.Name), outcome, sum, words.Under(g.Setup().Card.Rules()))
}

// term writes points as a part of a sum, as in "− 4.31".
func term(value float64) string {
	if value < 0 {
		return "− " + words.Points(-value)
	}
	return "+ " + words.Points(value)
}

// ForWin says that a decision gave up points to win, or nothing if it did not or was a mistake all the same.
func ForWin(d review.Decision) string {
	if d.WinGain == 0 || d.IsMistake() {
		return ""
	}
	return "played to win: chance up by " + words.Percent(d.WinGain)
}

// Example describes the costliest case of a habit, or nothing if that is not known.
func Example(rules engine.Rules, h review.Habit) string {
	d := h.Worst
	if !d.IsMistake() {
		return ""
	}
	return fmt.Sprintf("With %s after roll %d, %s was better than %s.",
		words.Faces(d.Position.Dice), d.Position.Roll, words.Doing(rules, d.Better), words.Doing(rules, d.Move))
}

// Skill says what somebody loses to errors, how that compares, and where it is heading. It says nothing
// of fewer than two games. The scale may be nil, and name gives what to call its strategies.
func Skill(s skill.Skill, rules engine.Rules, scale []skill.Level, name func(strategy string) string) []string {
	if s.Errors == nil {
		return []string{}
	}
	games := words.Plural(s.Errors.Games, "whole game") + words.Under(rules)
	text := fmt.Sprintf("Errors cost %.2f points a game on average, over %s. It takes more games to say how typical that is.", s.Errors.Value, games)
	if s.Telling() {
		text = fmt.Sprintf("Errors cost %.2f ± %.2f points a game on average, over %s (a 95%% interval).", s.Errors.Value, s.Errors.Margin, games)
	}
	sentences := []string{text}
	if scale != nil {
		sentences = append(sentences, onScale(s, scale, name))
	}
	if s.Trend != nil && s.Trend.Telling() {
		sentences = append(sentences, trend(*s.Trend))
	}
	return sentences
}

func onScale(s skill.Skill, scale []skill.Level, name func(string) string) string {
	var levels, places []string
	for _, level := range scale {
		levels = append(levels, fmt.Sprintf("%s %.0f", name(level.Strategy), level.Errors.Value))
	}
	place := func(relation string, strategies []string) {
		for i, strategy := range strategies {
			strategies[i] = name(strategy)
		}
		if strategies != nil {
			places = append(places, relation+" than "+series.And(strategies))
		}
	}
	beaten, ahead := s.Among(scale)
	place("better", beaten)
	place("worse", ahead)
	text := "For scale, the computer's players lose on average: " + strings.Join(levels, ", ") + "."
	if places == nil {
		return text
	}
	return text + " This is " + strings.Join(places, ", but ") + "."
}

func trend(t estimate.Estimate) string {
	// Over hundreds of games, the change from one to the next is tiny.
	decimals := 2
	if 0 < t.Margin && t.Margin < 0.05 {
		decimals = 4
	}
	switch t.Sign() {
	case -1:
		return fmt.Sprintf("Play is improving: on average, errors fall by %.*f ± %.*f points with each game.", decimals, -t.Value, decimals, t.Margin)
	case 1:
		return fmt.Sprintf("Play is slipping: on average, errors rise by %.*f ± %.*f points with each game.", decimals, t.Value, decimals, t.Margin)
	}
	return "There is no clear trend from one game to the next."
}

// Rarity says how often the best play ends as high as a score or, for a low score, as low.
func Rarity(score int, f *forecast.Forecast) string {
	r := skill.RarityOf(score, &f.Distribution)
	side, chance := "more", r.AtLeast
	if r.AtMost < r.AtLeast {
		side, chance = "less", r.AtMost
	}
	switch {
	case f.Games > 0 && chance == 0:
		return fmt.Sprintf("None of %s with the best play ended on %d or %s.", words.Plural(f.Games, "simulated game"), score, side)
	case f.Games > 0:
		chance = min(chance, 0.999) // games that were simulated prove no certainty
	}
	return fmt.Sprintf("With the best play, the chance of %d or %s is %s.", score, side, words.Roughly(chance))
}
