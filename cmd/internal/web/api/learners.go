package api

import (
	"context"
	"errors"
	"math"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver/review"
)

// A gradeView is all that the page needs of a finished game, so that it never has to send the record again.
// Browsers store it, so its keys must stay readable.
type gradeView struct {
	// Version tells the page whether a stored grade is out of date.
	Version int          `json:"version"`
	Rules   engine.Rules `json:"rules"`
	// Players are the people who made a move that is known.
	Players []gradedPlayer `json:"players"`
}

// gradeVersion goes up whenever the verdicts on a game change. saved.js has the same number.
const gradeVersion = 2

type gradedPlayer struct {
	Name   string      `json:"name"`
	Errors float64     `json:"errors"`
	Whole  bool        `json:"whole"`
	Habits []habitView `json:"habits"`
	// Mistakes are the few costliest, to practise.
	Mistakes []gradedMistake `json:"mistakes"`
}

type habitView struct {
	Habit string  `json:"habit"`
	Count int     `json:"count"`
	Loss  float64 `json:"loss"`
	// Worst is the costliest case, and Example says it in words. A stored grade may have neither.
	Worst   worstView `json:"worst,omitzero"`
	Example string    `json:"example,omitempty"`
}

type worstView struct {
	Dice engine.Dice `json:"dice"`
	Roll int         `json:"roll"`
	Move engine.Move `json:"move"`
	Best engine.Move `json:"best"`
	Loss float64     `json:"loss"`
}

type gradedMistake struct {
	drill
	Loss    float64 `json:"loss"`
	WinLoss float64 `json:"winLoss,omitempty"`
}

// A browser keeps a thousand grades and more, so each is small.
const mistakesKept = 3

func short(points float64) float64 { return math.Round(points*1e4) / 1e4 }

func (a *API) grade(ctx context.Context, r gameRequest) (*gradeView, error) {
	game, err := a.read(ctx, r)
	if err != nil {
		return nil, err
	}
	if !game.Over() {
		return nil, errors.New("the game is not finished")
	}
	players, err := review.Game(ctx, a.cache, game)
	if err != nil {
		return nil, err
	}
	view := &gradeView{Version: gradeVersion, Rules: game.Setup().Card.Rules(), Players: []gradedPlayer{}}
	for seat, p := range players {
		grade := skill.NewGrade(game, skill.Seat{Player: seat}, p)
		if game.Setup().Players[seat].Strategy != "" || grade.Blind {
			continue
		}
		mistakes := skill.ToPractise(p)
		view.Players = append(view.Players, gradedPlayer{
			Name: words.Who(p.Name), Errors: short(grade.Errors), Whole: grade.Whole,
			Habits: each(grade.Habits, func(h review.Habit) habitView { return newHabitView(view.Rules, h) }),
			Mistakes: each(mistakes[:min(mistakesKept, len(mistakes))], func(d review.Decision) gradedMistake {
				return gradedMistake{newDrill(d.Position, d.Opponents), short(d.Cost.Points), short(d.Cost.Chance)}
			}),
		})
	}
	return view, nil
}

func newHabitView(rules engine.Rules, h review.Habit) habitView {
	d := h.Worst
	return habitView{h.Description, h.Count, short(h.Loss), worstView{d.Position.Dice, d.Position.Roll, d.Move, d.Better, short(d.Cost.Points)}, coach.Example(rules, h)}
}

func (h habitView) habit() review.Habit {
	made := engine.Decision{Position: engine.Position{Dice: h.Worst.Dice, Roll: h.Worst.Roll}, Move: h.Worst.Move}
	verdict := review.Verdict{Better: h.Worst.Best, Cost: review.Cost{Points: h.Worst.Loss}}
	return review.Habit{Description: h.Habit, Count: h.Count, Loss: h.Loss, Worst: review.Decision{Decision: made, Verdict: verdict}}
}

// A learnersRequest has stored grades, the earliest first. If they do not all fit in one request, each
// further one has the Earlier answer, and numbers its games from First.
type learnersRequest struct {
	Grades  []gradeView
	First   int
	Earlier []learnerView
}

type learnerView struct {
	Name  string       `json:"name"`
	Rules engine.Rules `json:"rules"`
	// Games has the index of each of the learner's games, and that of the player in its grade.
	Games  [][2]int    `json:"games"`
	Errors []float64   `json:"errors"`
	Habits []habitView `json:"habits"`
}

func (a *API) learners(_ context.Context, r learnersRequest) ([]learnerView, error) {
	earlier := each(r.Earlier, func(l learnerView) skill.Learner {
		seats := each(l.Games, func(seat [2]int) skill.Seat { return skill.Seat{Game: seat[0], Player: seat[1]} })
		return skill.Learner{Name: l.Name, Rules: l.Rules, Seats: seats, Errors: l.Errors, Habits: each(l.Habits, habitView.habit)}
	})
	var grades []skill.Grade
	for game, g := range r.Grades {
		for player, p := range g.Players {
			if err := p.check(); err != nil {
				return nil, err
			}
			seat := skill.Seat{Game: r.First + game, Player: player}
			grades = append(grades, skill.Grade{Seat: seat, Name: p.Name, Rules: g.Rules, Errors: p.Errors, Whole: p.Whole, Habits: each(p.Habits, habitView.habit)})
		}
	}
	return each(skill.Group(earlier, grades), func(l skill.Learner) learnerView {
		return learnerView{
			Name: words.Who(l.Name), Rules: l.Rules, Errors: append([]float64{}, l.Errors...),
			Games:  each(l.Seats, func(seat skill.Seat) [2]int { return [2]int{seat.Game, seat.Player} }),
			Habits: each(l.Habits, func(h review.Habit) habitView { return newHabitView(l.Rules, h) }),
		}
	}), nil
}

func (p gradedPlayer) check() error {
	return checkErrors(append(each(p.Habits, func(h habitView) float64 { return h.Loss }), p.Errors))
}
