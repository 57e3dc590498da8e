package web

import (
	"encoding/json"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const lastRound = `player: Opp
player: Me
card: Opp: 1=3,2=6,3=9,4=12,5=15,6=18,3k=22,4k=20,fh=25,ss=30,ls=40,y=0
card: Me: 1=3,2=6,3=9,4=12,5=15,6=18,3k=22,4k=20,fh=25,ss=30,ls=40,y=0
Opp: ? ? 13345 score chance
`

// In thrownAway, scoring the first roll would have won for certain.
const thrownAway = lastRound + "Me: 33344 hold none 11223 hold none 12246 score chance\n"

func TestReviewJudgesTheWin(t *testing.T) {
	b := newBrowser(t, thrownAway)
	b.view("review")
	b.awaitText("#winner", "Opp wins with 251.")
	b.tap("#reviewed-1")
	b.awaitText("#mistakes", "cost 6.29% of a win")
	b.awaitText("#given-up", "Mistakes gave up 6.29% of a win")

	b.click("#review-win circle")
	b.awaitText("#picked-turn", "Me, turn 13")
	b.awaitText("#picked-turn", "The chance of winning is 100% after scoring Chance")
	b.lookEverywhere("review-win")
	b.eval(find("#pick-turn") + ".focus()")
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.awaitText("#picked-turn", "Opp, turn 13")
}

func TestTheWinningMoveCostsNothingInTheEndgame(t *testing.T) {
	b := newBrowser(t, lastRound+"Me: 33344\n")
	b.tap("#coach-on")
	b.awaitText("#message", "You are sure to win")
	b.tap("#roll")
	b.awaitText("#cost", "cost about 6% of a win. Better: score 17 in Chance.")
	b.tap("#undo", "#box-chance")
	b.awaitText("#key-move", "No mistakes!")
}

// The released page stored a grade that went by points.
func TestStoredGamesAreGradedAgain(t *testing.T) {
	b := newBrowser(t, "")
	const key = "yahtzee-finished-1"
	stored := object{"time": 1, "record": thrownAway, "grade": object{"rules": "official", "players": []object{
		{"name": "Me", "errors": 4.25, "whole": true, "habits": []object{}, "mistakes": []object{}},
	}}}
	b.restartWith(map[string]string{key: string(must(json.Marshal(stored)))})
	b.await(`localStorage["` + key + `"].includes("winLoss")`)
	b.equal(`JSON.parse(localStorage["`+key+`"]).record`, thrownAway)

	b.view("learn")
	b.eval(find("#learner") + `.value = "me=official", ` + find("#learner") + `.dispatchEvent(new Event("change"))`)
	b.awaitText("#prospect", "Put right 1 mistake")
	b.tap("#start-practice")
	b.awaitText("#message", "What is best to win?")
	b.lookEverywhere("practice-to-win", "#dice .die", "#card .box", "#roll")
	b.tap("#box-chance")
	b.awaitText("#status", "Right!")
}
