package web

import (
	"context"
	"encoding/base64"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	tab "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is how long a test waits for anything. On a busy machine, the site can take minutes over a review.
const patience = 5 * time.Minute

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

func newSite(t testing.TB) *site { return siteOf(t, shared) }

func siteOf(t testing.TB, server *server) *site {
	s := startSite(server)
	t.Cleanup(s.Close)
	return s
}

func startSite(server *server) *site {
	s := &site{}
	s.setFault(nil)
	handler := server.handler()
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/api/") {
			handler.ServeHTTP(cacheable{w}, r)
		} else if f := *s.fault.Load(); f == nil || !f(w, r) {
			handler.ServeHTTP(w, r)
		}
	}))
	s.URL = s.Server.URL
	return s
}

// cacheable lets a browser keep the page's files, so that it does not fetch and compile them at every visit.
type cacheable struct{ http.ResponseWriter }

func (w cacheable) WriteHeader(status int) {
	w.Header().Set("Cache-Control", "max-age=3600")
	w.ResponseWriter.WriteHeader(status)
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

// A screen is a size to test at, with the browser's usual size of type.
type screen struct {
	name                string
	width, height, text int64
}

var (
	phone     = screen{"phone", 390, 844, 16}
	shortened = screen{"shortened", 390, 720, 16} // the phone, less the browser's own bars
	narrow    = screen{"narrow", 320, 568, 16}
	landscape = screen{"landscape", 740, 360, 16}
	largeText = screen{"large-text", 390, 720, 24}
	desktop   = screen{"desktop", 1180, 800, 16}
)

// chromium is launched by the first test that needs it, and serves them all.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

// onStaticSite matches the tests that can go differently where the solver runs in the browser.
const onStaticSite = "TestStatic|WholeGame|TestCoach$|Endgame|TestLearnAndPractice|TestHouseRules$|WebKit/game"

func TestMain(m *testing.M) {
	flag.Parse()
	if run := flag.Lookup("test.run").Value; staticFolder != "" && run.String() == "" {
		must(0, run.Set(onStaticSite))
	}
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func sharedChromium(t testing.TB) context.Context {
	program := findProgram(t, os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
	chromium.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.DisableGPU,
			// Each window would otherwise draw toolbars and start processes that no test needs.
			chromedp.Flag("kiosk", true),
			chromedp.Flag("disable-features", "Translate,SpareRendererForSitePerProcess,BackForwardCache,RenderDocument,"+
				"InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience))
		allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
		chromium.ctx, _ = chromedp.NewContext(allocator)
		chromium.stop = func() {
			_ = chromedp.Cancel(chromium.ctx) // the allocator ends the browser in any case
			stop()
		}
		chromium.err = chromedp.Do(chromium.ctx)
	})
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	return chromium.ctx
}

// A browser is a Chromium tab with a site and storage of its own. Any error of a script fails the test.
type browser struct {
	page
	*site
	ctx context.Context
}

// newBrowser opens the page on a phone, with a record as the saved game if that is not empty.
// The test then runs in parallel with others.
func newBrowser(t *testing.T, record string) *browser {
	t.Parallel()
	var b *browser
	if staticFolder == "" {
		b = borrowBrowser(t)
	} else {
		b = blankBrowser(t, newHost(t, staticFolder))
	}
	if record == "" {
		b.restartWith(nil)
	} else {
		b.restart(savedGame(record))
	}
	return b
}

// A window is a tab with storage and a site of its own. To open one costs more than most tests do.
type window struct {
	ctx  context.Context
	site *site
}

// idle has the windows of tests that have passed.
var idle = make(chan window, 256)

// borrowBrowser returns a browser with a site on the shared server, and passes it on when the test has ended.
func borrowBrowser(t *testing.T) *browser {
	var w window
	select {
	case w = <-idle:
	default:
		w = window{openTab(sharedChromium(t), t, chromedp.WithNewBrowserContext()), startSite(shared)}
	}
	t.Cleanup(func() {
		if t.Failed() {
			_ = chromedp.Cancel(w.ctx) // the tab ends with the browser in any case
			return
		}
		w.site.setFault(nil)
		idle <- w
	})
	b := driveTab(w.ctx, t, w.site)
	t.Cleanup(b.leave)
	return b
}

// setFault skips a test of the way to the server where there is no server.
func (b *browser) setFault(f fault) {
	if staticFolder != "" {
		b.t.Skip("the static site asks no server")
	}
	b.site.setFault(f)
}

func blankBrowser(t testing.TB, home *site) *browser {
	return newTab(sharedChromium(t), t, home, chromedp.WithNewBrowserContext())
}

// otherTab opens the page a second time, with the same storage.
func (b *browser) otherTab() *browser {
	other := newTab(b.ctx, b.t, b.site)
	other.visit()
	return other
}

// newTab opens a tab that lasts as long as the test.
func newTab(parent context.Context, t testing.TB, home *site, options ...chromedp.ContextOption) *browser {
	ctx := openTab(parent, t, options...)
	t.Cleanup(func() { _ = chromedp.Cancel(ctx) }) // the tab ends with the browser in any case
	return driveTab(ctx, t, home)
}

func openTab(parent context.Context, t testing.TB, options ...chromedp.ContextOption) context.Context {
	ctx, _ := chromedp.NewContext(parent, options...)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	// Chromium would otherwise report every request, style sheet and change of the document.
	must(chromedp.Call(ctx, network.Disable, cdp.Empty{}))
	must(chromedp.Call(ctx, css.Disable, cdp.Empty{}))
	must(chromedp.Call(ctx, dom.Disable, cdp.Empty{}))
	if _, benchmark := t.(*testing.B); screenshots == "" && !benchmark {
		must(chromedp.Call(ctx, tab.AddScriptToEvaluateOnNewDocument, tab.AddScriptToEvaluateOnNewDocumentParams{Source: paintNothing}))
	}
	return ctx
}

// driveTab hands a tab to a test, as a phone.
func driveTab(ctx context.Context, t testing.TB, home *site) *browser {
	b := &browser{site: home, ctx: ctx}
	b.page = page{t: t, address: home.URL, eval: b.evaluate}
	b.goTo = func(address string) { b.do(chromedp.Navigate(address)) }
	b.clickAt = func(x, y float64) { b.do(chromedp.MouseClickXY(x, y)) }
	b.resize(phone)
	b.prefer("prefers-reduced-motion", "reduce")
	b.watchConsole()
	return b
}

func (b *browser) resize(s screen) {
	must(chromedp.Call(b.ctx, tab.SetFontSizes, tab.SetFontSizesParams{FontSizes: &tab.FontSizes{Standard: s.text}}))
	b.do(chromedp.EmulateViewport(s.width, s.height)) // This comes last, since only it sends the page an event.
}

// prefer sets one of the system's preferences, and clears the others.
func (b *browser) prefer(name, value string) {
	features := []*emulation.MediaFeature{{Name: name, Value: value}}
	must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}))
}

func (b *browser) watchConsole() {
	ctx, stop := context.WithCancel(b.ctx)
	messages := chromedp.Console(ctx)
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
		stop()
		<-watched
	})
}

func (b *browser) reload() {
	b.do(chromedp.Reload())
	b.await(find("#card .box"))
	b.settle()
}

// open opens a file with this content.
func (b *browser) open(name, content string) {
	file := filepath.Join(b.t.TempDir(), name)
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		b.t.Fatal(err)
	}
	input := must(chromedp.Call(b.ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: find("#file")})).Result
	must(chromedp.Call(b.ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{file}, ObjectID: input.ObjectID}))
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
	b.checkView(name)
	if screenshots == "" {
		return
	}
	for _, scheme := range []string{"dark", "light"} {
		b.prefer("prefers-color-scheme", scheme)
		b.await(fmt.Sprintf("document.documentElement.dataset.theme === %q", scheme))
		picture := must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))
		must(0, os.WriteFile(filepath.Join(screenshots, name+"-"+scheme+".png"), picture, 0o600))
	}
	b.prefer("prefers-reduced-motion", "reduce")
}
