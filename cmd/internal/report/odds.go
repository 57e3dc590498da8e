package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/guide"
)

// Odds is the answer of the odds command.
type Odds struct {
	// Position has roll 0 and no dice at the start of a turn.
	Position engine.Position
	All      []guide.Odds
	// ByCard is whether the odds take the card into account.
	ByCard bool
}

// JSON returns the answer for programs.
func (o Odds) JSON() any {
	answer := object{{"rules", o.Position.Card.Rules().String()}}
	if o.Position.Card.State().Filled != 0 {
		answer = append(answer, member{"card", o.Position.Card.String()})
	}
	if o.Position.Roll > 0 {
		answer = append(answer, member{"dice", o.Position.Dice}, member{"roll", o.Position.Roll})
	}
	return append(answer, member{"odds", objects(o.All, oddsJSON)})
}

func oddsJSON(odds guide.Odds) (item object) {
	if odds.Box != nil {
		item = object{{"box", odds.Box.String()}}
	}
	if odds.ExtraYahtzee {
		item = object{{"extra_yahtzee", true}}
	}
	item = append(item, member{"pattern", odds.Pattern}, member{"chance", odds.Chance})
	if odds.Move != nil {
		item = append(item, member{"move", odds.Move})
	}
	return item
}

// Text writes the answer for people.
func (o Odds) Text(p *Page) {
	rules := o.Position.Card.Rules()
	switch len(o.All) {
	case 0:
		p.Lead("No lower box is open. Ask for other dice with --pattern, as in --pattern 666.")
		return
	case 1:
		p.Lead("%s", o.sentence(o.All[0]))
		p.Line("That is %s%s.", o.when(), words.Under(rules))
		return
	}
	p.Lead("These are your best chances %s%s.", o.when(), words.Under(rules))
	oddsTable(p, o.All)
	p.Gap()
	p.Line("Each is the chance if you go for that alone.")
	if o.ByCard && rules.ForcedOrder() {
		p.Line("The boxes are filled from the top, so only the next one can be scored in this turn.")
	}
	if o.Position.Roll > 0 && o.All[0].Box != nil {
		p.Line("For the move that is best for your score: %s", adviseCommand(o.Position))
	}
}

func (o Odds) when() string {
	state := o.Position.Card.State()
	left := words.Plural(state.Rolls()-o.Position.Roll, "roll")
	spare := ""
	if state.Rolls() > state.Rules.Rolls() {
		spare = " (spare ones included)"
	}
	switch o.Position.Roll {
	case 0:
		return "from the start of a turn of " + left + spare
	case state.Rolls():
		return fmt.Sprintf("with %s and no roll left", words.Faces(o.Position.Dice))
	}
	return fmt.Sprintf("with %s and %s left%s", words.Faces(o.Position.Dice), left, spare)
}

// sentence says one of the odds, and how to go for it.
func (o Odds) sentence(odds guide.Odds) string {
	name := odds.Title
	if odds.ExtraYahtzee {
		name = "another " + o.Position.Card.Rules().Title(engine.Yahtzee)
	}
	if odds.Made {
		return fmt.Sprintf("You already have %s.", name)
	}
	text := fmt.Sprintf("Your best chance of %s is %s", name, words.Percent(odds.Chance))
	if rarity := words.OneIn(odds.Chance); rarity != "" {
		text += " (" + rarity + ")"
	}
	if odds.Move != nil {
		text += ": " + words.Action(o.Position, *odds.Move)
	}
	return text + "."
}

func oddsTable(p *Page, all []guide.Odds) {
	rows := [][]string{{"To make", "Chance", "", ""}}
	for _, odds := range all {
		move := ""
		switch {
		case odds.Made:
			move = "you have it"
		case odds.Move != nil:
			move = odds.Move.String()
		}
		rows = append(rows, []string{words.Capital(odds.Title), words.Percent(odds.Chance), words.OneIn(odds.Chance), move})
	}
	p.table("lrl", rows)
}
