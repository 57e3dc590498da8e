package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A browser is a Chromium tab on a server of its own. Any error in its console fails the test.
type browser struct {
	t   *testing.T
	ctx context.Context
	url string
}

func findChromium(t *testing.T) string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("the page's tests need Chromium")
	}
	t.Skip("no Chromium on PATH or in $CHROMIUM, so the page is not tested")
	return ""
}

// newBrowser opens the page at a width, with a record as the saved game if that is not empty.
func newBrowser(t *testing.T, width int64, record string) *browser {
	if testing.Short() {
		t.Skip("drives a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute))
	site := httptest.NewServer(shared.handler())
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	b := &browser{t, ctx, site.URL}
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(width, 760)); err != nil {
		t.Fatal(err)
	}
	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Type == "error" || m.Type == chromedp.ConsoleException {
				t.Errorf("in the console: %s", m.Text)
			}
		}
	}()
	t.Cleanup(func() {
		stopBrowser()
		stopAllocator()
		<-watched
		site.Close()
	})
	b.do(chromedp.Navigate(site.URL))
	b.await(`document.querySelector("#card .box")`)
	if record != "" {
		b.store(savedGame(record))
		b.do(chromedp.Reload())
		b.await(`document.querySelector("#card .box")`)
	}
	return b
}

// savedGame is format 1 of the browser's storage, which every later release must open.
func savedGame(record string) string {
	return fmt.Sprintf(`{"format":1,"record":%s,"avatars":["owl"],"faces":[],"held":[],"coach":false,"quick":true,"theme":"",`+
		`"companion":{"rules":"","card":"","dice":[],"roll":1}}`, must(json.Marshal(record)))
}

func (b *browser) store(text string) {
	b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`localStorage.setItem("yahtzee", %s)`, must(json.Marshal(text)))))
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 2*time.Minute)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// eval returns the value of an expression as text.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return text
}

func (b *browser) await(condition string) {
	b.t.Helper()
	for start := time.Now(); b.eval("Boolean("+condition+")") != "true"; time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			b.t.Fatalf("gave up waiting for %s on this page:\n%s", condition, b.eval("document.body.innerText"))
		}
	}
}

func (b *browser) awaitText(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

// click clicks with the mouse, in the middle of an element.
func (b *browser) click(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
	var x, y float64
	middle := b.eval(fmt.Sprintf(`((e) => { e.scrollIntoView({block: "nearest"}); const r = e.getBoundingClientRect();
		return (r.x + r.width / 2) + " " + (r.y + r.height / 2); })(document.querySelector(%q))`, selector))
	must(fmt.Sscan(middle, &x, &y))
	b.do(chromedp.MouseClickXY(x, y))
}

// choose sets the value of an input or a select, as a person would.
func (b *browser) choose(id, value string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`((e) => { e.value = %q; for (const name of ["input", "change"]) e.dispatchEvent(new Event(name)); })(document.getElementById(%q))`, value, id))
}

const savedRecord = `JSON.parse(localStorage.yahtzee).record`

// moves does something that changes the game, and waits for that.
func (b *browser) moves(action func()) {
	b.t.Helper()
	before := must(json.Marshal(b.eval(savedRecord)))
	action()
	b.await(fmt.Sprintf("%s !== %s", savedRecord, before))
}

func (b *browser) equal(expression, want string) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

// look checks that the page fits its width and, if $SCREENSHOTS names a folder, saves a picture there.
func (b *browser) look(name string) {
	b.t.Helper()
	b.equal("document.documentElement.scrollWidth <= document.documentElement.clientWidth", "true")
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		time.Sleep(500 * time.Millisecond) // for the dice to come to rest
		picture := must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100)))
		if err := os.WriteFile(filepath.Join(dir, name+"-"+b.eval("innerWidth")+".png"), picture, 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}
