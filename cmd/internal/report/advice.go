package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Advice is the answer to what to do in a position.
type Advice struct {
	Position engine.Position
	Solution *solver.Solution
	Choices  []solver.Choice
	// Explanations go with the first choices.
	Explanations []solver.Explanation
	// Later is the advice for the same dice after later rolls.
	Later []Advice
	// All is whether the text lists every move.
	All bool
}

const (
	movesShown     = 5
	movesExplained = 3
)

// Advise asks a solution about a position.
func Advise(s *solver.Solution, p engine.Position) (Advice, error) {
	choices, err := s.Advise(p)
	return Advice{Position: p, Solution: s, Choices: choices}, err
}

// Explain adds where the top moves lead.
func (a *Advice) Explain(ctx context.Context, o solver.Options) error {
	for _, c := range a.Choices[:min(movesExplained, len(a.Choices))] {
		e, err := a.Solution.Explain(ctx, a.Position, c.Move, o)
		if err != nil {
			return err
		}
		a.Explanations = append(a.Explanations, e)
	}
	return nil
}

// Headline says what to do, and what that is worth.
func (a Advice) Headline() string {
	// The first move may be only tied with the highest value, and a tiny chance is not yet none.
	highest := slices.MaxFunc(a.Choices, func(a, b solver.Choice) int { return cmp.Compare(a.Value, b.Value) }).Value
	return words.Capital(words.Action(a.Position, a.Choices[0].Move)) + ". " + worth(a.Position.Card, a.Solution.Goal(), highest)
}

// Remarks returns what there is to say about playing for a target or the win.
func (a Advice) Remarks() (remarks []string) {
	goal := a.Solution.Goal()
	best := a.Choices[0]
	if !forPoints(goal) {
		// The first of the best moves for points is the one with the best chance.
		most := slices.MaxFunc(a.Choices, func(a, b solver.Choice) int { return cmp.Compare(a.Expected, b.Expected) }).Expected
		usual := a.Choices[slices.IndexFunc(a.Choices, func(c solver.Choice) bool { return most-c.Expected <= solver.Tolerance })]
		if usual.Move == best.Move {
			remarks = append(remarks, "This is also the best move for points.")
		} else {
			remarks = append(remarks, fmt.Sprintf("Playing for points differs: you would %s. That is worth %s points more, but your chance of %s would fall from %s to %s.",
				words.Action(a.Position, usual.Move), words.Small(usual.Expected-best.Expected), aim(goal), words.Percent(best.Value), words.Percent(usual.Value)))
		}
	}
	if text := Assumption(a.Solution); text != "" {
		remarks = append(remarks, text)
	}
	return remarks
}

// Text writes the answer for people.
func (a Advice) Text(p *Page) {
	position, card := a.Position, a.Position.Card
	p.Lead("%s", a.Headline())
	standing := "Values are the points still to come."
	if card.HasTotal() {
		standing = "Total so far: " + totalSoFar(card) + "."
	}
	p.Line("Dice %s, after roll %d of %d. %s", words.Faces(position.Dice), position.Roll, card.Rules().Rolls(), standing)
	if joker := Joker(position); joker != "" {
		p.Line("%s", joker)
	}
	a.Moves(p)
	a.Reasons(p)
	for i, later := range a.Later {
		if i == 0 {
			p.Gap()
		}
		value := words.Points(later.Choices[0].Value)
		if !forPoints(a.Solution.Goal()) {
			value = words.Percent(later.Choices[0].Value)
		}
		p.Line("With these dice after roll %d: %s (%s).", later.Position.Roll, words.Action(later.Position, later.Choices[0].Move), value)
	}
	if b, scores := a.Choices[0].Move.Box(); scores {
		next, _ := card.Fill(position.Dice, b)
		p.Gap()
		switch {
		case !next.State().Done():
			p.Line("Next turn: --card %s", next)
		case next.HasTotal():
			p.Line("That ends the game on %d.", next.State().Total)
		default:
			p.Line("That ends the game.")
		}
	}
}

// Reasons writes where the explained moves lead.
func (a Advice) Reasons(p *Page) {
	for i := range a.Explanations {
		reasons := a.Why(i)
		if len(reasons) == 0 {
			continue
		}
		p.Gap()
		p.Lead("If you %s:", words.Action(a.Position, a.Choices[i].Move))
		for _, reason := range reasons {
			p.Line("  %s", reason)
		}
	}
}

// Moves writes the table of the best moves, and the remarks on it.
func (a Advice) Moves(p *Page) {
	rows := [][]string{{"Move", scoreName(a.Position.Card), "Loss"}}
	if !forPoints(a.Solution.Goal()) {
		rows = [][]string{{"Move", "Chance", "Loss", "Expected score"}}
	}
	for i, c := range a.Choices {
		if !a.All && i >= movesShown && c.Loss > 0 {
			break
		}
		move := c.Move.String()
		if b, scores := c.Move.Box(); scores {
			score := a.Position.Card.State().Score(a.Position.Dice, b)
			move += strings.TrimSuffix(fmt.Sprintf(" (%d + %d", score.Points, score.Bonus), " + 0") + ")"
		}
		row := []string{move, words.Points(c.Value), words.Small(c.Loss)}
		if !forPoints(a.Solution.Goal()) {
			row = []string{move, words.Percent(c.Value), words.Percent(c.Loss), words.Points(c.Expected)}
		}
		if i == 0 {
			row[0] = p.styled(good, move)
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
	for i, remark := range a.Remarks() {
		if i == 0 {
			p.Gap()
		}
		p.Line("%s", remark)
	}
}
