package web

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

const midgame = `seed: 7
player: You
player: Hard=optimal
You: 23455 hold 2345 12345 score large-straight
Hard: 12344 hold 44 24456 hold 44 24445 score fours
You: 23346 hold 33 33335 hold 3333 13333 score threes
Hard: 22335 hold 33 12333 hold 333 23333 score threes
You: 11244 hold 44 33344 score full-house
Hard: 23456 score large-straight
You: 33566 hold 66 11366 hold 66 35666 score sixes
Hard: 12344 score small-straight
`

// twoPlayers has Red and Blue fill these boxes with the same dice in each turn.
func twoPlayers(boxes string) string {
	record := "seed: 1\n"
	for box := range strings.FieldsSeq(boxes) {
		record += fmt.Sprintf("Red: 12346 score %s\nBlue: 55666 score %[1]s\n", box)
	}
	return record
}

const allBoxes = "1 2 3 4 5 6 3k 4k fh ss ls y c"

// lookEverywhere looks at a view on every screen. Some elements must be in view together where there is room.
func (b *browser) lookEverywhere(name string, needed ...string) {
	b.t.Helper()
	for _, s := range []screen{narrow, landscape, largeText, desktop, shortened, phone} {
		b.resize(s)
		b.eval("scrollTo(0, 0)")
		b.look(name + "-" + s.name)
		if s == phone || s == desktop || (s == shortened || s == landscape) && name != "crowd" {
			b.inView(needed...)
		}
	}
}

// Every view is laid out at every size. On a phone, all that a turn needs is in view together.
func TestLayouts(t *testing.T) {
	b := newBrowser(t, "")
	look := b.lookEverywhere
	turn := []string{"#dice .die", "#card .box", "#total", "#status", "#undo", "#message"}
	look("first-visit", turn...)

	b.restart(savedGame(midgame))
	b.tap("#coach-on", "#roll")
	b.await(find(".endings"))
	look("coach", turn...)
	b.tap("#why")
	b.await(find("#chances svg"))
	look("why", "#dice .die", "#take-0")
	b.tap("#follow", "#die-0", "#roll")
	b.await(find("#cost"))
	look("cost", turn...)
	b.tap("#menu")
	look("menu", "#download", "#sound", "#cancel")
	b.tap("#cancel")

	b.tap("#new", "#house-rules summary")
	b.await(find("#switch-rolls"))
	b.eval(find("#dialog") + ".scrollTo(0, 0)")
	look("setup", "#submit")
	b.tap("#cancel")
	b.view("review")
	b.await(find("#review-charts svg"))
	look("review")
	b.tap("details.whole summary")
	look("every-move")

	b.restart(savedGame(twoPlayers(allBoxes)))
	b.awaitText("#key-move", "Costliest")
	b.awaitText("#rarity", "the best play")
	look("game-over", "#final", "#see-review", "#status", ".player.winner", "#again", "#undo", "#card .box")

	b.view("companion")
	b.open("table.txt", "player: Red\nplayer: Blue\nplayer: Green\nRed: fh=25\nBlue: y=50\nGreen: 6=24\n")
	b.awaitText("#turn", "Turn 2")
	b.keys("23346")
	b.await(find("#follow"))
	look("companion", append(turn, "#keypad .die")...)
	b.tap("#follow", "#box-ones", "#box-chance")
	look("points", ".pick", "#cancel-pick")
	b.tap("#cancel-pick", "#menu", "#correct")
	look("cards", "#submit")
	b.tap("#cancel")

	b.open("late.txt", "Red: 12346 score 1\nBlue: 12346 score 1\n"+strings.TrimPrefix(twoPlayers("3k 4k fh ss y c 2 3"), "seed: 1\n")+"Red: 23456")
	b.awaitText("#advice", "Best moves to win")
	b.tap("#die-0", "#die-4")
	b.keys("135")
	look("entering", "#rest")
	b.tap("#rest")
	b.await(find("#cost") + "&&" + find("#follow"))
	look("to-win", append(turn, "#keypad .die")...)

	b.open("crowd.txt", "rules: yatzy,rolls=4\nplayer: "+strings.Join(strings.Fields("Aquamarine Red Blue Green Gold Pink Teal Grey"), "\nplayer: "))
	b.awaitText("#turn", "of 15")
	b.keys("2334")
	look("crowd", append(turn, "#keypad .die", ".player")...)
	b.open("list.txt", "milk\neggs")
	b.awaitText("#problem", "This is not a game record")
	look("problem", "#alert")
}

func TestNothingMovesTheButtons(t *testing.T) {
	b := newBrowser(t, "seed: 7\nplayer: Red\nplayer: Blue\nRed: y=50\nBlue: 3=9\nRed: 44444")
	b.resize(narrow)
	const places = `["#undo", "#box-chance"].map((id) => Math.round(document.querySelector(id).getBoundingClientRect().y + scrollY))`
	b.equal(find(".top")+".offsetHeight", "44") // one row
	before := b.eval(places)
	for _, tap := range []string{"#coach-on", "#box-chance", "#box-fours", "#roll", "#box-yahtzee", "#undo", "#coach-on"} {
		b.tap(tap)
		b.equal(places, before)
	}
}

func TestFocusIsAlwaysVisible(t *testing.T) {
	b := newBrowser(t, "seed: 7\n12345")
	b.resize(narrow)
	b.tap("#coach-on", "#die-0")
	const hiddenFocus = `((e, r = e.getBoundingClientRect()) => e !== document.body && (getComputedStyle(e).outlineStyle !== "solid" ||
		!e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2))) ? e.outerHTML : "")(document.activeElement)`
	for _, taps := range [][]string{nil, {"#new", "#house-rules summary"}} {
		b.tap(taps...)
		for range 24 {
			b.do(chromedp.KeyEvent("\t"))
			b.equal(hiddenFocus, "")
		}
	}
}

// Older browsers lack these, and drop the whole rule that has one.
func TestStylesSuitOlderPhones(t *testing.T) {
	sheets := must(fs.Glob(files, "page/*.css"))
	if len(sheets) == 0 {
		t.Fatal("there are no style sheets")
	}
	for _, name := range sheets {
		for _, newer := range []string{": light-dark(", "color-mix(", ":has(", "(width <", "(width >", "&"} {
			if strings.Contains(string(must(files.ReadFile(name))), newer) {
				t.Errorf("%s uses %s", name, newer)
			}
		}
	}
}
