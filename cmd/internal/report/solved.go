package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/query"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/solver"
)

// Solved is the answer of the solve command.
type Solved struct{ coach.Appraisal }

// JSON returns the answer for programs.
func (s Solved) JSON() any { return query.NewAppraisal(s.Appraisal) }

// Text writes the answer for people.
func (s Solved) Text(p *Page) {
	p.Lead("%s%s", s.cost(), s.Aim.Worth(s.Card, s.Value))
	p.Gap()
	row := func(name, text string) { p.Line("  %s  %s", p.styled(faint, fmt.Sprintf("%-18s", name)), text) }
	row("Rules", s.Card.Rules().String())
	row("Card", s.Card.String())
	if s.Card.State().Filled != 0 && s.Card.HasTotal() {
		row("Total so far", totalSoFar(s.Card))
	}
	for _, card := range s.Aim.Opponents() {
		row("Opponent", card.String())
	}
	if s.Aim.ForPoints() {
		row(scoreName(s.Card), fmt.Sprintf("%.10f, with the best play", s.Value))
	} else {
		row("Best chance", fullChance(s.Value))
		row("Playing for points", words.Points(s.Expected)+" expected")
	}
	if s.Price != nil {
		row("Price", fmt.Sprintf("%.10f, against %.2f with a free choice", *s.Price, s.Value+*s.Price))
	}
	row("Solved in", fmt.Sprintf("%.3f s, on the %s kernel", s.Seconds, solver.Kernel()))
	if text := s.Aim.Assumption(); text != "" {
		p.Gap()
		p.Line("%s", text)
	}
}

// fullChance writes a chance to ten decimals, and never rounds it to certain or impossible.
func fullChance(chance float64) string {
	switch {
	case 0 < chance && chance < 1e-10:
		return "below 0.0000000001"
	case 1-1e-10 < chance && chance < 1:
		return "above 0.9999999999"
	}
	return fmt.Sprintf("%.10f", chance)
}

// cost gives any price in a sentence, to stand before another.
func (s Solved) cost() string {
	switch {
	case s.Price == nil:
		return ""
	case *s.Price == 0:
		return "Obeying costs nothing. "
	case s.Card.State().Filled == 0:
		return fmt.Sprintf("Obeying costs %s points a game on average. ", words.Small(*s.Price))
	}
	return fmt.Sprintf("On average, obeying costs %s points in the rest of this game. ", words.Small(*s.Price))
}
