package web

import (
	"strings"
	"testing"
)

func TestCompanionAtATable(t *testing.T) {
	b := newBrowser(t, "")
	b.view("companion")
	b.keys("23346 23444 14445")
	b.equal(find(`.segments [aria-pressed="true"]`)+".textContent", "3")
	b.awaitText("#message", "Roll 3: score 12 in Fours")

	// Two players join with two turns to go.
	b.tap("#new", "#add-person", "#midway")
	b.choose("seat-0", "Red")
	b.choose("seat-1", "Blue")
	b.tap("#submit")
	for entry := range strings.FieldsSeq("ones=3 twos=6 threes=9 fives=15 sixes=18 three-kind=20 four-kind=0 full-house=25 small-straight=30 large-straight=0 yahtzee=50") {
		box, points, _ := strings.Cut(entry, "=")
		b.choose("entry-0-"+box, points)
		b.choose("entry-1-"+box, points)
	}
	b.choose("entry-1-chance", "20")
	b.tap("#submit")
	b.awaitText("#problem", "Red plays before Blue")
	b.inView("#alert")
	b.choose("entry-1-chance", "")
	b.tap("#submit")
	b.awaitText("#turn", "Turn 12")

	b.keys("44412")
	b.awaitText("#advice", "Best moves to win")
	b.tap("#follow")
	b.keys("44")
	b.tap("#rest")
	b.tap("#box-fours", "#box-fours", "#points-12-0")
	b.reload()
	b.tap("#box-chance", "#points-20-0", "#box-chance", "#points-25-0")
	b.awaitText("#status", "Red wins with 351.")
	b.click("#see-review")
	b.awaitText(".equation", "Unseen")
	b.look("companion-review")
}

func TestCompanionReadsFiveDiceAsOneRoll(t *testing.T) {
	b := newBrowser(t, "")
	b.view("companion")
	b.keys("11666")
	b.tap("#roll-2")
	b.keys("66623")
	b.awaitText("#message", "Roll 2: hold 6 6 6")
	b.tap("#follow")
	b.awaitText("#message", "Roll 2: hold 6 6 6")
	b.keys("66645")
	b.awaitText("#message", "Roll 3: score")
	b.recordEnds("11666 hold 666 23666 hold 666 45666")
}

func TestCorrectedTurnStaysWhereItWas(t *testing.T) {
	b := newBrowser(t, "")
	b.view("companion")
	b.open("table.txt", "Red: 23456 score ls\nBlue: 11666 score fh\nRed: 44456 score chance\nBlue: 12346 score 1\n")
	b.awaitText("#turn", "Turn 3")
	b.tap("#menu", "#correct")
	b.choose("entry-0-chance", "")
	b.choose("entry-0-three-kind", "23")
	b.tap("#submit")
	b.recordEnds("Red: 23456 score large-straight\nBlue: 11666 score full-house\nRed: 44456 score three-kind\nBlue: 12346 score ones")
	b.view("review")
	b.tap("#reviewed-1")
	b.awaitText("#mistakes", "Turn 1, roll 1")
}
