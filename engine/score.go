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
}

// ParseScore reads the result of one turn in the notation of a card: "full-house=25", or
// "fours=20,yahtzee-bonus=100" for a turn that earns a bonus.
func ParseScore(text string) (Score, error) {
	var score Score
	var boxes, bonuses int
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

// String returns the form that [ParseScore] reads.
func (s Score) String() string {
	text := fmt.Sprintf("%s=%d", s.Box, s.Points)
	if s.Bonus != 0 {
		text += fmt.Sprintf(",yahtzee-bonus=%d", s.Bonus)
	}
	return text
}

// Scores returns every way in which some roll can end the turn: by box, those with a bonus last, and then by points.
func (s State) Scores() []Score {
	var scores []Score
	for roll := range s.Rules.Cup().Rolls() {
		for b := range s.Choices(roll).All() {
			scores = append(scores, s.Score(roll, b))
		}
	}
	slices.SortFunc(scores, func(a, b Score) int {
		return cmp.Or(cmp.Compare(a.Box, b.Box), a.Bonus-b.Bonus, a.Points-b.Points)
	})
	return slices.Compact(scores)
}

// CheckScore reports why no roll can end the turn with a score, if so.
func (s State) CheckScore(score Score) error {
	title := s.Rules.Title(score.Box)
	scores := s.Scores()
	var possible []int
	for _, other := range scores {
		if other.Box == score.Box {
			possible = append(possible, other.Points)
		}
	}
	slices.Sort(possible)
	withBonus := Score{score.Box, score.Points, s.Rules.YahtzeeBonus()}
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
