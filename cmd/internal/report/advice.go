package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/query"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/solver"
)

// Advice is the answer of the advise command.
type Advice struct {
	coach.Advice
	// Later is the advice for the same dice after later rolls.
	Later []coach.Advice
	// All is whether the text lists every move.
	All bool
}

const movesShown = 5

// JSON returns the answer for programs.
func (a Advice) JSON() any { return query.NewAdvice(a.Advice) }

// Text writes the answer for people.
func (a Advice) Text(p *Page) {
	position, card := a.Position, a.Position.Card
	p.Lead("%s", a.Headline())
	standing := "Values are the points still to come."
	if card.HasTotal() {
		standing = "Total so far: " + totalSoFar(card) + "."
	}
	p.Line("Dice %s, after roll %d of %s%s. %s", words.Faces(position.Dice), position.Roll, rollsOfTurn(card), words.Under(card.Rules()), standing)
	p.sentences(coach.Joker(position))
	a.Moves(p)
	a.Reasons(p)
	var later []string
	for _, l := range a.Later {
		best := l.Choices[0]
		later = append(later, fmt.Sprintf("With these dice after roll %d: %s (%s).", l.Position.Roll, words.Action(l.Position, best.Move), a.value(best.Value)))
	}
	p.paragraph(later)
	if b, scores := a.Choices[0].Move.Box(); scores {
		next, _ := position.Fill(b)
		p.Gap()
		switch {
		case !next.State().Done():
			p.Line("Next turn:%s", cardFlags(next))
		case next.HasTotal():
			p.Line("That ends the game on %d.", next.State().Total)
		default:
			p.Line("That ends the game.")
		}
	}
}

// value writes points or a chance, whichever the advice is for.
func (a Advice) value(value float64) string {
	if a.Aim.ForPoints() {
		return words.Points(value)
	}
	return words.Percent(value)
}

// Reasons writes where the explained moves lead.
func (a Advice) Reasons(p *Page) {
	for i, e := range a.Explained {
		reasons := a.Why(i, coach.Precise)
		if len(reasons) == 0 {
			continue
		}
		p.Gap()
		p.Lead("If you %s:", words.Action(a.Position, e.Move))
		for _, reason := range reasons {
			p.Line("  %s", reason)
		}
		rows := [][]string{{"The turn ends in", "Chance", "For", "Adds to the average"}}
		for _, result := range e.Results(coach.Precise) {
			rows = append(rows, []string{result.Title, result.Odds, result.Pays, words.Points(result.Share)})
		}
		if len(rows) > 1 {
			p.table("lrlr", rows)
		}
	}
}

// Moves writes the table of the best moves, and the remarks on it.
func (a Advice) Moves(p *Page) {
	rows := [][]string{{"Move", scoreName(a.Position.Card), "Loss"}}
	if !a.Aim.ForPoints() {
		rows = [][]string{{"Move", "Chance", "Loss", "Expected score"}}
	}
	for i, c := range a.Choices {
		if !a.All && i >= movesShown && c.Loss > 0 {
			break
		}
		row := a.moveRow(c)
		if i == 0 {
			row[0] = p.styled(good, row[0])
			row[2] = "best"
		} else if c.Loss == 0 {
			row[2] = "tied"
		}
		rows = append(rows, row)
	}
	p.table("lr", rows)
	if hidden := len(a.Choices) + 1 - len(rows); hidden > 0 {
		p.Note("  and %d more", hidden)
	}
	p.paragraph(a.Remarks())
}

func (a Advice) moveRow(c solver.Choice) []string {
	move := c.Move.String()
	if b, scores := c.Move.Box(); scores {
		score := a.Position.Score(b)
		if score.Bonus > 0 {
			move += fmt.Sprintf(" (%d + %d)", score.Points, score.Bonus)
		} else {
			move += fmt.Sprintf(" (%d)", score.Points)
		}
	}
	if a.Aim.ForPoints() {
		return []string{move, words.Points(c.Value), words.Small(c.Loss)}
	}
	return []string{move, words.Percent(c.Value), words.Percent(c.Loss), words.Points(c.Expected)}
}
