package review_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver/review"
)

func ExampleGame() {
	game, err := record.Read(strings.NewReader("11666 score full-house"))
	if err != nil {
		log.Fatal(err)
	}
	players, err := review.Game(context.Background(), nil, game)
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range players[0].Mistakes() {
		fmt.Printf("turn %d: %s lost %.2f points against %s\n", d.Turn, d.Move, d.Loss, d.Best)
	}
	// Output: turn 1: score full-house lost 11.20 points against hold 666
}
