// Package skill says how well somebody plays, from the reviews of several games, and finds positions to practise.
package skill

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/estimate"
	"github.com/yahtzee/yahtzee/solver/review"
)

// Seat identifies one player in one of several games. Both numbers count from 0.
type Seat struct{ Game, Player int }

// Grade summarizes one player's play in one game. It is small, so it can be stored instead of the whole review.
type Grade struct {
	Seat  Seat
	Name  string
	Rules engine.Rules
	// Errors are the points that the player's mistakes cost. Points given up for a better chance of winning do not count.
	Errors float64
	// Whole is whether the game ran from an empty card to its end with every move known. Only then can Errors be compared
	// with other games.
	Whole bool
	// Blind is whether none of the player's moves is known.
	Blind  bool
	Habits []review.Habit
}

// NewGrade grades the player in a seat of a reviewed game.
func NewGrade(g *record.Game, seat Seat, p review.Player) Grade {
	return Grade{
		Seat: seat, Name: p.Name, Rules: g.Setup().Card.Rules(), Errors: p.Cost,
		Whole: isComplete(g, seat.Player) && len(p.UnseenTurns) == 0 && p.FirstTurn == 0, Blind: len(p.Decisions) == 0, Habits: review.Habits(p.Decisions),
	}
}

// isComplete reports whether a player's game ran from an empty card to its end.
func isComplete(g *record.Game, player int) bool {
	return g.Over() && g.History(player)[0].State().Filled == 0
}

// Learner is one player under one set of rules. Errors and habits cannot be compared across different rules.
type Learner struct {
	// Name is spelled as in the player's first game.
	Name  string
	Rules engine.Rules
	Seats []Seat
	// Errors has the errors of each game that is [Grade.Whole].
	Errors []float64
	// Habits are summed over all games, the costliest first. Judged counts the games in which a move is known.
	Habits []review.Habit
	Judged int
}

// Group adds each grade to the learner with the same name and rules, and adds new learners as needed. The grades must be in
// the order of play. Names are compared without regard to case, and an empty name is the same as "You".
func Group(learners []Learner, grades []Grade) []Learner {
	type identity struct {
		name  string
		rules engine.Rules
	}
	identify := func(name string, rules engine.Rules) identity {
		// Go through upper case, since some letters have two lower-case forms, such as the Greek sigma.
		return identity{strings.ToLower(strings.ToUpper(cmp.Or(name, "You"))), rules}
	}
	learners = slices.Clone(learners)
	places := map[identity]int{}
	for place, l := range learners {
		places[identify(l.Name, l.Rules)] = place
	}
	for _, grade := range grades {
		who := identify(grade.Name, grade.Rules)
		if _, known := places[who]; !known {
			places[who] = len(learners)
			learners = append(learners, Learner{Name: grade.Name, Rules: grade.Rules})
		}
		learners[places[who]].add(grade)
	}
	return learners
}

func (l *Learner) add(grade Grade) {
	l.Seats = append(l.Seats, grade.Seat)
	l.Habits = review.AddHabits(l.Habits, grade.Habits)
	if grade.Whole {
		l.Errors = append(l.Errors, grade.Errors)
	}
	if !grade.Blind {
		l.Judged++
	}
}

// PerGame returns what one of the learner's habits costs in a game, on average.
func (l Learner) PerGame(h review.Habit) float64 { return h.Loss / float64(max(l.Judged, 1)) }

// Skill is how well somebody plays, by the points lost to errors.
type Skill struct {
	// Errors is the mean of the points lost in a game. It is nil with fewer than two games.
	Errors *estimate.Estimate
	// Trend is how that changes from one game to the next. It is nil with fewer than three games.
	Trend *estimate.Estimate
}

// New estimates a player's skill from the errors of each whole game, the earliest first.
func New(errors []float64) (s Skill) {
	if len(errors) >= 2 {
		s.Errors = new(estimate.Mean(errors))
	}
	if len(errors) >= 3 {
		s.Trend = new(estimate.Trend(errors))
	}
	return s
}

// Telling reports whether the confidence interval of Errors is worth showing. It must be based on enough games, and must not
// extend below zero, since errors are never negative.
func (s Skill) Telling() bool {
	return s.Errors != nil && s.Errors.Telling() && s.Errors.Margin <= s.Errors.Value
}
