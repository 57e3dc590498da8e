package report

import (
	"fmt"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/solver/guide"
)

// Guide is the answer of the guide command. This file has the words that its text and its page share.
type Guide struct{ *guide.Guide }

// Headline says what the best play scores.
func (g Guide) Headline() string {
	return fmt.Sprintf("Under %s rules, the best play averages %.2f points.", g.Rules, g.Expected)
}

// TipsIntro says how to read the prices.
func (g Guide) TipsIntro() string {
	return "A tip's price is the points that you lose in an average game if you always follow it, and otherwise play perfectly. " +
		"Under each tip is the moment when it matters most to break it."
}

// Where says at what point of a game to break a tip, up to the dice.
func (g Guide) Where(e *guide.Exception) string {
	state := e.Position.Card.State()
	text := fmt.Sprintf("turn %d", state.Filled.Len()+1)
	var facts []string
	switch {
	case state.Filled == 0:
	case state.Filled.Len() < state.Open().Len():
		facts = append(facts, g.titles(state.Filled)+" filled")
	default:
		facts = append(facts, "only "+g.titles(state.Open())+" open")
	}
	switch {
	case g.Rules.UpperBonus() == 0 || state.Filled&engine.UpperBoxes == 0:
	case state.UpperBonus() > 0:
		facts = append(facts, "the upper bonus earned")
	default:
		facts = append(facts, fmt.Sprintf("%d in the upper section", state.Upper))
	}
	if state.Fifty {
		facts = append(facts, "a "+g.Rules.Title(engine.Yahtzee)+" scored")
	}
	if g.Rules.HasSpare() {
		facts = append(facts, words.Plural(state.Spare(), "spare roll"))
	}
	if facts != nil {
		text += " (" + strings.Join(facts, "; ") + ")"
	}
	return fmt.Sprintf("in %s when roll %d is", text, e.Position.Roll)
}

func (g Guide) titles(boxes engine.BoxSet) string {
	var names []string
	for b := range boxes.All() {
		names = append(names, g.Rules.Title(b))
	}
	return series.And(names)
}

// Instead says what to do in an exception, and what the tip would cost there.
func (g Guide) Instead(e *guide.Exception) string {
	return fmt.Sprintf("%s. On average, %s costs %s points.",
		briefAction(e.Position, e.Best), words.Doing(g.Rules, e.Obedient), words.Small(e.Loss))
}

// briefAction is [words.Action] without the dice that are rolled again.
func briefAction(p engine.Position, m engine.Move) string {
	if held, _ := m.Held(); held.Len() > 0 {
		return "hold " + words.Faces(held)
	}
	return words.Action(p, m)
}

// OpeningsIntro says how to read the opening list.
func (g Guide) OpeningsIntro() string {
	return "For the first roll of the game, go down the list and do the first thing that you can. Where a line " +
		"shows dice, hold the first of them that you have. That is the best move for every roll."
}

// ParIntro says how to read the worth of the boxes.
func (g Guide) ParIntro() string {
	const par = "Par is what a box must pay %s to keep your expected final score level. " +
		"The other figures are what a score there adds to that or takes away."
	spare := ""
	if g.Rules.HasSpare() {
		spare = ", with no roll saved or spent,"
	}
	if g.Rules.ForcedOrder() {
		return fmt.Sprintf(par, "in its turn"+spare)
	}
	return fmt.Sprintf(par, "in the first turn"+spare) +
		" Fill the box where that figure is highest. For most lower boxes it is the score minus par."
}

// UpperPar returns the table of the upper boxes, header first.
func (g Guide) UpperPar() [][]string {
	rows := [][]string{{"Upper box", "Par", "Zero", "1 die"}}
	for dice := 2; dice <= g.Rules.Cup().Len(); dice++ {
		rows[0] = append(rows[0], fmt.Sprint(dice, " dice"))
	}
	for _, par := range g.Par[:engine.UpperBoxes.Len()] {
		row := []string{g.Rules.Title(par.Box), fmt.Sprintf("%.1f", par.Points)}
		for _, gain := range par.Gains {
			row = append(row, signed(gain.Change))
		}
		rows = append(rows, row)
	}
	return rows
}

// LowerPar returns the table of the lower boxes, header first.
func (g Guide) LowerPar() [][]string {
	rows := [][]string{{"Lower box", "Par", "Zero", "At its best"}}
	for _, par := range g.Par[engine.UpperBoxes.Len():] {
		most := par.Gains[len(par.Gains)-1]
		best := fmt.Sprintf("%s with %d", signed(most.Change), most.Points)
		rows = append(rows, []string{g.Rules.Title(par.Box), fmt.Sprintf("%.1f", par.Points), signed(par.Gains[0].Change), best})
	}
	return rows
}

func signed(change float64) string {
	return strings.NewReplacer("-0.0", "0.0", "+0.0", "0.0", "-", "−").Replace(fmt.Sprintf("%+.1f", change))
}

// OddsIntro says how to read the odds.
func (g Guide) OddsIntro() string {
	if g.Rules.BonusRolls() > 0 {
		return "Your chance of making a box in one turn, if you go for that alone, and spend a bonus roll on it if need be."
	}
	return "Your chance of making a box in one turn, if you go for that alone."
}

// RollsLeft returns the headers for the chances of a near miss.
func (g Guide) RollsLeft() (headers []string) {
	for left := 1; left < (engine.State{Rules: g.Rules}).Rolls(); left++ {
		headers = append(headers, words.Plural(left, "roll")+" left")
	}
	return headers
}
