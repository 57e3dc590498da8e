package record

// This file has what a game at a real table needs: turns whose dice nobody noted, and cards that are put right.

import (
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Fill ends the turn with one of its [engine.State.Scores], when the dice are not known.
// It replaces whatever the turn has had so far.
func (g *Game) Fill(score engine.Score) error {
	if g.Over() {
		return errOver
	}
	if err := g.cards[g.seat].State().CheckScore(score); err != nil {
		return fmt.Errorf("%s: %w", score.String(), err)
	}
	g.restartTurn()
	start := engine.Position{Card: g.cards[g.seat]}
	g.take(step{engine.Decision{Position: start, Move: engine.ScoreIn(score.Box)}, g.seat, score})
	return nil
}

// Correct makes these the players' cards, as after a slip in keeping score or on joining a game midway.
// The game keeps as many of its latest turns as can lead to them, and starts from the rest of the cards.
func (g *Game) Correct(cards []engine.Card) error {
	if len(cards) != g.seats() {
		return fmt.Errorf("%d cards do not go with %d players", len(cards), g.seats())
	}
	corrected, err := g.restart(cards)
	if err != nil {
		return err
	}
	turns := g.turnsOn(cards)
	for dropped := range turns {
		if longer := g.retrace(turns[dropped:], cards); longer != nil {
			corrected = longer
			break
		}
	}
	if corrected.seat == g.seat && corrected.cards[g.seat].State().Filled.Len() == g.cards[g.seat].State().Filled.Len() {
		corrected.repeatOpenTurn(g)
	}
	corrected.comments = g.comments
	*g = *corrected
	return nil
}

// restart returns a new game of the same players from these cards.
func (g *Game) restart(cards []engine.Card) (*Game, error) {
	s := g.Setup()
	s.Card = engine.NewCard(s.Card.Rules())
	s.Cards = cards
	return New(s)
}

// turnsOn returns the steps of each finished turn whose box these cards have filled.
// Where they have other points in it, the turn is just that score.
func (g *Game) turnsOn(cards []engine.Card) [][]step {
	var turns [][]step
	start := 0
	for i, s := range g.steps {
		if !s.endsTurn() {
			continue
		}
		points, filled := cards[s.seat].Points(s.score.Box)
		if filled && points == s.score.Points {
			turns = append(turns, g.steps[start:i+1])
		} else if filled {
			turns = append(turns, []step{{seat: s.seat, score: engine.Score{Box: s.score.Box, Points: points}}})
		}
		start = i + 1
	}
	return turns
}

// retrace returns the game that reaches these cards by these turns, or nil if the rules allow none.
func (g *Game) retrace(turns [][]step, cards []engine.Card) *Game {
	starts := slices.Clone(cards)
	bySeat := make([][][]step, len(cards))
	for _, turn := range turns {
		last := turn[len(turn)-1]
		var ok bool
		starts[last.seat], ok = without(starts[last.seat], last.score)
		if !ok {
			return nil
		}
		bySeat[last.seat] = append(bySeat[last.seat], turn)
	}
	again, err := g.restart(starts)
	if err != nil {
		return nil
	}
	for len(bySeat[again.seat]) > 0 {
		turn := bySeat[again.seat][0]
		bySeat[again.seat] = bySeat[again.seat][1:]
		if again.repeat(turn) != nil {
			return nil
		}
	}
	if !slices.Equal(again.Cards(), cards) {
		return nil
	}
	// The cards at the start must be ones that a record can hold.
	for _, start := range starts {
		if _, err := engine.ParseCard(start.Rules(), start.String()); err != nil {
			return nil
		}
	}
	return again
}

// repeat makes the steps of one turn.
func (g *Game) repeat(turn []step) error {
	for _, s := range turn {
		if !s.seen() {
			return g.Fill(s.score)
		}
		if err := g.reach(s.Position); err != nil {
			return err
		}
		if err := g.Play(s.Move); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) reach(p engine.Position) error {
	if g.roll == 0 {
		return g.JoinTurn(p.Dice, p.Roll)
	}
	return g.Roll(p.Dice)
}

// repeatOpenTurn takes over the rolls and holds of another game's unfinished turn, which any card allows.
func (g *Game) repeatOpenTurn(other *Game) {
	for _, s := range other.steps[other.turnStart():] {
		s.Position.Card = g.cards[g.seat]
		g.steps = append(g.steps, s)
	}
	g.dice = other.dice
	g.roll = other.roll
}

// without returns a full card as it was before a score. It is not ok if the card lacks the score's bonus.
func without(c engine.Card, score engine.Score) (before engine.Card, ok bool) {
	before = engine.NewCard(c.Rules())
	bonus := c.YahtzeeBonus() - score.Bonus
	for b := range (c.State().Filled &^ (1 << score.Box)).All() {
		points, _ := c.Points(b)
		before = before.With(engine.Score{Box: b, Points: points, Bonus: max(bonus, 0)})
		bonus = min(bonus, 0)
	}
	return before, bonus == 0
}
