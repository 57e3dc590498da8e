package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/engine"
)

// Rules is the answer of the rules command for one set of rules.
type Rules struct{ Rules engine.Rules }

// JSON returns the answer for programs.
func (answer Rules) JSON() any { return rulesJSON(answer.Rules) }

func rulesJSON(r engine.Rules) object {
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
		{"dice", r.Cup().Len()}, {"saved_rolls", r.SavedRolls()}, {"bonus_rolls", r.BonusRolls()}, {"first_roll_bonus", r.FirstRollBonus()},
		{"boxes", boxes}, {"card_order", printed},
	}
}

// Text writes the answer for people.
func (answer Rules) Text(p *Page) {
	r := answer.Rules
	p.Lead("Under %s rules a game has %d turns, one for each box.", r, r.Boxes().Len())
	if r.Rolls() == 1 {
		p.Line("A turn is one roll of %s dice.", r.Cup())
	} else {
		p.Line("A turn is up to %d rolls of %s dice, holding any of them in between.", r.Rolls(), r.Cup())
	}
	box := "one open box"
	if r.ForcedOrder() {
		box = "the next box from the top"
	}
	p.Line("It ends by filling %s, with 0 if the dice do not fit. The highest total wins.", box)
	p.sentences(coach.SpareRule(r))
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
	p.sentences(coach.FirstRollRule(r))
	extraYahtzees(p, r)
	if r.Remark() != "" {
		p.Gap()
		wrapped(p, "", r.Remark())
	}
}

func extraYahtzees(p *Page, r engine.Rules) {
	if !r.Boxes().Has(engine.Yahtzee) {
		return
	}
	if r.YahtzeeBonus() > 0 {
		p.Line("When the %s box already holds points, %s alike earn a bonus of %d, wherever they are scored.", r.Title(engine.Yahtzee), r.Cup(), r.YahtzeeBonus())
	}
	if r.Joker() == engine.JokerNone {
		p.Line("%s", coach.NoJokers(r))
	}
	p.sentences(coach.JokerRule(r)...)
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
	return object{{"games", objects(engine.Games(), rulesJSON)}, {"switches", objects(switches(), switchJSON)}}
}

func switchJSON(row []string) object {
	return object{{"switch", row[0]}, {"values", row[1]}, {"for", "all games"}, {"meaning", row[2]}}
}

// Text writes the answer for people.
func (Games) Text(p *Page) {
	p.Lead("Rules are a game and then any switches, as in --rules official,joker=free,rolls=4,full-house=30.")
	rows := [][]string{{"Game", "Dice", "Boxes", "Upper bonus", "Yahtzee bonus", "Joker"}}
	for _, r := range engine.Games() {
		rows = append(rows, []string{r.Game(), fmt.Sprint(r.Cup().Len()), fmt.Sprint(r.Boxes().Len()), fmt.Sprint(r.UpperBonus()), fmt.Sprint(r.YahtzeeBonus()), r.Joker().String()})
	}
	p.table("lrrrrl", rows)
	p.table("l", append([][]string{{"Switch", "Values", "Sets"}}, switches()...))
	p.Gap()
	p.Line("A PATTERN is dice that the roll must contain: letters for different faces (aaabb), the faces themselves")
	p.Line("(1234/2345/3456, with / for \"or\"), or any. A PAY is a number, sum (all the dice) or match (the dice")
	p.Line("that fit the pattern), and the last two may add a number: two-pairs=aabb:match+10.")
	p.Gap()
	p.Line("To have any rules explained, name them: yahtzee rules kniffel,rolls=4")
}
