package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

func ExampleAdvise() {
	dice, _ := engine.ParseDice("11666")
	position := engine.Position{Dice: dice, Roll: 1} // on a new official card
	choices, err := solver.Advise(context.Background(), position, solver.Goal{}, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %.2f\n", choices[0].Move, choices[0].Value)
	// Output: hold 666: 265.11
}

func ExampleTarget() {
	card, _ := engine.ParseCard(engine.Rules{}, "open=yahtzee,upper=63,lower=120")
	solution, err := solver.Solve(context.Background(), card, solver.Target(250), solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f\n", solution.Value())
	// Output: 0.0460
}

func ExampleWin() {
	card, _ := engine.ParseCard(engine.Rules{}, "open=ls+chance,upper=55,lower=100,yahtzee=0")
	opponent, _ := engine.ParseCard(engine.Rules{}, "open=sixes,upper=45,lower=125,yahtzee=0")
	solution, err := solver.Solve(context.Background(), card, solver.Win(opponent), solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f, exact: %t\n", solution.Value(), solution.Exact())
	// Output: 0.4378, exact: true
}

func ExampleDistribute() {
	card, _ := engine.ParseCard(engine.Rules{}, "open=chance,yahtzee=0")
	d, err := solver.Distribute(context.Background(), card, solver.Greedy(), solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("mean %.3f, 30 points %.4f\n", d.Mean, d.PMF[30])
	// Output: mean 23.333, 30 points 0.0041
}
