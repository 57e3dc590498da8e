package web

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long a test waits for anything. It matters only when a test fails.
const patience = 2 * time.Minute

// findProgram returns the first of these on PATH. Without one the test is skipped, except in CI.
func findProgram(t testing.TB, names ...string) string {
	if testing.Short() {
		t.Skip("drives another program")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("the page's tests need one of %q", names)
	}
	t.Skipf("none of %q is on PATH", names)
	return ""
}

// A fault meddles with a request to the API, and reports whether it has dealt with it.
type fault func(w http.ResponseWriter, r *http.Request) (handled bool)

// A site is a server of the page whose network can go wrong.
type site struct {
	*httptest.Server
	URL   string // of the page
	fault atomic.Pointer[fault]
}

func newSite(t testing.TB) *site {
	s := &site{}
	s.setFault(nil)
	handler := shared.handler()
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f := *s.fault.Load()
		if f == nil || !strings.HasPrefix(r.URL.Path, "/api/") || !f(w, r) {
			handler.ServeHTTP(w, r)
		}
	}))
	s.URL = s.Server.URL
	t.Cleanup(s.Close)
	return s
}

func (s *site) setFault(f fault) { s.fault.Store(&f) }

// newHome returns where a browser finds the page: on our server or, if $STATIC_SITE names a folder that
// .ci/site has built, on a host of those files.
func newHome(t testing.TB) *site {
	if staticFolder == "" {
		return newSite(t)
	}
	return newHost(t, staticFolder)
}

// A page is what tests do in any browser, given a way to run a script and to click.
type page struct {
	t testing.TB
	// eval returns the value of an expression as text.
	eval    func(expression string) string
	clickAt func(x, y float64)
	last    string // what was last clicked
}

func (p *page) is(condition string) bool { return p.eval("Boolean("+condition+")") == "true" }

func (p *page) has(selector string) bool { return p.is(find(selector)) }

func find(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

func (p *page) await(condition string) {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for !p.is(condition) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s on this page:\n%s", condition, p.eval("document.body.innerText"))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (p *page) awaitText(selector, text string) {
	p.t.Helper()
	p.await(fmt.Sprintf("%s?.textContent.includes(%q)", find(selector), text))
}

// settle waits until every tap is answered.
func (p *page) settle() {
	p.t.Helper()
	p.await(find(`#main[aria-busy="false"]`))
}

// click clicks with the mouse, in the middle of an element, once nothing covers that.
func (p *page) click(selector string) {
	p.t.Helper()
	if selector == p.last {
		time.Sleep(450 * time.Millisecond) // or it would be a double tap
	}
	p.last = selector
	for range 10 {
		p.aimAndClick(selector)
		if p.eval("Boolean(window.aimedAt)") == "false" {
			return
		}
	}
	p.t.Fatalf("no click reaches %s", selector)
}

// A late answer can move an element between the aim and the click. Such a click is swallowed, and aimedAt stays set.
const swallowMisses = `window.onlyOnTarget ??= (event) => {
		if (!window.aimedAt) return;
		if (event.target.closest(aimedAt)) return (window.aimedAt = "");
		event.stopPropagation();
		event.preventDefault();
	}, addEventListener("click", onlyOnTarget, true), window.aimedAt = %q`

func (p *page) aimAndClick(selector string) {
	p.t.Helper()
	p.eval(fmt.Sprintf("("+swallowMisses+")", selector))
	p.await(fmt.Sprintf(`((e) => {
		if (!e || e.disabled) return false;
		const hit = () => {
			const r = e.getBoundingClientRect();
			window.aim = [r.x + r.width / 2, r.y + r.height / 2];
			return e.contains(document.elementFromPoint(...aim));
		};
		return hit() || (e.scrollIntoView({block: "center"}), hit());
	})(%s)`, find(selector)))
	var x, y float64
	must(fmt.Sscan(p.eval(`aim.join(" ")`), &x, &y))
	p.clickAt(x, y)
}

// tap clicks each element in turn, and waits for the page's answer to each.
func (p *page) tap(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.click(selector)
		p.settle()
	}
}

// keys taps faces into the Companion.
func (p *page) keys(faces string) {
	p.t.Helper()
	for _, face := range strings.ReplaceAll(faces, " ", "") {
		p.last = ""
		p.tap("#key-" + string(face))
	}
}

// choose sets the value of an input or a select, as a person would.
func (p *page) choose(id, value string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`((e) => {
		if (!e) return false;
		e.value = %[1]q;
		if (e.value !== %[1]q) return false;
		for (const name of ["input", "change"]) e.dispatchEvent(new Event(name));
		return true;
	})(document.getElementById(%q))`, value, id))
}

