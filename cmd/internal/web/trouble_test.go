package web

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// shaky delays every request, and fails every third: by turns with an error page and a broken connection.
func shaky(delay time.Duration) fault {
	var count atomic.Int64
	return func(w http.ResponseWriter, _ *http.Request) bool {
		time.Sleep(delay)
		switch count.Add(1) % 6 {
		case 2:
			http.Error(w, "<html>Bad gateway", http.StatusBadGateway)
			return true
		case 5:
			panic(http.ErrAbortHandler)
		}
		return false
	}
}

func down(w http.ResponseWriter, _ *http.Request) bool {
	http.Error(w, "<html>Bad gateway", http.StatusBadGateway)
	return true
}

// hang returns once the page has given a request up.
func hang(r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

// hurry clicks elements at once, so that none of the answers can have arrived.
func (p *page) hurry(ids ...string) {
	p.wait(1000)
	p.eval(`"` + strings.Join(ids, " ") + `".split(" ").forEach((id) => document.getElementById(id).click())`)
}

func TestCompanionOnAShakyNetwork(t *testing.T) {
	b := newBrowser(t, "")
	b.view("companion")
	b.setFault(shaky(20 * time.Millisecond))
	b.hurry("key-2", "key-2", "key-2", "key-4", "key-4", "box-full-house", "box-full-house", "key-1", "key-1", "key-6", "key-6", "key-6")
	b.keys("66612")
	b.awaitText("#message", "hold 6 6 6")
	b.recordEnds("22244 score full-house\n11666 hold 666 12666")
}

func TestComputerOnAShakyNetwork(t *testing.T) {
	const start = "seed: 7\nplayer: Red\nplayer: Blue=tips\n"
	b := newBrowser(t, "")
	play := func(f fault) string {
		b.restart(savedGame(start))
		b.setFault(f)
		for _, box := range []string{"box-chance", "box-ones"} {
			b.hurry("roll", "roll", "die-0", "roll", "roll", box, box)
			b.settle()
			b.awaitText("#status", "Red to play")
		}
		return b.record()
	}
	want := play(nil)
	got := play(shaky(10 * time.Millisecond))
	if got != want || strings.Count(got, "\nBlue:") != 2 || !strings.Contains(got, "Red: 33356 hold 3 ") {
		t.Errorf("the record is\n%swant\n%s", got, want)
	}
}

func TestServerThatIsDownOrHangs(t *testing.T) {
	b := newBrowser(t, "seed: 7\nplayer: Red\nplayer: Blue=tips\nRed: 33356")
	b.setFault(down)
	b.do(chromedp.Reload())
	b.awaitText("#problem", "The server does not answer")
	b.equal(find("#board")+".hidden", "true")
	b.setFault(nil)
	b.await(find("#card .box"))

	// The first of the computer's requests never ends.
	var requests atomic.Int64
	b.setFault(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/api/game" && requests.Add(1) == 2 {
			hang(r)
			return true
		}
		return false
	})
	b.eval(`window.every = setInterval, setInterval = (run) => every(run, 1500)`) // its patience
	b.click("#box-threes")
	b.awaitText("#status", "Blue")
	b.await(`getComputedStyle(document.querySelector("#busy")).visibility === "visible" && !document.querySelector("#busy").hidden`)
	b.awaitText("#turn", "Turn 2")
	b.equal(find("#alert")+".hidden", "true")
}

func TestProblemIsInViewWhenScrolled(t *testing.T) {
	b := newBrowser(t, "seed: 7\n11666")
	b.resize(narrow)
	b.eval("scrollTo(0, document.body.scrollHeight)")
	before := b.record()
	b.open("empty.txt", "")
	b.awaitText("#problem", "This is not a game record")
	b.equal("scrollY > 100", "true")
	b.inView("#alert")
	b.tap("#dismiss")
	b.equal(find("#alert")+".hidden", "true")
	if b.record() != before {
		t.Errorf("the game became\n%s", b.record())
	}
}

func TestFullStorage(t *testing.T) {
	b := newBrowser(t, "seed: 7")
	b.eval(`(() => {
		for (let size = 1 << 22, n = 0; size > 0; n++) {
			try { localStorage.setItem(n, "x".repeat(size)); } catch { size >>= 1; }
		}
	})()`)
	b.tap("#roll", "#box-chance")
	b.awaitText("#problem", "cannot save the game")
	b.tap("#dismiss", "#roll", "#box-ones")
	b.view("companion")
	b.view("play")
	b.awaitText("#turn", "Turn 3")
}

