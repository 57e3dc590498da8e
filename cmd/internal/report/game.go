package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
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
		if rolled && position.Card.State().Choices(position.Dice).Has(b) {
			score := position.Score(b)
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
	if rules.HasSpare() && !g.Over() {
		row("Spare rolls", "", func(seat int) string { return spareRolls(cards[seat]) })
	}
	p.table("l"+"rrrrrrrr"[:len(cards)]+"l", rows)
}

func spareRolls(card engine.Card) string {
	if card.State().Done() {
		return ""
	}
	return fmt.Sprint(card.State().Spare())
}

// Dice writes the dice on the table.
func Dice(p *Page, g *record.Game) {
	position, _ := g.Position()
	state := position.Card.State()
	roll := fmt.Sprint(position.Roll)
	if state.Rules.HasSpare() {
		roll += " of " + rollsOfTurn(position.Card)
	}
	p.Gap()
	p.Lead("%s, turn %d of %d%s, roll %s:  %s", words.Who(g.Setup().Players[g.Seat()].Name),
		state.Filled.Len()+1, state.Rules.Boxes().Len(), words.Under(state.Rules), roll, words.Faces(position.Dice))
	p.sentences(coach.Joker(position))
}