func (p *page) equal(expression, want string) {
	p.t.Helper()
	if got := p.eval(expression); got != want {
		p.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

// record returns the game that is saved for the table on show.
func (p *page) record() string {
	return p.eval(`((saved) => saved[saved.table].now.record)(JSON.parse(localStorage.yahtzee))`)
}

// inView checks that elements are wholly on the screen, and that nothing covers their middle.
func (p *page) inView(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.equal(fmt.Sprintf(`((all) => all.length === 0 ? "missing" : all.filter((e) => {
			const r = e.getBoundingClientRect();
			const seen = e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2));
			return !seen || r.top < 0 || r.left < 0 || r.bottom > innerHeight + 0.5 || r.right > innerWidth + 0.5;
		}).map((e) => e.id || e.className))([...document.querySelectorAll(%q)])`, selector), "")
	}
}

// A screen is a size to test at, with the browser's usual size of type.
type screen struct {
	name                string
	width, height, text int64
}

var (
	phone     = screen{"phone", 390, 720, 16}
	narrow    = screen{"narrow", 320, 640, 16}
	landscape = screen{"landscape", 740, 360, 16}
	largeText = screen{"large-text", 390, 720, 24}
	desktop   = screen{"desktop", 1180, 800, 16}
)

// A browser is a Chromium tab on a site of its own. Any error of a script fails the test.
type browser struct {
	page
	*site
	screen screen
	ctx    context.Context
}

// newBrowser opens the page, with a record as the saved game if that is not empty.
func newBrowser(t testing.TB, s screen, record string) *browser {
	b := blankBrowser(t, s, newHome(t))
	b.visit()
	if record != "" {
		b.restart(savedGame(record))
	}
	return b
}

// setFault skips a test of the way to the server where there is no server.
func (b *browser) setFault(f fault) {
	if staticFolder != "" {
		b.t.Skip("the static site asks no server")
	}
	b.site.setFault(f)
}

func blankBrowser(t testing.TB, s screen, home *site) *browser {
	chromium := findProgram(t, os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("blink-settings", fmt.Sprint("defaultFontSize=", s.text)),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience))
	b := &browser{site: home, screen: s}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	b.ctx, _ = chromedp.NewContext(allocator)
	b.page = page{t: t, eval: b.evaluate, clickAt: func(x, y float64) { b.do(chromedp.MouseClickXY(x, y)) }}
	if err := chromedp.Do(b.ctx, chromedp.EmulateViewport(s.width, s.height)); err != nil {
		t.Fatal(err)
	}
	b.watchConsole()
	return b
}

func (b *browser) watchConsole() {
	messages := chromedp.Console(b.ctx)
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		for m, err := range messages {
			if err != nil {
				return
			}
			refusedRequest := strings.HasPrefix(m.Text, "Failed to load ")
			if m.Type == chromedp.ConsoleException || m.Type == "error" && !refusedRequest {
				b.t.Errorf("in the console: %s", m.Text)
			}
		}
	}()
	b.t.Cleanup(func() {
		_ = chromedp.Cancel(b.ctx) // the allocator ends the browser in any case
		<-watched
	})
}

// savedGame is format 1 of the browser's storage, which every later release must open.
func savedGame(record string) string {
	return fmt.Sprintf(`{"format":1,"record":%s,"avatars":[],"faces":[],"held":[],"coach":false,"quick":true,"theme":"",`+
		`"companion":{"rules":"","card":"","dice":[],"roll":1}}`, must(json.Marshal(record)))
}

func (b *browser) visit() {
	b.do(chromedp.Navigate(b.URL))
	b.await(find("#card .box"))
}

// restart loads the page again with this text in its storage.
func (b *browser) restart(saved string) {
	b.do(chromedp.Navigate(b.Server.URL + "/icon.svg"))
	b.eval(fmt.Sprintf(`localStorage.setItem("yahtzee", %s)`, must(json.Marshal(saved))))
	b.visit()
	b.settle()
}

func (b *browser) reload() {
	b.do(chromedp.Reload())
	b.await(find("#card .box"))
	b.settle()
}

// view goes to one of the page's sections.
func (b *browser) view(name string) {
	b.click("#to-" + name)
	b.await(find(`#to-` + name + `[aria-current="page"]`))
	b.settle()
}

// open opens a file with this content.
func (b *browser) open(name, content string) {
	file := filepath.Join(b.t.TempDir(), name)
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
}

// download clicks a button, and returns the file that the page would save.
func (b *browser) download(selector string) []byte {
	b.eval(`URL.createObjectURL = (blob) => {
		const reader = new FileReader();
		reader.onload = () => (window.saved = reader.result.split(",")[1]);
		reader.readAsDataURL(blob);
		return "";
	}, HTMLAnchorElement.prototype.click = () => {}`)
	b.click(selector)
	b.await("window.saved")
	return must(base64.StdEncoding.DecodeString(b.eval("saved")))
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) evaluate(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return text
}

// look checks what holds for every view and, if $SCREENSHOTS names a folder, saves pictures there.
func (b *browser) look(name string) {
	b.t.Helper()
	b.equal("document.documentElement.scrollWidth <= document.documentElement.clientWidth", "true")
	b.equal(`[...document.querySelectorAll("input, select")].filter((e) => parseFloat(getComputedStyle(e).fontSize) < 16).map((e) => e.id)`, "")
	b.equal(`/−0\.0(?!\d)|NaN|undefined|\[object/.test(document.body.innerText)`, "false")
	dir := os.Getenv("SCREENSHOTS")
	if dir == "" {
		return
	}
	time.Sleep(500 * time.Millisecond) // for the dice to come to rest
	pictures := map[string][]byte{"": must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))}
	pictures["-whole"] = must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100)))
	for kind, picture := range pictures {
		if err := os.WriteFile(filepath.Join(dir, b.screen.name+"-"+name+kind+".png"), picture, 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}
