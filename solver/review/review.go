// Package review splits the result of a game into luck and errors.
//
// Before each roll a player has an expected final score. The roll moves it, which is luck. A move that
// is not the best lowers it, which is an error. So Final = Expected + Luck - Errors.
package review

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// EndgameBoxes is the number of open boxes from which play to win is told apart from play for points.
const EndgameBoxes = 6

// Player is one player's part in a game. All numbers are points.
type Player struct {
	Name string
	// Final is the final score or, in an unfinished game, the expected one from where the game stands.
	Final float64
	// Expected is the expected final score at the start, with the best play.
	Expected  float64
	Luck      float64
	Errors    float64
	Decisions []Decision
}

// Decision is one move and the roll before it.
type Decision struct {
	engine.Decision
	// Turn counts from 1 on an empty card.
	Turn int
	// Luck is what the roll did to the expected final score.
	Luck float64
	// Best is the best move for points, and Loss what the move that was made gave up against it.
	Best engine.Move
	Loss float64
	// Expected is the expected final score after the move.
	Expected float64
	// WinGain is how much the move raised the chance of winning against the best move for points.
	// It is 0 unless the move gave up points, did raise that chance, and was made in the endgame.
	WinGain float64
}

// Game reviews each player's moves.
func Game(ctx context.Context, cache *solver.Cache, g *engine.Game) ([]Player, error) {
	setup := g.Setup()
	solution, err := cache.Solve(ctx, setup.Card, solver.Goal{})
	if err != nil {
		return nil, err
	}
	expected, err := solution.Expected(setup.Card)
	if err != nil {
		return nil, err
	}
	players := make([]Player, len(setup.Players))
	for seat := range players {
		p := &players[seat]
		*p = Player{Name: setup.Players[seat].Name, Final: expected, Expected: expected}
		for _, made := range g.Decisions(seat) {
			choices, err := solution.Advise(made.Position)
			if err != nil {
				return nil, err
			}
			d := grade(made, choices, p.Final)
			if d.Loss > 0 && len(players) > 1 && made.Position.Card.State().Open().Len() <= EndgameBoxes {
				if d.WinGain, err = winGain(ctx, cache, d, opponentsAt(g, seat, d.Turn)); err != nil {
					return nil, err
				}
			}
			p.Decisions, p.Final, p.Errors = append(p.Decisions, d), d.Expected, p.Errors+d.Loss
		}
		if waiting, ok := g.Position(); ok && g.Seat() == seat {
			choices, err := solution.Advise(waiting)
			if err != nil {
				return nil, err
			}
			p.Final = choices[0].Value
		}
		p.Luck = p.Final - p.Expected + p.Errors
	}
	return players, nil
}

func choiceOf(choices []solver.Choice, m engine.Move) solver.Choice {
	return choices[slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == m })]
}

func grade(made engine.Decision, choices []solver.Choice, before float64) Decision {
	played := choiceOf(choices, made.Move)
	d := Decision{
		Decision: made, Turn: made.Position.Card.State().Filled.Len() + 1,
		Luck: choices[0].Value - before, Best: choices[0].Move, Loss: played.Loss, Expected: played.Value,
	}
	if d.Loss == 0 {
		d.Best = made.Move
	}
	return d
}

// opponentsAt returns the other players' cards as they stood during one player's turn.
func opponentsAt(g *engine.Game, seat, turn int) (cards []engine.Card) {
	for other, card := range g.Cards() {
		filled := turn - 1
		if other < seat {
			filled++
		}
		for _, d := range g.Decisions(other) {
			if d.Position.Card.State().Filled.Len() == filled {
				card = d.Position.Card
			}
		}
		if other != seat {
			cards = append(cards, card)
		}
	}
	return cards
}

func winGain(ctx context.Context, cache *solver.Cache, d Decision, opponents []engine.Card) (float64, error) {
	solution, err := cache.Solve(ctx, d.Position.Card, solver.Win(opponents...))
	if err != nil {
		return 0, err
	}
	choices, err := solution.Advise(d.Position)
	if err != nil {
		return 0, err
	}
	if gain := choiceOf(choices, d.Move).Value - choiceOf(choices, d.Best).Value; gain > solver.Tolerance {
		return gain, nil
	}
	return 0, nil
}
