package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver/review"
)

// Reviews is the answer of the review command.
type Reviews struct {
	Games []skill.Reviewed
	// Assessment is empty for a single game.
	Assessment skill.Assessment
	// All is whether the text lists every decision.
	All bool
}

const mistakesShown = 5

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
	Unseen    float64        `json:"unseen"`
	Rarity    object         `json:"rarity,omitempty"`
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
	games := []gameJSON{}
	habits := []object{}
	for _, g := range r.Games {
		game := gameJSON{g.File, g.Game.Setup().Card.Rules().String(), g.Game.Over(), nil}
		for seat, p := range g.Players {
			player := playerJSON{p.Name, p.Final, p.Expected, p.Luck, p.Errors, p.Unseen, r.rarityJSON(g, seat), []decisionJSON{}}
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
		for _, h := range review.Habits(c.mistakes) {
			habits = append(habits, object{
				{"name", c.name}, {"habit", h.Description}, {"count", h.Count}, {"loss", h.Loss}, {"command", adviseCommand(h.Worst.Position)},
			})
		}
	}
	return struct {
		Games  []gameJSON `json:"games"`
		Habits []object   `json:"habits"`
		Skill  []object   `json:"skill"`
	}{games, habits, objects(r.Assessment.Players, r.skillJSON)}
}

// Mistakes returns the decisions that gave up points, the costliest first.
func Mistakes(p review.Player) []review.Decision {
	mistakes := slices.DeleteFunc(slices.Clone(p.Decisions), func(d review.Decision) bool { return d.Loss == 0 })
	slices.SortStableFunc(mistakes, func(a, b review.Decision) int { return cmp.Compare(b.Loss, a.Loss) })
	return mistakes
}

// Verdict says in a sentence how a player's game went.
func Verdict(p review.Player, finished bool) string {
	outcome := fmt.Sprintf("scored %.0f", p.Final)
	if !finished {
		outcome = fmt.Sprintf("can now expect %.2f", p.Final)
	}
	f := Rounded(p, 2)
	sum := fmt.Sprintf("%.2f expected %s luck − %.2f errors", f.Expected, term(f.Luck), f.Errors)
	if len(p.UnseenTurns) > 0 {
		sum += " " + term(f.Unseen) + " in turns whose dice are not known"
	}
	return fmt.Sprintf("%s %s = %s.", words.Who(p.Name), outcome, sum)
}

// term writes points as a part of a sum, as in "− 4.31".
func term(value float64) string {
	if value < 0 {
		return "− " + words.Points(-value)
	}
	return "+ " + words.Points(value)
}

// ForWin says that a decision gave up points to win, or nothing if it did not.
func ForWin(d review.Decision) string {
	if d.WinGain == 0 {
		return ""
	}
	return "played to win: chance up by " + words.Percent(d.WinGain)
}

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
		rows = append(rows, []string{words.Small(d.Loss), fmt.Sprint(d.Turn), fmt.Sprint(d.Position.Roll), d.Position.Dice.String(), d.Move.String(), d.Best.String(), ForWin(d)})
	}
	p.table("rrrl", rows)
}

// decisions lists each move, and between them each turn whose dice are not known.
func decisions(p *Page, player review.Player) {
	rows := [][]string{{"Turn", "Roll", "Dice", "Luck", "Played", "Cost", "Expected", "Better", ""}}
	expected := player.Expected
	unseen := player.UnseenTurns
	addUnseenThrough := func(turn int) {
		for len(unseen) > 0 && unseen[0].Turn <= turn {
			expected += unseen[0].Change
			rows = append(rows, unseenRow(unseen[0], expected))
			unseen = unseen[1:]
		}
	}
	for _, d := range player.Decisions {
		addUnseenThrough(d.Turn)
		rows = append(rows, decisionRow(d))
		expected = d.Expected
	}
	addUnseenThrough(math.MaxInt)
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
		d.Move.String(), cost, words.Points(d.Expected), better, ForWin(d),
	}
}

func unseenRow(u review.UnseenTurn, expected float64) []string {
	return []string{fmt.Sprint(u.Turn), "", "?", "", "", "", words.Points(expected), "", words.Change(u.Change) + " from luck and errors together"}
}
