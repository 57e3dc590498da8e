package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/engine/series"
)

// Cards writes all players' cards side by side. If the dice wait for a move, it adds what each box would pay.
func Cards(p *Page, g *record.Game) {
	setup := g.Setup()
	cards := g.Cards()
	rules := setup.Card.Rules()
	position, rolled := g.Position()
	var rows [][]string
	row := func(title, offer string, cell func(seat int) string) {
		cells := []string{title}
		for seat := range cards {
			cells = append(cells, cell(seat))
		}
		rows = append(rows, append(cells, offer))
	}
	total := func(title string, of func(engine.Card) int) {
		row(p.styled(faint, title), "", func(seat int) string { return p.styled(faint, fmt.Sprint(of(cards[seat]))) })
	}
	row("", "", func(seat int) string { return words.Who(setup.Players[seat].Name) })
	for _, b := range rules.Order() {
		offer := ""
		if state := position.Card.State(); rolled && state.Choices(position.Dice).Has(b) {
			score := state.Score(position.Dice, b)
			offer = fmt.Sprintf("%2d for %s", score.Points, engine.ScoreIn(b))
			if score.Points > 0 {
				offer = p.styled(good, offer)
			}
		}
		row(rules.Title(b), offer, func(seat int) string {
			if points, filled := cards[seat].Points(b); filled {
				return fmt.Sprint(points)
			}
			return "·"
		})
		if b == engine.Sixes && rules.UpperBonus() > 0 {
			total(fmt.Sprintf("Upper, of %d", rules.UpperGoal()), func(c engine.Card) int { return c.State().Upper })
			total("Upper bonus", func(c engine.Card) int { return c.State().UpperBonus() })
		}
	}
	if rules.YahtzeeBonus() > 0 {
		total("Yahtzee bonus", engine.Card.YahtzeeBonus)
	}
	total("Lower", engine.Card.Lower)
	row(p.styled(strong, "Total"), "", func(seat int) string { return p.styled(strong, fmt.Sprint(cards[seat].State().Total)) })
	p.table("l"+"rrrrrrrr"[:len(cards)]+"l", rows)
}

// Dice writes the dice on the table.
func Dice(p *Page, g *record.Game) {
	position, _ := g.Position()
	state := position.Card.State()
	p.Gap()
	p.Lead("%s, turn %d of %d, roll %d:  %s", words.Who(g.Setup().Players[g.Seat()].Name),
		state.Filled.Len()+1, state.Rules.Boxes().Len(), position.Roll, words.Faces(position.Dice))
	if joker := Joker(position); joker != "" {
		p.Line("%s", joker)
	}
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
