package cardfile_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/cardfile"
)

func ExampleRead() {
	file := strings.NewReader("Sunday's game\nBox;Points\nAces;3\nTwos;\nFull House;25\nTotal;28\n")
	card, err := cardfile.Read(engine.Rules{}, file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(card)
	// Output: ones=3,full-house=25
}
