package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/yahtzee/yahtzee/engine"
)

const (
	phone   = 360
	desktop = 1180
)

func atBothWidths(t *testing.T, test func(t *testing.T, width int64)) {
	for _, width := range []int64{phone, desktop} {
		t.Run(fmt.Sprint(width), func(t *testing.T) { test(t, width) })
	}
}

func TestWholeGameAgainstTheComputer(t *testing.T) {
	atBothWidths(t, func(t *testing.T, width int64) {
		const name = "<i>Red</i>"
		b := newBrowser(t, width, "")
		b.look("first-visit")
		b.click("#new")
		b.click("#add-computer")
		b.choose("seat-0", name)
		b.click("[name=avatar-0][aria-label=frog]")
		b.click("#quick")
		b.look("setup")
		b.moves(func() { b.click("#start") })
		for turn := 1; turn <= 13; turn++ {
			b.awaitText("#turn", fmt.Sprintf("Turn %d ", turn))
			b.awaitText("#status", name)
			b.moves(func() { b.click("#roll") })
			b.click("#die-4")
			b.moves(func() { b.click("#roll") })
			if b.eval(`document.querySelector(".box.pays") !== null`) == "true" {
				b.moves(func() { b.click(".box.pays") })
			} else {
				b.moves(func() { b.click(".box.offered") })
			}
		}
		b.awaitText("#roll", "See the review")
		game := must(engine.ReadGame(strings.NewReader(b.eval(savedRecord))))
		totals := [2]int{game.Cards()[0].State().Total, game.Cards()[1].State().Total}
		b.awaitText("#status", fmt.Sprintf("with %d.", max(totals[0], totals[1])))
		b.equal(`document.querySelector("#player-0:has(.frog)").textContent`, fmt.Sprint(name, " ", totals[0]))
		b.equal(`document.querySelector("#players i")`, "null")
		b.look("game-over")

		b.click("#roll")
		b.awaitText("#verdict", fmt.Sprintf("%s scored %d = 254.59 expected", name, totals[0]))
		b.equal(`document.querySelectorAll("#review-charts svg.chart").length`, "2")
		b.equal(`document.querySelectorAll("#review-view tr").length`, fmt.Sprint(1+len(game.Decisions(0))))
		b.look("review")
	})
}

const midgame = `seed: 7
player: You
player: Optimal=optimal
You: 23455 hold 2345 12345 score large-straight
Optimal: 12344 hold 44 24456 hold 44 24445 score fours
You: 23346 hold 33 33335 hold 3333 13333 score threes
Optimal: 22335 hold 33 12333 hold 333 23333 score threes
You: 11244 hold 44 33344 score full-house
Optimal: 23456 score large-straight
You: 33566 hold 66 11366 hold 66 35666 score sixes
Optimal: 12344 score small-straight
`

func TestCoachAndReloadMidTurn(t *testing.T) {
	atBothWidths(t, func(t *testing.T, width int64) {
		b := newBrowser(t, width, midgame)
		b.click("#coach-on")
		b.await(`document.querySelector("#chances svg")`)
		b.moves(func() { b.click("#roll") })
		b.awaitText("#advice", "You score in")
		for b.eval(`document.querySelector(".die.best:not(.held)") !== null`) == "true" {
			b.click(".die.best:not(.held)")
		}
		b.look("coach")
		const table = `[...document.querySelectorAll("#dice .die")].map((d) => d.ariaLabel + d.ariaPressed) + document.querySelector("#card").textContent`
		b.equal(`getComputedStyle(document.querySelector(".die.held")).backgroundColor`, "rgb(198, 47, 53)")
		b.equal(`getComputedStyle(document.querySelector(".die.held"), "::after").content`, `"HELD"`)
		before, record := b.eval(table), b.eval(savedRecord)
		b.do(chromedp.Reload())
		b.awaitText("#advice", "Best moves for points")
		b.equal(table, before)

		b.moves(func() { b.click("#roll") })
		b.moves(func() { b.click("#undo") })
		b.equal(savedRecord, record)
		b.click("#theme")
		b.awaitText("#advice", "You score in")
		b.look("dark")
	})
}

func TestCoachPlaysToWinInTheEndgame(t *testing.T) {
	record := "seed: 1\n"
	for box := range strings.FieldsSeq("1 2 3 4 5 6 3k 4k fh") {
		record += fmt.Sprintf("Red: 12346 score %s\nBlue: 55666 score %[1]s\n", box)
	}
	b := newBrowser(t, phone, record)
	b.click("#coach-on")
	b.moves(func() { b.click("#roll") })
	b.awaitText("#advice", "both players playing to win")
	b.awaitText("#message", "The chance of winning is")
}

func TestJokerByKeyboard(t *testing.T) {
	b := newBrowser(t, phone, "")
	file := filepath.Join(t.TempDir(), "joker.txt")
	if err := os.WriteFile(file, []byte("\xef\xbb\xbfseed: 1\r\n66666 SCORE Yahtzee\r\n44444\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	b.moves(func() { b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file})) })
	b.awaitText("#message", "must go in Fours")
	b.equal(`[...document.querySelectorAll(".box.offered")].map((box) => box.ariaLabel)`, "Fours: score 20 +100")
	b.look("joker")
	record := b.eval(savedRecord)
	b.click("#box-chance")
	b.equal(savedRecord, record)

	for b.eval("document.activeElement.id") != "box-fours" {
		b.do(chromedp.KeyEvent("\t"))
	}
	b.moves(func() { b.do(chromedp.KeyEvent("\r")) })
	b.awaitText(".grand", "170")
	b.equal("document.activeElement.id", "roll")
	b.moves(func() { b.do(chromedp.KeyEvent("r")) })
	b.do(chromedp.KeyEvent("25"))
	b.equal(`[...document.querySelectorAll(".die.held")].map((die) => die.id)`, "die-1,die-4")
}

func TestCompanion(t *testing.T) {
	atBothWidths(t, func(t *testing.T, width int64) {
		b := newBrowser(t, width, "")
		b.click("#to-companion")
		b.awaitText("#real-message", "Tap in the five dice")
		for _, face := range "61616" {
			b.click("#key-" + string(face))
		}
		b.awaitText("#real-message", "Hold 6 6 6 and roll 1 1 again. Expect a final score of 265.11.")
		for box, points := range map[string]string{"ones": "3", "yahtzee": "50", "chance": "22", "twos": "6"} {
			b.choose("entry-"+box, points)
			b.await(fmt.Sprintf(`JSON.parse(localStorage.yahtzee).companion.card.includes("%s=%s")`, box, points))
		}
		b.await(`document.querySelector("#real-chances svg")`)
		b.look("companion")
		b.click("#real-roll-3")
		b.awaitText("#real-message", "Score 25 in Full House.")
		b.click("#take-0")
		b.awaitText("#real-total", "Total 106")
		b.do(chromedp.Reload())
		b.awaitText("#real-total", "Total 106")
	})
}

func TestOtherRules(t *testing.T) {
	b := newBrowser(t, phone, "")
	b.click("#new")
	b.click("#add-person")
	b.choose("game", "yatzy")
	b.moves(func() { b.click("#start") })
	b.moves(func() { b.click("#roll") })
	b.equal(`document.querySelectorAll("#card .box.offered").length`, "15")
	b.look("yatzy")
}

func TestNewerSavedGameIsSetAside(t *testing.T) {
	b := newBrowser(t, phone, "")
	b.store(`{"format":2}`)
	b.do(chromedp.Reload())
	b.awaitText("#problem", "it has format 2")
	b.equal(`Object.values(localStorage).includes('{"format":2}')`, "true")
}
