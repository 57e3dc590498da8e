package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/notation"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// Score is what a roll earns in a box.
type Score struct {
	Box    Box
	Points int
	Bonus  int // the Yahtzee bonus, on top of Points
	// Roll is the number of the roll that was scored. It is set only under rules with spare rolls. A score with a Roll of 0
	// leaves the number of spare rolls unchanged.
	Roll int
}

// ParseScore reads the result of one turn in the notation of a card: "full-house=25", or
// "fours=20,yahtzee-bonus=100" for a turn that earns a bonus. Under rules with spare rolls it also says which roll
// was scored, as in "full-house=25,roll=2".
func ParseScore(text string) (Score, error) { return parseScore(text, ParseBox) }

// ParseScore is like the function [ParseScore], but reads a box as [Rules.ParseBox] does.
func (r Rules) ParseScore(text string) (Score, error) { return parseScore(text, r.ParseBox) }

func parseScore(text string, parseBox func(string) (Box, error)) (Score, error) {
	var score Score
	var boxes, bonuses, rolls int
	for _, e := range notation.Split(text) {
		points, err := e.Points()
		if err != nil {
			return Score{}, err
		}
		if label.Of(e.Name) == label.YahtzeeBonus {
			score.Bonus = points
			bonuses++
			continue
		}
		if typed.Fold(e.Name) == "roll" {
			if score.Roll = points; points == 0 {
				return Score{}, e.Refuse("rolls are counted from 1")
			}
			rolls++
			continue
		}
		score.Box, err = parseBox(e.Name)
		if err != nil {
			return Score{}, err
		}
		score.Points = points
		boxes++
	}
	if boxes != 1 || bonuses > 1 || rolls > 1 {
		return Score{}, fmt.Errorf("%s: a turn fills one box, as in full-house=25 or fours=20,yahtzee-bonus=100", typed.Quote(text))
	}
	return score, nil
}

// String returns the form that [ParseScore] reads.
func (s Score) String() string {
	text := fmt.Sprintf("%s=%d", s.Box, s.Points)
	if s.Bonus != 0 {
		text += fmt.Sprintf(",yahtzee-bonus=%d", s.Bonus)
	}
	if s.Roll != 0 {
		text += fmt.Sprintf(",roll=%d", s.Roll)
	}
	return text
}

// Scores returns every score that some roll could earn in this turn. They are sorted by box, then by Yahtzee bonus, and then
// by points. Their Roll is 0.
func (s State) Scores() []Score { return s.ScoresAt(1, s.Rolls()) }

// ScoresAt is [State.Scores] for a turn that ends after one of the given rolls, counted from 1. For example, ScoresAt(1) has
// the scores of a first roll, with any first-roll bonus.
func (s State) ScoresAt(rolls ...int) (scores []Score) {
	for b := range s.Open().All() {
		scores = append(scores, s.scoresIn(b, rolls...)...)
	}
	return scores
}

// scoresIn is [State.ScoresAt] for one box. The list is empty if no roll may go in the box.
func (s State) scoresIn(b Box, rolls ...int) (scores []Score) {
	for dice := range s.Rules.Cup().Rolls() {
		if !s.Choices(dice).Has(b) {
			continue
		}
		for _, roll := range rolls {
			score := s.ScoreAt(roll, dice, b)
			score.Roll = 0
			if !slices.Contains(scores, score) {
				scores = append(scores, score)
			}
		}
	}
	slices.SortFunc(scores, func(a, b Score) int { return cmp.Or(a.Bonus-b.Bonus, a.Points-b.Points) })
	return scores
}

// CheckScore returns an error if no roll could earn this score in this turn.
func (s State) CheckScore(score Score) error {
	switch {
	case score.Roll == 0 && s.Rules.HasSpare():
		return fmt.Errorf("the spare rolls depend on which roll was scored, so add that, as in %s,roll=%d", score.String(), s.Rules.Rolls())
	case score.Roll == 0:
		return s.checkPoints(score, 1, s.Rolls())
	case !s.Rules.HasSpare():
		return fmt.Errorf("%s has no spare rolls, so leave out which roll was scored", s.Rules)
	}
	return cmp.Or(s.checkRoll(score.Roll), s.checkPoints(score, score.Roll))
}

// checkPoints refuses a score whose points and bonus no dice can earn after any of the given rolls.
func (s State) checkPoints(score Score, rolls ...int) error {
	score.Roll = 0
	title, scores := s.Rules.Title(score.Box), s.scoresIn(score.Box, rolls...)
	var possible []int
	for _, other := range scores {
		possible = append(possible, other.Points)
	}
	slices.Sort(possible)
	withBonus := Score{Box: score.Box, Points: score.Points, Bonus: s.Rules.YahtzeeBonus()}
	switch {
	case slices.Contains(scores, score):
		return nil
	case len(possible) == 0:
		return s.checkOpen(score.Box)
	case !slices.Contains(possible, score.Points):
		return fmt.Errorf("in this turn %s can take %s", title, describe(slices.Compact(possible)))
	case slices.Contains(scores, withBonus):
		return fmt.Errorf("%s alike earn a bonus on this card, so write %s", s.Rules.Cup(), withBonus.String())
	}
	return fmt.Errorf("%d in %s earns no Yahtzee bonus on this card", score.Points, title)
}
