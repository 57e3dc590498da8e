package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/review"
)

// Reviewed is one game and its review.
type Reviewed struct {
	File    string
	Game    *engine.Game
	Players []review.Player
}

// Reviews is the answer of the review command.
type Reviews struct {
	Games []Reviewed
	// All is whether the text lists every decision.
	All bool
}

const (
	mistakesShown = 5
	habitsShown   = 5
)

type decisionJSON struct {
	Turn     int     `json:"turn"`
	Roll     int     `json:"roll"`
	Dice     string  `json:"dice"`
	Move     string  `json:"move"`
	Best     string  `json:"best"`
	Loss     float64 `json:"loss"`
	Luck     float64 `json:"luck"`
	Expected float64 `json:"expected"`
	ForWin   bool    `json:"for_win,omitempty"`
	WinGain  float64 `json:"win_gain,omitempty"`
}

type playerJSON struct {
	Name      string         `json:"name"`
	Final     float64        `json:"final"`
	Expected  float64        `json:"expected"`
	Luck      float64        `json:"luck"`
	Errors    float64        `json:"errors"`
	Decisions []decisionJSON `json:"decisions"`
}

// JSON returns the answer for programs.
func (r Reviews) JSON() any {
	type gameJSON struct {
		File     string       `json:"file"`
		Rules    string       `json:"rules"`
		Finished bool         `json:"finished"`
		Players  []playerJSON `json:"players"`
	}
	games, habits := []gameJSON{}, []object{}
	for _, g := range r.Games {
		game := gameJSON{g.File, g.Game.Setup().Card.Rules().String(), g.Game.Over(), nil}
		for _, p := range g.Players {
			player := playerJSON{p.Name, p.Final, p.Expected, p.Luck, p.Errors, []decisionJSON{}}
			for _, d := range p.Decisions {
				player.Decisions = append(player.Decisions, decisionJSON{
					d.Turn, d.Position.Roll, d.Position.Dice.String(), d.Move.String(), d.Best.String(),
					d.Loss, d.Luck, d.Expected, d.WinGain > 0, d.WinGain,
				})
			}
			game.Players = append(game.Players, player)
		}
		games = append(games, game)
	}
	for _, c := range r.careers() {
		for _, h := range review.Habits(c.decisions) {
			habits = append(habits, object{
				{"name", c.name}, {"habit", h.Description}, {"count", h.Count}, {"loss", h.Loss}, {"command", adviseCommand(h.Worst.Position)},
			})
		}
	}
	return struct {
		Games  []gameJSON `json:"games"`
		Habits []object   `json:"habits"`
	}{games, habits}
}

// A career is all games of the players with one name.
type career struct {
	name                string
	games               int
	final, luck, errors float64
	decisions           []review.Decision
}

func (r Reviews) careers() (careers []*career) {
	byName := map[string]*career{}
	for _, g := range r.Games {
		for _, p := range g.Players {
			c := byName[strings.ToLower(p.Name)]
			if c == nil {
				c = &career{name: p.Name}
				byName[strings.ToLower(p.Name)], careers = c, append(careers, c)
			}
			c.games, c.final, c.luck, c.errors = c.games+1, c.final+p.Final, c.luck+p.Luck, c.errors+p.Errors
			c.decisions = append(c.decisions, Mistakes(p)...)
		}
	}
	return careers
}

// Mistakes returns the decisions that gave up points, the costliest first.
func Mistakes(p review.Player) []review.Decision {
	mistakes := slices.DeleteFunc(slices.Clone(p.Decisions), func(d review.Decision) bool { return d.Loss == 0 })
	slices.SortStableFunc(mistakes, func(a, b review.Decision) int { return cmp.Compare(b.Loss, a.Loss) })
	return mistakes
}

// Who returns what to call a player.
func Who(name string) string { return cmp.Or(name, "You") }

