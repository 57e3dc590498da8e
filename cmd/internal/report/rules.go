package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
)

// Rules is the answer of the rules command for one set of rules.
type Rules struct{ engine.Rules }

var jokerRules = map[engine.Joker]string{
	engine.JokerForced: "They must go in the upper box of their face. If that is filled, they must go in a lower box, where\n" +
		"Full House and the straights pay in full. If those are filled too, an upper box takes a zero.",
	engine.JokerFree: "They may go in any open box. Full House and the straights pay in full if the upper box of\ntheir face is filled.",
	engine.JokerNone: "They may go in any open box, and score as usual.",
}

// JSON returns the answer for programs.
func (r Rules) JSON() any {
	var boxes []object
	for b := range r.Boxes().All() {
		boxes = append(boxes, object{{"box", b.String()}, {"title", r.Title(b)}, {"pays", r.Pays(b)}, {"points", r.Possible(b)}})
	}
	return object{
		{"rules", r.String()}, {"game", r.Game()}, {"joker", r.Joker().String()}, {"upper_goal", engine.UpperGoal},
		{"upper_bonus", r.UpperBonus()}, {"yahtzee_bonus", r.YahtzeeBonus()}, {"boxes", boxes},
	}
}

// Text writes the answer for people.
func (r Rules) Text(p *Page) {
	p.Lead("Under %s rules a game has %d turns, one for each box.", r, r.Boxes().Len())
	p.Line("A turn is up to three rolls of five dice, holding any of them in between. It ends by filling")
	p.Line("one open box, with 0 if the dice do not fit. The highest total wins.")
	rows := [][]string{{"Box", "Name", "Pays"}}
	for b := range r.Boxes().All() {
		rows = append(rows, []string{r.Title(b), b.String(), r.Pays(b)})
	}
	p.table("l", rows)
	p.Gap()
	if r.UpperBonus() > 0 {
		p.Line("The six upper boxes earn a bonus of %d when they add up to %d or more.", r.UpperBonus(), engine.UpperGoal)
	}
	if r.YahtzeeBonus() > 0 {
		p.Line("Five alike earn a bonus of %d when the Yahtzee box already holds 50.", r.YahtzeeBonus())
	}
	if r.YahtzeeBonus() > 0 || r.Joker() != engine.JokerNone {
		p.Line("When that box is filled, with 50 or 0, the rule for five alike is joker=%s:\n%s", r.Joker(), jokerRules[r.Joker()])
	}
}

// Games is the answer of the rules command when no rules are named.
type Games struct{}

var switches = [][]string{
	{"joker", "forced, free or none", "official"},
	{"upper-bonus", "0 to 200", "all games"},
	{"yahtzee-bonus", "0 to 200", "official"},
}

// JSON returns the answer for programs.
func (Games) JSON() any {
	var games, all []any
	for _, r := range engine.Games() {
		games = append(games, Rules{r}.JSON())
	}
	for _, s := range switches {
		all = append(all, object{{"switch", s[0]}, {"values", s[1]}, {"for", s[2]}})
	}
	return object{{"games", games}, {"switches", all}}
}

// Text writes the answer for people.
func (Games) Text(p *Page) {
	p.Lead("Rules are a game and then any switches, as in --rules official,joker=free,upper-bonus=50.")
	rows := [][]string{{"Game", "Boxes", "Upper bonus", "Yahtzee bonus", "Joker"}}
	for _, r := range engine.Games() {
		rows = append(rows, []string{r.Game(), fmt.Sprint(r.Boxes().Len()), fmt.Sprint(r.UpperBonus()), fmt.Sprint(r.YahtzeeBonus()), r.Joker().String()})
	}
	p.table("lrrrl", rows)
	p.table("l", append([][]string{{"Switch", "Values", "For"}}, switches...))
	p.Gap()
	p.Line("yahtzee rules official explains one game.")
}
