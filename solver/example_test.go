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

func ExampleObey() {
	rules, _ := engine.ParseRulesOfThumb("take full-house")
	solution, err := solver.Solve(context.Background(), engine.Card{}, solver.Obey(rules), solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", solution.Value())
	// Output: 253.13
}

func ExampleSolve() {
	card, _ := engine.ParseCard(engine.Rules{}, "open=chance,upper=55,lower=125,yahtzee=0")
	solution, err := solver.Solve(context.Background(), card, solver.Goal{}, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	dice, _ := engine.ParseDice("12456")
	choices, _ := solution.Advise(engine.Position{Card: card, Dice: dice, Roll: 2})
	fmt.Printf("%.2f before rolling, and %.2f after %s\n", solution.Value(), choices[0].Value, choices[0].Move)
	// Output: 203.33 before rolling, and 202.00 after hold 456
}

func ExampleCache() {
	var cache solver.Cache
	for _, text := range []string{"open=yahtzee+chance,upper=0,lower=0", "open=chance,upper=0,lower=50,yahtzee=50"} {
		card, _ := engine.ParseCard(engine.Rules{}, text)
		fmt.Println("solved already:", cache.Has(card, solver.Goal{}))
		if _, err := cache.Solve(context.Background(), card, solver.Goal{}); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// solved already: false
	// solved already: true
}

func ExampleNewWinner() {
	card, _ := engine.ParseCard(engine.Rules{}, "open=chance,upper=0,lower=0,yahtzee=0")
	opponent, _ := engine.ParseCard(engine.Rules{}, "total=28")
	winner, err := solver.NewWinner(context.Background(), card, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	dice, _ := engine.ParseDice("15566")
	move, _ := winner.TableMove(engine.Position{Card: card, Dice: dice, Roll: 1}, []engine.Card{opponent}, 0)
	fmt.Println(move)
	// Output: hold 566
}

func ExampleTabulate() {
	// This policy never rolls again, and fills the boxes from the top.
	inOrder := solver.Tabulate(func(p engine.Position) engine.Move {
		return p.Moves()[0]
	})
	card, _ := engine.ParseCard(engine.Rules{}, "open=sixes+chance,upper=0,lower=0,yahtzee=0")
	d, err := solver.Distribute(context.Background(), card, inOrder, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", d.Mean)
	// Output: 22.5
}

func ExampleOddsOf() {
	largeStraight, _ := engine.ParsePattern("12345/23456")
	dice, _ := engine.ParseDice("23455")
	odds, err := solver.OddsOf(largeStraight.Fits(engine.Rules{}.Cup()), engine.Position{Dice: dice, Roll: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f, holding %s\n", odds.Chance, odds.Hold)
	// Output: 0.333, holding 2345
}
