package sims_test

import (
	"context"
	"fmt"
	"log"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// hasty never rolls again, and takes the box that pays most.
type hasty struct{}

func (hasty) Move(p engine.Position, _ uint64) (engine.Move, error) {
	state, best := p.Card.State(), engine.Score{Points: -1}
	for box := range state.Choices(p.Dice).All() {
		if score := state.Score(p.Dice, box); score.Points > best.Points {
			best = score
		}
	}
	return engine.ScoreIn(best.Box), nil
}

func ExampleCompare() {
	standings, err := sims.Compare(context.Background(), sims.Config{Games: 10_000, Seed: 1}, solver.Greedy(), hasty{})
	if err != nil {
		log.Fatal(err)
	}
	s := standings[1]
	fmt.Printf("%.1f points, %.1f against greedy, %.1f given up\n", s.Mean, s.Diff, s.Loss)
	// Output: 111.0 points, -106.5 against greedy, 143.7 given up
}

func ExampleSimulate() {
	optimal := sims.Best(solver.Goal{})
	result, err := sims.Simulate(context.Background(), sims.Config{Games: 100_000, Seed: 1}, optimal)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f ± %.2f\n", result.Mean, result.StdErr)
	// Output: 254.40 ± 0.19
}

// chaser plays like hasty, but rolls all five dice again while it is behind.
type chaser struct{ hasty }

func (c chaser) TableMove(p engine.Position, opponents []engine.Card, game uint64) (engine.Move, error) {
	if p.Roll < p.Card.Rules().Rolls() && p.Dice.Sum() < 20 && p.Card.State().Total < opponents[0].State().Total {
		return engine.Hold(engine.Dice{}), nil
	}
	return c.Move(p, game)
}

func ExampleMatch() {
	card, _ := engine.ParseCard(engine.Rules{}, "open=sixes+three-kind+chance,upper=45,lower=120,yahtzee=0")
	standings, err := sims.Match(context.Background(), sims.Config{Card: card, Games: 10_000, Seed: 1}, chaser{}, hasty{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("chaser wins %.0f%% of games\n", 100*standings[0].Adjusted)
	// Output: chaser wins 59% of games
}
