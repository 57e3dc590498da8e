package api

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver/review"
)

// A gradeView is all that the page needs of a finished game, so that it never has to send the record again.
type gradeView struct {
	Rules string `json:"rules"`
	// Players are the people who made a move that is known.
	Players []gradedPlayer `json:"players"`
}

type gradedPlayer struct {
	Name   string  `json:"name"`
	Errors float64 `json:"errors"`
	// Whole is whether the errors can stand beside those of other games.
	Whole  bool        `json:"whole"`
	Habits []habitView `json:"habits"`
	// Mistakes are the few costliest, to practise.
	Mistakes []gradedMistake `json:"mistakes"`
}

type habitView struct {
	Habit string  `json:"habit"`
	Count int     `json:"count"`
	Loss  float64 `json:"loss"`
}

type gradedMistake struct {
	drill
	Loss float64 `json:"loss"`
}

// A browser keeps a thousand grades and more, so each is small.
const mistakesKept = 3

func short(points float64) float64 { return math.Round(points*1e4) / 1e4 }

// fingerprint is a short name for a text. A cryptographic hash would only add to the site's download.
func fingerprint(text string) string {
	hash := fnv.New64a()
	fmt.Fprint(hash, text)
	return fmt.Sprintf("%016x", hash.Sum64())
}

// gameID names a game by who played what, whatever else its record says.
func gameID(g *record.Game) string {
	var text strings.Builder
	fmt.Fprintln(&text, g.Setup().Card.Rules())
	for seat, p := range g.Setup().Players {
		fmt.Fprintln(&text, p.Name, g.History(seat))
		for _, d := range g.Decisions(seat) {
			fmt.Fprintln(&text, d.Position.Dice, d.Move)
		}
	}
	return fingerprint(text.String())
}

func (a *API) grade(ctx context.Context, r gameRequest) (*gradeView, error) {
	game, err := a.read(ctx, r)
	if err != nil {
		return nil, err
	}
	if !game.Over() {
		return nil, errors.New("the game is not finished")
	}
	// A record does not say whether the coach was on.
	players, err := review.Coached(ctx, a.cache, game)
	if err != nil {
		return nil, err
	}
	view := &gradeView{Rules: game.Setup().Card.Rules().String(), Players: []gradedPlayer{}}
	for seat, p := range players {
		if game.Setup().Players[seat].Strategy == "" && len(p.Decisions) > 0 {
			view.Players = append(view.Players, newGradedPlayer(p, skill.ShowsSkill(game, seat, p)))
		}
	}
	return view, nil
}

func newGradedPlayer(p review.Player, whole bool) gradedPlayer {
	view := gradedPlayer{Name: words.Who(p.Name), Errors: short(p.Errors), Whole: whole, Habits: []habitView{}, Mistakes: []gradedMistake{}}
	mistakes := report.Mistakes(p)
	for _, h := range review.Habits(mistakes) {
		view.Habits = append(view.Habits, habitView{h.Description, h.Count, short(h.Loss)})
	}
	for _, d := range mistakes {
		if d.WinGain == 0 && d.Loss >= worthPractice && len(view.Mistakes) < mistakesKept {
			view.Mistakes = append(view.Mistakes, gradedMistake{newDrill(d.Position), short(d.Loss)})
		}
	}
	return view
}

type skillRequest struct {
	Rules string
	// Errors are those of each whole game, the earliest first.
	Errors []float64
	// Scale asks for the scale too, which is slow the first time.
	Scale bool
}

type skillView struct {
	Errors    *estimateView `json:"errors"`
	Trend     *estimateView `json:"trend"`
	Scale     []levelView   `json:"scale"`
	Sentences []string      `json:"sentences"`
}

type estimateView struct {
	Value  float64 `json:"value"`
	Margin float64 `json:"margin"`
}

type levelView struct {
	Strategy string  `json:"strategy"`
	Errors   float64 `json:"errors"`
}

// mostErrors is more than any game can lose.
const mostErrors = 1e6

func (a *API) skill(ctx context.Context, r skillRequest) (*skillView, error) {
	rules, err := engine.ParseRules(r.Rules)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(r.Errors, func(lost float64) bool { return lost < 0 || lost > mostErrors }) {
		return nil, errors.New("the errors of a game are the points that it lost, from 0 to a million")
	}
	var scale []skill.Level
	if r.Scale {
		scale, err = a.scale(ctx, rules)
		if err != nil {
			return nil, err
		}
	}
	shown := skill.New(r.Errors)
	view := &skillView{Errors: (*estimateView)(shown.Errors), Trend: (*estimateView)(shown.Trend), Scale: []levelView{}, Sentences: []string{}}
	for _, level := range scale {
		view.Scale = append(view.Scale, levelView{level.Strategy, level.Errors.Value})
	}
	if shown.Errors != nil {
		view.Sentences = report.SkillSentences(shown, rules, scale)
	}
	return view, nil
}

func (a *API) scale(ctx context.Context, rules engine.Rules) ([]skill.Level, error) {
	scale, err := a.scales.get(ctx, rules.String(), func() (*[]skill.Level, error) {
		scale, err := skill.NewScale(ctx, rules, a.chartOptions)
		return &scale, err
	})
	if err != nil {
		return nil, err
	}
	return *scale, nil
}