// Verdict says in a sentence how a player's game went.
func Verdict(p review.Player, finished bool) string {
	outcome := fmt.Sprintf("scored %.0f", p.Final)
	if !finished {
		outcome = fmt.Sprintf("can now expect %.2f", p.Final)
	}
	sign := "+"
	if p.Luck < 0 {
		sign = "−"
	}
	return fmt.Sprintf("%s %s = %.2f expected %s %.2f luck − %.2f errors.", Who(p.Name), outcome, p.Expected, sign, max(p.Luck, -p.Luck), p.Errors)
}

// ForWin says that a decision gave up points to win, or nothing if it did not.
func ForWin(d review.Decision) string {
	if d.WinGain == 0 {
		return ""
	}
	return "played to win: chance up by " + percent(d.WinGain)
}

// Text writes the answer for people.
func (r Reviews) Text(p *Page) {
	if len(r.Games) > 1 {
		r.habits(p)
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
				p.Note("%s", Safe(g.File))
			}
			p.Lead("%s", Verdict(player, g.Game.Over()))
			mistakes(p, player)
			if r.All {
				decisions(p, player)
			}
		}
	}
}

func mistakes(p *Page, player review.Player) {
	all := Mistakes(player)
	if len(all) == 0 {
		p.Line("No move gave up any points.")
		return
	}
	p.Line("%d of %s gave up points. These mattered most:", len(all), Plural(len(player.Decisions), "move"))
	rows := [][]string{{"Cost", "Turn", "Roll", "Dice", "Played", "Better", ""}}
	for _, d := range all[:min(mistakesShown, len(all))] {
		rows = append(rows, []string{small(d.Loss), fmt.Sprint(d.Turn), fmt.Sprint(d.Position.Roll), d.Position.Dice.String(), d.Move.String(), d.Best.String(), ForWin(d)})
	}
	p.table("rrrl", rows)
}

func decisions(p *Page, player review.Player) {
	rows := [][]string{{"Turn", "Roll", "Dice", "Luck", "Played", "Cost", "Expected", "Better", ""}}
	for _, d := range player.Decisions {
		row := []string{
			fmt.Sprint(d.Turn), fmt.Sprint(d.Position.Roll), d.Position.Dice.String(), fmt.Sprintf("%+.2f", d.Luck),
			d.Move.String(), "", points(d.Expected), "", ForWin(d),
		}
		if d.Loss > 0 {
			row[5], row[7] = small(d.Loss), d.Best.String()
		}
		rows = append(rows, row)
	}
	p.table("rrlrlrrl", rows)
}

func (r Reviews) habits(p *Page) {
	for _, c := range r.careers() {
		games := float64(c.games)
		p.Lead("%s averaged %.2f over %s, with %+.2f from luck and %.2f lost to errors.",
			Who(c.name), c.final/games, Plural(c.games, "game"), c.luck/games, c.errors/games)
		habits := review.Habits(c.decisions)
		for i, h := range habits[:min(habitsShown, len(habits))] {
			if i == 0 {
				p.Line("The costliest habits:")
			}
			p.Gap()
			p.Line("  %s: %s, %s points a game.", h.Description, Plural(h.Count, "time"), small(h.Loss/games))
			p.Line("  At worst %q instead of %q, for %s:", h.Worst.Move, h.Worst.Best, small(h.Worst.Loss))
			p.Line("    %s", adviseCommand(h.Worst.Position))
		}
		p.Gap()
	}
	p.Line("Game by game:")
	rows := [][]string{{"File", "Player", "Final", "Luck", "Errors", "Worst move"}}
	for _, g := range r.Games {
		for _, player := range g.Players {
			worst := ""
			if all := Mistakes(player); len(all) > 0 {
				d := all[0]
				cost := strings.TrimSuffix(small(d.Loss)+", "+ForWin(d), ", ")
				worst = fmt.Sprintf("turn %d: %s %s (%s)", d.Turn, d.Position.Dice, d.Move, cost)
			}
			rows = append(rows, []string{Safe(g.File), Who(player.Name), strings.TrimSuffix(points(player.Final), ".00"), fmt.Sprintf("%+.2f", player.Luck), points(player.Errors), worst})
		}
	}
	p.table("llrrrl", rows)
}
