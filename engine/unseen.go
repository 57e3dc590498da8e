package engine

// This file has what a game at a real table needs: turns whose dice nobody noted, and cards that are put right.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/sheet"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// ParseScore reads the result of one turn in the notation of a card: "full-house=25", or
// "fours=20,yahtzee-bonus=100" for a turn that earns a bonus.
func ParseScore(text string) (Score, error) {
	var score Score
	var boxes, bonuses int
	for _, e := range sheet.List(text) {
		points, err := e.Points()
		if err != nil {
			return Score{}, err
		}
		if label.KindOf(e.Name) == label.YahtzeeBonus {
			score.Bonus = points
			bonuses++
			continue
		}
		score.Box, err = ParseBox(e.Name)
		if err != nil {
			return Score{}, err
		}
		score.Points = points
		boxes++
	}
	if boxes != 1 || bonuses > 1 {
		return Score{}, fmt.Errorf("%s: a turn fills one box, as in full-house=25 or fours=20,yahtzee-bonus=100", typed.Quote(text))
	}
	return score, nil
}

// notation returns the form that [ParseScore] reads.
func (s Score) notation() string {
	text := fmt.Sprintf("%s=%d", s.Box, s.Points)
	if s.Bonus != 0 {
		text += fmt.Sprintf(",yahtzee-bonus=%d", s.Bonus)
	}
	return text
}

// Scores returns every way in which some roll can end the turn: by box, those with a bonus last, and then by points.
func (g *Game) Scores() []Score {
	state := g.cards[g.seat].state
	var scores []Score
	for roll := range AllRolls() {
		for b := range state.Choices(roll).All() {
			score := state.Score(roll, b)
			if !slices.Contains(scores, score) {
				scores = append(scores, score)
			}
		}
	}
	slices.SortFunc(scores, func(a, b Score) int {
		return cmp.Or(cmp.Compare(a.Box, b.Box), a.Bonus-b.Bonus, a.Points-b.Points)
	})
	return scores
}

// Fill ends the turn with one of its [Game.Scores], when the dice are not known.
// It replaces whatever the turn has had so far.
func (g *Game) Fill(score Score) error {
	if g.Over() {
		return errOver
	}
	if err := g.checkScore(score); err != nil {
		return fmt.Errorf("%s: %w", score.notation(), err)
	}
	g.restartTurn()
	start := Position{Card: g.cards[g.seat]}
	g.take(step{Decision{start, ScoreIn(score.Box)}, g.seat, score})
	return nil
}

func (g *Game) checkScore(score Score) error {
	state := g.cards[g.seat].state
	title := state.Rules.Title(score.Box)
	scores := g.Scores()
	var possible []int
	for _, s := range scores {
		if s.Box == score.Box {
			possible = append(possible, s.Points)
		}
	}
	slices.Sort(possible)
	withBonus := Score{score.Box, score.Points, state.Rules.YahtzeeBonus()}
	switch {
	case slices.Contains(scores, score):
		return nil
	case !state.Rules.Boxes().Has(score.Box):
		return state.Rules.checkHas(score.Box)
	case state.Filled.Has(score.Box):
		return fmt.Errorf("%s is already filled", title)
	case len(possible) == 0:
		return fmt.Errorf("the boxes are filled from the top, and %s is next", state.Rules.Title(scores[0].Box))
	case !slices.Contains(possible, score.Points):
		return fmt.Errorf("in this turn %s can take %s", title, describe(slices.Compact(possible)))
	case slices.Contains(scores, withBonus):
		return fmt.Errorf("five alike earn a bonus on this card, so write %s", withBonus.notation())
	}
	return fmt.Errorf("%d in %s earns no Yahtzee bonus on this card", score.Points, title)
}

// Correct makes these the players' cards, as after a slip in keeping score or on joining a game midway.
// The game keeps as many of its latest turns as can lead to them, and starts from the rest of the cards.
func (g *Game) Correct(cards []Card) error {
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
	if corrected.seat == g.seat && corrected.cards[g.seat].state.Filled.Len() == g.cards[g.seat].state.Filled.Len() {
		corrected.repeatOpenTurn(g)
	}
	corrected.comments = g.comments
	*g = *corrected
	return nil
}

// restart returns a new game of the same players from these cards.
func (g *Game) restart(cards []Card) (*Game, error) {
	s := g.Setup()
	s.Card = NewCard(s.Card.Rules())
	s.Cards = cards
	return NewGame(s)
}

// turnsOn returns the steps of each finished turn whose box these cards have filled.
// Where they have other points in it, the turn is just that score.
func (g *Game) turnsOn(cards []Card) [][]step {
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
			turns = append(turns, []step{{seat: s.seat, score: Score{Box: s.score.Box, Points: points}}})
		}
		start = i + 1
	}
	return turns
}

// retrace returns the game that reaches these cards by these turns, or nil if the rules allow none.
func (g *Game) retrace(turns [][]step, cards []Card) *Game {
	starts := slices.Clone(cards)
	bySeat := make([][][]step, len(cards))
	for _, turn := range turns {
		last := turn[len(turn)-1]
		var ok bool
		starts[last.seat], ok = starts[last.seat].without(last.score)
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
		if _, err := ParseCard(start.Rules(), start.String()); err != nil {
			return nil
		}
	}
	return again
}

// without returns a full card as it was before a score. It is not ok if the card lacks the score's bonus.
func (c Card) without(score Score) (before Card, ok bool) {
	before = NewCard(c.Rules())
	for b := range c.state.Filled.All() {
		points, _ := c.Points(b)
		if b != score.Box {
			before.write(Score{Box: b, Points: points})
		}
	}
	bonus := c.YahtzeeBonus() - score.Bonus
	before.state.Total += bonus
	return before, bonus >= 0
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

func (g *Game) reach(p Position) error {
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
