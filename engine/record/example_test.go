package record_test

import (
	"fmt"
	"log"
	"strings"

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
