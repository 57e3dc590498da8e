package engine_test

import (
	"fmt"
	"log"

	"github.com/yahtzee/yahtzee/engine"
)

func ExampleCard_Fill() {
	card, err := engine.ParseCard(engine.Rules{}, "fours=12,yahtzee=50")
	if err != nil {
		log.Fatal(err)
	}
	fours, _ := engine.ParseDice("44444")
	_, err = card.Fill(fours, engine.Ones)
	fmt.Println(err)
	card, _ = card.Fill(fours, engine.LargeStraight)
	fmt.Println(card, card.State().Total)
	// Output:
	// by the joker rule, 44444 must go in a lower box while one is open
	// fours=12,large-straight=40,yahtzee=50,yahtzee-bonus=100 202
}

func ExampleParseRules() {
	rules, err := engine.ParseRules("yatzy, rolls=4")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules, rules.Boxes().Len(), rules.Cup().NumRolls(), rules.Pays(engine.Pair))
	// Output: yatzy,rolls=4 15 252 the highest pair: its sum
}

func ExampleParseCard() {
	card, err := engine.ParseCard(engine.Rules{}, "aces=3, full house=25")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(card, card.State().Total, card.State().Open().Len())
	// Output: ones=3,full-house=25 28 11
}

func ExamplePosition_Moves() {
	card, _ := engine.ParseCard(engine.Rules{}, "open=sixes,upper=50,yahtzee=0")
	dice, _ := engine.ParseDice("66661")
	fmt.Println(engine.Position{Card: card, Dice: dice, Roll: 2}.Moves()[:3])
	// Output: [score sixes hold 6666 hold 1666]
}

func ExampleParseRulesOfThumb() {
	obey, err := engine.ParseRulesOfThumb("take fh")
	if err != nil {
		log.Fatal(err)
	}
	dice, _ := engine.ParseDice("11666")
	fmt.Println(obey.Moves(engine.Position{Dice: dice, Roll: 1}))
	// Output: [score full-house]
}
