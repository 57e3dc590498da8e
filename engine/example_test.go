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