func TestReleasedSavedGame(t *testing.T) {
	b := newBrowser(t, "")
	b.restart(string(must(os.ReadFile("../../yahtzee/testdata/released/saved-game.json"))))
	b.awaitText("#total", "15")
	b.await(find("#take-0"))
	b.equal(`[...document.querySelectorAll(".die.held")].map((die) => die.id)`, "die-1,die-4")
	b.view("companion")
	b.awaitText("#total", "34")
}

func TestNewerSavedGameIsSetAside(t *testing.T) {
	b := newBrowser(t, "")
	b.restart(`{"format":3}`)
	b.awaitText("#problem", "it has format 3")
	b.equal(`Object.values(localStorage).includes('{"format":3}')`, "true")
}

func TestReleasedStorage(t *testing.T) {
	b := newBrowser(t, "")
	var storage map[string]string
	must(0, json.Unmarshal(must(os.ReadFile("../../yahtzee/testdata/released/browser-storage-2.json")), &storage))
	b.restartWith(storage)
	b.view("companion")
	b.awaitText("#message", "hold 6 6 6")
	b.view("learn")
	b.awaitText("#keeping", "1 finished game")
	b.awaitText("#skill", "one game")
	b.await(`JSON.parse(localStorage[` + storedGames + `[0]]).grade.version`)
	b.view("play")
	b.tap("#undo")
	b.awaitText("#turn", "Turn 13")
	b.equal(`Object.keys(localStorage).filter((key) => key.includes("set-aside"))`, "")
}

func TestTapsWhileTheServerIsDown(t *testing.T) {
	b := newBrowser(t, "seed: 7\n11666")
	b.setFault(down)
	b.click("#box-chance")
	b.awaitText("#problem", "Your game is safe")
	b.do(chromedp.Reload())
	b.setFault(nil)
	b.awaitText("#total", "20")

	b.tap("#new", "#add-person")
	b.setFault(down)
	b.click("#submit")
	b.awaitText("#problem", "does not answer")
	b.tap("#cancel")
	b.setFault(nil)
	b.tap("#roll")
	b.equal(find("#total b")+".textContent", "20")
}

func TestBackKeepsWhatWasEntered(t *testing.T) {
	b := newBrowser(t, "")
	b.view("companion")
	b.tap("#menu", "#correct")
	b.choose("entry-0-chance", "20")
	b.eval("history.back()")
	b.awaitText("#problem", "not saved yet")
	b.tap("#dismiss", "#new")
	b.choose("seat-0", "Red")
	b.eval("history.forward()")
	b.await(find(`#to-companion[aria-current="page"]`))
	b.tap("#menu", "#correct", "#submit")
	b.awaitText("#total", "20")
	b.view("play")
	b.tap("#new")
	b.equal(find("#seat-0")+".value", "Red")
}

func TestEarlierGameKeepsItsDice(t *testing.T) {
	b := newBrowser(t, "")
	b.view("companion")
	b.tap("#box-chance", "#points-20-0", "#new", "#submit")
	b.await("!" + find("dialog[open]"))
	b.view("play")
	b.tap("#menu", "#earlier", "#earlier-0")
	b.equal("location.hash", "#companion")
	b.awaitText("#total", "20")
	b.tap("#menu")
	b.equal(find("#earlier"), "null")
}

func TestTwoTabs(t *testing.T) {
	a := newBrowser(t, "seed: 7\n11666")
	b := a.otherTab()
	answer := make(chan struct{})
	a.setFault(func(http.ResponseWriter, *http.Request) bool {
		<-answer
		return false
	})
	b.click("#box-chance")
	a.tap("#die-0", "#coach-on")
	b.await(find(`#coach-on[aria-pressed="true"]`))
	close(answer)
	a.awaitText("#total", "20")
	a.awaitText("#message", "another tab")

	a.view("companion")
	b.view("companion")
	b.tap("#menu", "#correct")
	b.choose("entry-0-ones", "3")
	a.await(`JSON.parse(localStorage.yahtzee).companion.edits.length`)
	a.tap("#box-full-house", "#points-25-0")
	b.await(find("#entry-0-full-house") + `.value === "25"`)
	b.tap("#submit")
	a.awaitText("#total", "28")

	a.tap("#new", "#submit")
	b.awaitText("#problem", "Another tab has changed the game")
}
