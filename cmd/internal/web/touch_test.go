package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

// doubleTap taps twice where one of some elements overlaps what then appears, whose place is given as a DOMRect.
func (p *page) doubleTap(selector, place string) {
	p.t.Helper()
	x, y := p.awaitPoint(fmt.Sprintf(`[...document.querySelectorAll(%q)].flatMap((e) => {
		const a = e.getBoundingClientRect(), b = %s;
		const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
		const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
		return right - left > 8 && bottom - top > 8 ? [[(left + right) / 2, (top + bottom) / 2]] : [];
	})[0]`, selector, place))
	for _, gap := range []int{1000, 150} {
		p.wait(gap)
		p.clickAt(x, y)
		p.settle()
	}
}

func placeOf(selector string) string { return find(selector) + ".getBoundingClientRect()" }

// tapTwiceAndQuickly checks that the second half of a double tap does nothing, and that quick taps all count.
func tapTwiceAndQuickly(p *page) {
	p.restart(savedGame(lastMove()))
	p.view("companion")
	p.tap("#box-chance")
	p.doubleTap(".pick", placeOf("#undo"))
	p.tap("#box-three-kind")
	p.doubleTap(".pick", placeOf("#key-3"))
	p.equal(`document.querySelectorAll(".box.filled").length + " " + document.querySelectorAll(".die.blank").length`, "2 5")

	// Two keys are tapped on either side of their common edge.
	var left, right, y float64
	must(fmt.Sscan(p.eval(fmt.Sprintf(`[%[1]s.right - 6, %[2]s.left + 6, %[1]s.y + 20].join(" ")`, placeOf("#key-5"), placeOf("#key-6"))), &left, &right, &y))
	p.wait(1000)
	for _, x := range []float64{left, left, right, right, right} {
		p.wait(100)
		p.clickAt(x, y)
	}
	p.awaitText("#announcer", "Roll 1: 5, 5, 6, 6, 6")

	// In the place of Start come the cards, and their Save.
	p.tap("#new", "#midway", "#house-rules summary")
	p.await(find("#switch-rolls"))
	p.doubleTap("#submit", placeOf("#submit"))
	p.await(find("dialog[open] .entries"))
	p.equal("document.activeElement.id", "dialog-title")
	p.tap("#cancel")

	p.view("play")
	p.doubleTap("#box-chance", placeOf("#box-chance"))
	p.await(find("#again"))
	p.doubleTap("#again", placeOf("#again"))
	p.equal(`document.querySelectorAll(".rolls-left .left").length`, "3")

	// In practice, the verdict's Next takes the place of Roll.
	p.view("learn")
	p.awaitText("#prospect", "Put right")
	p.tap("#start-practice")
	p.awaitText("#status", "From your games")
	p.doubleTap("#roll", placeOf("#roll"))
	p.equal("Boolean("+find("#next")+")", "true")
}

func TestTouch(t *testing.T) {
	b := newBrowser(t, "")
	b.do(chromedp.EmulateViewport(shortened.width, shortened.height, chromedp.EmulateTouch))
	b.clickAt = func(x, y float64) {
		b.eval(`window.clicked = false, addEventListener("touchend", () => setTimeout(() => (clicked = true)), { once: true })`)
		b.do(chromedp.TapXY(x, y))
		b.await("clicked")
	}
	tapTwiceAndQuickly(&b.page)
}

func TestEnterTwiceOnTheLastBox(t *testing.T) {
	b := newBrowser(t, lastMove())
	b.eval(find("#box-chance") + ".focus()")
	for _, gap := range []int{1000, 150} {
		b.wait(gap)
		b.pressEnter(false)
		b.settle()
	}
	b.equal("document.activeElement.id", "again")
}
