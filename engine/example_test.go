package engine_test

import (
	"fmt"
	"log"
	"strings"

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

func ExampleReadGame() {
	game, err := engine.ReadGame(strings.NewReader("22244 score full-house\n11346 hold 34 23445"))
	if err != nil {
		log.Fatal(err)
	}
	position, _ := game.Position()
	fmt.Println(position)
	// Output: 23445 at roll 2, card full-house=25
}
