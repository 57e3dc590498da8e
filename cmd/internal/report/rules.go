package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
)

// Rules is the answer of the rules command for one set of rules.
type Rules struct{ Rules engine.Rules }

// JSON returns the answer for programs.
func (answer Rules) JSON() any {
	r := answer.Rules
	var boxes []object
	for b := range r.Boxes().All() {
		boxes = append(boxes, object{{"box", b.String()}, {"title", r.Title(b)}, {"pays", r.Pays(b)}, {"points", r.Possible(b)}})
	}
	var printed []string
	for _, b := range r.Order() {
		printed = append(printed, b.String())
	}
	order := "free"
	if r.ForcedOrder() {
		order = "forced"
	}
	return object{
		{"rules", r.String()}, {"game", r.Game()}, {"joker", r.Joker().String()}, {"upper_goal", r.UpperGoal()},
		{"upper_bonus", r.UpperBonus()}, {"yahtzee_bonus", r.YahtzeeBonus()}, {"rolls", r.Rolls()}, {"order", order},
		{"boxes", boxes}, {"card_order", printed},
	}
}

var turnsByRolls = [engine.MaxRolls + 1]string{
	1: "A turn is one roll of five dice.",
	2: "A turn is up to two rolls of five dice, holding any of them in between.",
	3: "A turn is up to three rolls of five dice, holding any of them in between.",
	4: "A turn is up to four rolls of five dice, holding any of them in between.",
}

// Text writes the answer for people.
func (answer Rules) Text(p *Page) {
	r := answer.Rules
	p.Lead("Under %s rules a game has %d turns, one for each box.", r, r.Boxes().Len())
	p.Line("%s", turnsByRolls[r.Rolls()])
	box := "one open box"
	if r.ForcedOrder() {
		box = "the next box from the top"
	}
	p.Line("It ends by filling %s, with 0 if the dice do not fit. The highest total wins.", box)
	rows := [][]string{{"Box", "Name", "Pays"}}
	for _, b := range r.Order() {
		rows = append(rows, []string{r.Title(b), b.String(), r.Pays(b)})
	}
	p.table("l", rows)
	p.Gap()
	if r.UpperBonus() > 0 {
		p.Line("The six upper boxes earn a bonus of %d when they add up to %d or more.", r.UpperBonus(), r.UpperGoal())
	} else {
		p.Line("There is no upper bonus.")
	}
	for _, line := range extraYahtzees(r) {
		p.Line("%s", line)
	}
}

// extraYahtzees says what happens to five alike once their own box is filled.
func extraYahtzees(r engine.Rules) (lines []string) {
	if !r.Boxes().Has(engine.Yahtzee) {
		return nil
	}
	title := r.Title(engine.Yahtzee)
	if r.YahtzeeBonus() > 0 {
		lines = append(lines, fmt.Sprintf("Five alike earn a bonus of %d when the %s box already holds points, wherever they are scored.", r.YahtzeeBonus(), title))
	}
	filled := fmt.Sprintf("Once the %s box is filled, even with 0, five alike", title)
	const asIfFitting = "a lower box pays as if they fitted it"
	switch joker := r.Joker(); {
	case joker == engine.JokerNone:
		return append(lines, filled+" score like any other roll.")
	case joker == engine.JokerBest:
		return append(lines,
			fmt.Sprintf("While the %s box holds points, five alike are a joker: their box pays the most that it can hold.", title),
			"After a 0 there they score like any other roll.")
	case r.ForcedOrder():
		return append(lines, filled+" are a joker: "+asIfFitting+".")
	case joker == engine.JokerFree:
		return append(lines, filled+" are a joker. They may go in any open box.", "If the upper box of their face is filled, "+asIfFitting+".")
	}
	return append(lines, filled+" are a joker. They must go in the upper box of their face.",
		"If that is filled they must go in the lower section, where "+asIfFitting+".",
		"If that is full too, an upper box takes a zero.")
}

// Games is the answer of the rules command when no rules are named.
type Games struct{}

// switches has a row of a name, its values and its meaning for each switch.
func switches() (rows [][]string) {
	for _, s := range engine.Switches() {
		rows = append(rows, []string{s.Name, s.Values(), s.Meaning})
	}
	return append(rows, []string{"BOX", "off, PAY or PATTERN:PAY", "a lower box is left out, pays otherwise, or is defined anew"})
}

// JSON returns the answer for programs.
func (Games) JSON() any {
	var games, all []any
	for _, r := range engine.Games() {
		games = append(games, Rules{r}.JSON())
	}
	for _, s := range switches() {
		all = append(all, object{{"switch", s[0]}, {"values", s[1]}, {"for", "all games"}, {"meaning", s[2]}})
	}
	return object{{"games", games}, {"switches", all}}
}

// Text writes the answer for people.
func (Games) Text(p *Page) {
	p.Lead("Rules are a game and then any switches, as in --rules official,joker=free,rolls=4,full-house=30.")
	rows := [][]string{{"Game", "Boxes", "Upper bonus", "Yahtzee bonus", "Joker"}}
	for _, r := range engine.Games() {
		rows = append(rows, []string{r.Game(), fmt.Sprint(r.Boxes().Len()), fmt.Sprint(r.UpperBonus()), fmt.Sprint(r.YahtzeeBonus()), r.Joker().String()})
	}
	p.table("lrrrl", rows)
	p.table("l", append([][]string{{"Switch", "Values", "Sets"}}, switches()...))
	p.Gap()
	p.Line("A PATTERN is dice that the roll must contain: letters for different faces (aaabb), the faces themselves")
	p.Line("(1234/2345/3456, with / for \"or\"), or any. A PAY is a number, sum (all five dice) or match (the dice")
	p.Line("that fit the pattern), and the last two may add a number: two-pairs=aabb:match+10.")
	p.Gap()
	p.Line("To have any rules explained, name them: yahtzee rules kniffel,rolls=4")
}
