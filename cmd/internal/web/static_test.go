package web

import (
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	tab "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// staticFolder is a site that .ci/site has built. With one, the browser tests run against it.
var staticFolder = os.Getenv("STATIC_SITE")

const subPath = "/some games/yahtzee/"

// newHost serves a folder under a sub-path, as any web server would. A fault meddles with every request.
func newHost(t testing.TB, folder string) *site {
	if folder == "" {
		t.Skip("needs $STATIC_SITE, a folder that .ci/site has built")
	}
	s := &site{}
	s.setFault(nil)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f := *s.fault.Load()
		switch {
		case f != nil && f(w, r):
		case strings.HasPrefix(r.URL.Path, subPath):
			serveFolder(folder)(w, r)
		default:
			fmt.Fprint(w, "Another page of this host")
		}
	}))
	s.URL = s.Server.URL + subPath
	t.Cleanup(s.Close)
	return s
}

func serveFolder(folder string) fault {
	return func(w http.ResponseWriter, r *http.Request) bool {
		r.Header.Del("If-Modified-Since") // two versions in a test may be of the same second
		http.StripPrefix(subPath, http.FileServer(http.Dir(folder))).ServeHTTP(w, r)
		return true
	}
}

func newStaticBrowser(t *testing.T) *browser {
	t.Parallel()
	return blankBrowser(t, newHost(t, staticFolder))
}

// result returns the value of a promise as text.
func (b *browser) result(promise string) string {
	b.t.Helper()
	b.eval(`delete window.promised, (` + promise + `).then(String, (e) => "failed: " + e).then((text) => (window.promised = text))`)
	b.await(`"promised" in window`)
	return b.eval("promised")
}

// runFirst has every page begin with a script, until stop is called.
func (b *browser) runFirst(script string) (stop func()) {
	added := must(chromedp.Call(b.ctx, tab.AddScriptToEvaluateOnNewDocument, tab.AddScriptToEvaluateOnNewDocumentParams{Source: script}))
	return func() {
		must(chromedp.Call(b.ctx, tab.RemoveScriptToEvaluateOnNewDocument, tab.RemoveScriptToEvaluateOnNewDocumentParams(added)))
	}
}

const noServiceWorker = "delete Navigator.prototype.serviceWorker"

// versionIn returns the name of the folder that has a site's scripts.
func versionIn(folder string) string {
	return filepath.Base(must(filepath.Glob(filepath.Join(folder, "v-*")))[0])
}

// offerAsk gives scripts ask(route, request), which goes the way of the page's own questions,
// and Latest, with which they can be dropped.
func (b *browser) offerAsk() {
	b.result(`import("./` + versionIn(staticFolder) + `/page/api.js").then(({ Latest }) => Object.assign(window, { Latest,
		ask: (route, request, latest = new Latest()) => new Promise((answer) =>
			latest.ask(route, request, answer, { refusal: (error) => answer({ error }) })),
	}))`)
}

func TestStaticSiteWorksOffline(t *testing.T) {
	b := newStaticBrowser(t)
	b.runFirst(`navigator.storage.persist = () => (window.askedToPersist = true)`)
	// This host serves nothing for a folder, and at first it lacks an icon.
	var complete atomic.Bool
	b.site.setFault(func(w http.ResponseWriter, r *http.Request) bool {
		switch {
		case r.URL.Path == subPath, !complete.Load() && strings.HasSuffix(r.URL.Path, "icon-180.png"):
			http.NotFound(w, r)
		case r.URL.Path == subPath+"index.html":
			must(w.Write(must(os.ReadFile(filepath.Join(staticFolder, "index.html")))))
		default:
			return false
		}
		return true
	})
	b.address += "index.html"
	b.visit()
	b.tap("#roll", "#box-chance")
	b.awaitText("#offline", "Not ready")
	complete.Store(true)
	b.awaitText("#offline", "Ready for use offline")
	b.equal("askedToPersist", "true")
	b.CloseClientConnections()
	b.Close()
	must(chromedp.Call(b.ctx, network.ClearBrowserCache, cdp.Empty{}))

	b.do(chromedp.Navigate(b.URL + "index.html?from=home#play"))
	b.awaitText("#turn", "Turn 2")
	b.open("game.txt", lateMaxi("", "")+"Red: 123456 score castle\n")
	b.awaitText("#turn", "Turn 18")
	b.tap("#coach-on", "#roll")
	b.awaitText("#advice", "Best moves to win")
	b.tap("#why")
	b.await(find("#chances svg"))
	b.view("review")
	b.await(find("#review-charts svg"))
	b.equal(find("h1 img")+".naturalWidth > 0", "true")
}

