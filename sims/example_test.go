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
	ctx := context.Background()
	optimal, err := solver.Optimal(ctx, engine.Card{}, solver.Goal{}, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := sims.Simulate(ctx, sims.Config{Games: 100_000, Seed: 1}, optimal)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f ± %.2f\n", result.Mean, result.StdErr)
	// Output: 254.40 ± 0.19
}
