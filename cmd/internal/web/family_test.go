package web

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yahtzee/yahtzee/solver"
)

// lateMaxi is a game of Maxi Yatzy for two, with three boxes open on each card.
func lateMaxi(switches, spare string) string {
	card := "1=3,2=8,3=12,4=16,5=20,pair=12,two-pairs=22,three-pairs=24,3k=18,4k=20,five-kind=0,ss=15,ls=20,full-straight=21,fh=28,tower=0,chance=27" + spare
	return fmt.Sprintf("rules: maxi-yatzy%s\nseed: 7\nplayer: Red\nplayer: Blue\ncard: Red: %s\ncard: Blue: %[2]s\n", switches, card)
}

func TestSixDiceAndTwentyBoxesFitAPhone(t *testing.T) {
	b := newBrowser(t, lateMaxi(",saved-rolls=on", ",spare=12")+"Red: 555662")
	turn := []string{"#dice .die", "#card .box", "#total", "#undo", "#message"}
	b.equal(`document.querySelectorAll("#dice .die").length + " " + document.querySelectorAll(".box").length`, "6 20")
	b.tap("#coach-on", "#follow")
	b.awaitText("#advice", "spare rolls")
	b.lookEverywhere("maxi", turn...)
	b.resize(narrow)
	b.equal(find("#controls")+".offsetHeight", "44") // one row
	b.resize(phone)
	b.tap("#roll")
	b.awaitText("#announcer", "Roll 2")

	b.view("companion")
	b.open("table.txt", strings.Replace(lateMaxi(",saved-rolls=on", ",spare=12"), "seed: 7", "dice: real", 1))
	b.awaitText("#turn", "Turn 18 of 20")
	b.keys("66655")
	b.awaitText("#message", "1 more")
	b.keys("5")
	b.awaitText("#message", "Roll 1: ")
	b.lookEverywhere("maxi-companion", append(turn, "#keypad .die")...)
	b.tap("#box-castle", "#box-sixes", "#points-18-0")
	b.lookEverywhere("maxi-rolls", ".pick")
}

func TestSavedRolls(t *testing.T) {
	b := newBrowser(t, "")
	b.tap("#new", "#house-rules summary")
	b.choose("game", "yatzy")
	b.choose("switch-saved-rolls", "on")
	b.awaitText("#game-remark", "are saved")
	b.eval(find("#game") + ".scrollIntoView()")
	b.look("house-rules")
	b.tap("#submit")
	b.awaitText("#card", "Saved rolls 0")
	b.tap("#roll", "#box-chance")
	b.awaitText("#card", "Saved rolls 2")
	b.tap("#roll", "#roll", "#roll")
	b.awaitText("#roll", "Spare Roll+2")
	b.tap("#roll")
	b.awaitText("#roll", "Spare Roll+1")
	b.tap("#roll")
	b.awaitText("#message", "No roll is left")
	b.tap("#box-ones")
	b.awaitText("#card", "Saved rolls 0")
}

func TestSpareRollsAtARealTable(t *testing.T) {
	b := newBrowser(t, "")
	b.view("companion")
	b.tap("#coach-on")
	b.open("table.txt", "rules: official,bonus-rolls=2\n")
	b.awaitText("#card", "Bonus rolls 2")
	b.tap("#box-full-house", "#points-25-0", "#rolls-4")
	b.recordEnds("full-house=25,roll=4")
	b.awaitText("#card", "Bonus rolls 1")

	b.hurry("roll-up", "roll-up", "roll-up", "roll-up")
	b.awaitText("#roll-on-show", "Roll 4 of 4")
	b.keys("23456")
	b.tap("#box-large-straight")
	b.awaitText("#roll-on-show", "Roll 1 of 3")

	b.tap("#menu", "#correct")
	b.choose("entry-0-spare", "1")
	b.tap("#submit")
	b.awaitText("#card", "Bonus rolls 1")
}

func TestFirstRollPoints(t *testing.T) {
	b := newBrowser(t, "rules: generala\nseed: 7\n22233")
	b.equal(find("#box-full-house")+".ariaLabel", "Full: score 35")
	b.restart(savedGame("rules: generala\nseed: 7\n22234 hold 2223 22233"))
	b.equal(find("#box-full-house")+".ariaLabel", "Full: score 30")
	b.tap("#new")
	b.awaitText("#game-remark", "Generala")
}

func TestAdviceComesOnceTheGameFits(t *testing.T) {
	t.Parallel()
	b := blankBrowser(t, siteOf(t, newServer(Options{Solver: solver.Options{MaxMemory: 16 << 20}})))
	const start = "rules: yatzy,saved-rolls=on\nplayer: Red\nplayer: Blue=optimal\n"
	b.restart(savedGame(start))
	b.tap("#coach-on", "#roll")
	b.awaitText("#message", "advice comes from turn")
	b.look("too-large")
	var from int
	must(fmt.Sscan(b.eval(find("#message")+`.textContent.match(/\d+/)`), &from))

	b.restart(savedGame(start + twoPlayers(strings.Join(strings.Fields(allBoxes)[:from-2], " "))))
	b.tap("#coach-on", "#roll")
	b.awaitText("#message", "advice comes from turn")
	b.tap("#box-chance")
	b.awaitText("#turn", fmt.Sprintf("Turn %d ", from))
	b.awaitText("#message", "by rule of thumb")
	b.tap("#roll")
	b.await(find("#take-0"))
	b.tap(".box.offered")
	b.view("review")
	b.awaitText("#mistakes", "in 1 move.")
	b.awaitText("#caveats", fmt.Sprintf("The review starts at turn %d,", from))
	b.look("too-large-review")
}

func TestPlayGoesOnDuringALongSolve(t *testing.T) {
	b := newBrowser(t, "rules: maxi-yatzy\nseed: 7\n")
	var polls atomic.Int64
	b.setFault(func(w http.ResponseWriter, r *http.Request) bool {
		switch r.URL.Path {
		case "/api/game":
			return false
		case "/api/progress":
			fmt.Fprintf(w, `{"done":%g}`, 0.5-1/float64(10+polls.Add(1)))
		default:
			hang(r)
		}
		return true
	})
	b.tap("#coach-on", "#roll")
	b.await(find("#message progress") + "?.value > 0.4")
	b.look("solving")
	b.tap("#die-5", "#roll", "#box-chance")
	b.awaitText("#turn", "Turn 2 of 20")
	b.view("review")
	b.await(find("#review progress") + "?.value > 0.4")
}