func TestStaticSiteCanBeInstalled(t *testing.T) {
	b := newStaticBrowser(t)
	b.visit()
	for _, problem := range must(chromedp.Call(b.ctx, tab.GetInstallabilityErrors, cdp.Empty{})).InstallabilityErrors {
		if problem.ErrorID != "in-incognito" { // which every test's storage is
			t.Errorf("the browser objects: %+v", problem)
		}
	}
	file := must(os.Open(filepath.Join(staticFolder, b.eval(find("[rel=apple-touch-icon]")+`.getAttribute("href")`))))
	defer file.Close()
	icon := must(png.Decode(file))
	if pip, corner := fmt.Sprint(icon.At(90, 90)), fmt.Sprint(icon.At(179, 179)); pip != "{255 255 255 255}" || corner != "{198 47 53 255}" {
		t.Errorf("the icon has %s in the middle and %s in a corner", pip, corner)
	}
}

// nextVersion copies the site as if it were built from other sources.
func nextVersion(t *testing.T) (folder, version string) {
	folder, version = t.TempDir(), "v-next"
	must(0, os.CopyFS(folder, os.DirFS(staticFolder)))
	old := versionIn(folder)
	must(0, os.Rename(filepath.Join(folder, old), filepath.Join(folder, version)))
	for _, name := range []string{"index.html", "offline.js"} {
		file := filepath.Join(folder, name)
		must(0, os.WriteFile(file, []byte(strings.ReplaceAll(string(must(os.ReadFile(file))), old, version)), 0o600))
	}
	return folder, version
}

func TestStaticSiteIsReplacedWhole(t *testing.T) {
	b := newStaticBrowser(t)
	b.visit()
	b.tap("#roll", "#box-chance")
	b.await("navigator.serviceWorker.controller")
	record := b.record()
	const update = `navigator.serviceWorker.getRegistration().then((r) => r.update()).then((r) => new Promise((done) => {
		const worker = r.installing ?? r.waiting ?? r.active;
		worker.onstatechange = () => ["redundant", "activated"].includes(worker.state) && done(worker.state);
		worker.onstatechange();
	}))`
	const versions = `[...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/v-\w+/) ?? []))]`

	// While the new version is only partly uploaded, the old one stays.
	folder, version := nextVersion(t)
	solver := filepath.Join(folder, version, "site", "solver.bin")
	whole := must(os.ReadFile(solver))
	must(0, os.WriteFile(solver, whole[:len(whole)/2], 0o600))
	b.site.setFault(serveFolder(folder))
	b.result(update)
	b.reload()
	b.equal(versions, versionIn(staticFolder))

	must(0, os.WriteFile(solver, whole, 0o600))
	for try := 0; try < 3 && b.result(update) != "activated"; try++ {
		t.Log("that was still the try that the reload began")
	}
	b.tap("#roll", "#undo")
	b.site.setFault(down)
	// A page of the old version that is still loading gets its files.
	if got := b.result(`fetch("` + versionIn(staticFolder) + `/site/kernel.bin").then(({ status }) => status)`); got != "200" {
		t.Errorf("a file of the old version gives %s", got)
	}
	b.reload()
	b.equal(versions, version)
	b.await(fmt.Sprintf(`(caches.keys().then((names) => (window.kept = names)), window.kept?.length === 1 && kept[0].endsWith(%q))`, version))
	if b.record() != record {
		t.Errorf("the game became\n%s", b.record())
	}
}

func TestStaticSiteInABrowserThatLacksSomething(t *testing.T) {
	b := newStaticBrowser(t)
	for _, lack := range []string{
		"delete window.WebAssembly", "WebAssembly.validate = () => false", "delete window.DecompressionStream",
		"delete window.Worker", "window.Worker = class {}",
	} {
		stop := b.runFirst(lack)
		b.do(chromedp.Navigate(b.URL))
		b.awaitText("#notice", "This browser cannot run the game")
		b.inView("#notice")
		stop()
	}
	b.look("old-browser")

	// Without a service worker, as on a host without https, only use offline is lost.
	b.runFirst(noServiceWorker)
	b.visit()
	b.equal(find("#notice")+".offsetHeight", "0")
}

