package record_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
)

func ExampleRead() {
	game, err := record.Read(strings.NewReader("22244 score full-house\n11346 hold 34 23445"))
	if err != nil {
		log.Fatal(err)
	}
	position, _ := game.Position()
	fmt.Println(position)
	// Output: 23445 at roll 2, card full-house=25
}

// A result is checked against the dice that were typed, and they stay in the record.
func ExampleGame_Fill() {
	game, err := record.Read(strings.NewReader("11346 hold 6 22666 hold 666"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Fill(engine.Score{Box: engine.Sixes, Points: 12}))
	if err := game.Fill(engine.Score{Box: engine.FullHouse, Points: 25}); err != nil {
		log.Fatal(err)
	}
	fmt.Print(game)
	// Output:
	// sixes=12: no roll with the held dice 666 gives that
	// format: 3
	// rules: official
	// 11346 hold 6 22666 hold 666 ? full-house=25
}