func TestStaticSiteWithABrokenDownload(t *testing.T) {
	b := newStaticBrowser(t)
	b.runFirst(noServiceWorker) // it would keep a file that a later case is to lose
	breakOff := func(w http.ResponseWriter, content []byte) {
		w.Header().Set("Content-Length", fmt.Sprint(len(content)))
		must(w.Write(content[:len(content)/2]))
	}
	cutShort := func(w http.ResponseWriter, content []byte) { must(w.Write(content[:len(content)/2])) }
	missing := func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusNotFound) }
	for _, c := range []struct {
		file string
		send func(http.ResponseWriter, []byte)
	}{
		{"solver.bin", breakOff}, {"solver.bin", cutShort}, {"kernel.bin", missing}, {"worker.js", breakOff},
		{"wasm_exec.js", missing}, {"board.js", breakOff}, {"carrier.js", missing}, {"card.css", missing},
	} {
		b.site.setFault(func(w http.ResponseWriter, r *http.Request) bool {
			if filepath.Base(r.URL.Path) != c.file {
				return false
			}
			c.send(w, must(os.ReadFile(filepath.Join(staticFolder, strings.TrimPrefix(r.URL.Path, subPath)))))
			return true
		})
		must(chromedp.Call(b.ctx, network.ClearBrowserCache, cdp.Empty{}))
		b.do(chromedp.Navigate(b.URL))
		b.awaitText("#notice", "did not download completely")
		b.inView("#notice button")
	}
	b.look("broken-download")
	b.site.setFault(nil)
	b.click("#notice button")
	b.await(find("#card .box"))
	b.tap("#roll")
}

func TestStaticSiteGivesTheServersValues(t *testing.T) {
	b := newStaticBrowser(t)
	b.visit()
	b.offerAsk()
	same := func(route string, request any) {
		t.Helper()
		text := string(must(json.Marshal(request)))
		var got, want any
		must(0, json.Unmarshal([]byte(b.result(fmt.Sprintf("ask(%q, %s).then(JSON.stringify)", route, text))), &got))
		must(0, json.Unmarshal(post(t.Context(), route, text, nil).Body.Bytes(), &want))
		if !reflect.DeepEqual(got, want) || strings.Contains(fmt.Sprint(got), "error:") != strings.Contains(text, "hold 55") {
			t.Errorf("%s %s gives\n%v\nand the server\n%v", route, text, got, want)
		}
	}
	endgame := twoPlayers("1 2 3 4 5 6 3k 4k fh ss")
	for _, record := range []string{
		"11666", "66666 score yahtzee\n44444", "rules: yatzy\n23346 hold 33 23335", endgame + "Red: 23456",
		"rules: kniffel,rolls=4,order=forced\n11345",
	} {
		same("coach", object{"record": record})
	}
	same("game", object{"record": midgame, "action": "roll", "coach": true})
	same("game", object{"record": "11346 hold 55"})
	same("review", object{"record": midgame})
	same("review", object{"record": thrownAway})
	same("chances", object{"record": endgame})
}

func TestStaticSiteSaysWhenItsAnswersAreLighter(t *testing.T) {
	b := newStaticBrowser(t)
	b.restart(savedGame(twoPlayers("3k")))
	b.tap("#coach-on", "#roll")
	b.awaitText("#advice", "the coach plays to win from turn 4 on")
	b.awaitText("#message", "For points, and to win from turn 4.")
	b.tap("#why")
	b.awaitText("#chances", "5,000 simulated games")
	b.look("lighter")
}

func TestStaticSiteMovesPassSlowWork(t *testing.T) {
	b := newStaticBrowser(t)
	b.visit()
	b.offerAsk()
	// Rules are solved one at a time, in order. So if the first advice were still being worked on once dropped,
	// its rules would be solved before the second's.
	got := b.result(`(async () => {
		const slow = "rules: yatzy,rolls=4\n11666", order = [], first = new Latest();
		ask("coach", { record: slow, brief: true }, first).then(() => order.push("slow advice"));
		for (let i = 0; i < 5; i++) await ask("game", { action: "roll", coach: true });
		order.push("moves");
		first.turnTo("something else");
		await ask("coach", { record: "rules: official,order=forced\n11666" });
		const { advice } = await ask("game", { record: slow, coach: true });
		return [...order, advice ? "solved" : "not solved"];
	})()`)
	if got != "moves,not solved" {
		t.Errorf("got %s", got)
	}
}

func TestStaticSiteWithAGameThatIsTooLarge(t *testing.T) {
	b := newStaticBrowser(t)
	b.restart(savedGame("rules: maxi-yatzy,saved-rolls=on\nseed: 7\nplayer: You\nplayer: Hard=optimal\n"))
	b.tap("#coach-on", "#roll")
	b.awaitText("#message", "advice comes from turn")
	b.tap("#box-chance")
	b.awaitText("#turn", "Turn 2 of 20")

	b.restart(savedGame(lateMaxi(",saved-rolls=on", ",spare=2") + "Red: 555662"))
	b.tap("#coach-on")
	b.await(find(".endings"))
}
