package web

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// A page is what tests do in any browser, given a way to run a script and to click.
type page struct {
	t       testing.TB
	address string
	goTo    func(address string)
	// eval returns the value of an expression as text.
	eval    func(expression string) string
	clickAt func(x, y float64)
}

// screenshots is the folder to save pictures in, if any.
var screenshots = os.Getenv("SCREENSHOTS")

// paintNothing spares a browser the pixels that only a screenshot would show. The page is laid out and takes
// clicks as usual.
const paintNothing = `((sheet) => {
	sheet.replaceSync("html, dialog, ::backdrop { opacity: 0 }");
	document.adoptedStyleSheets = [sheet];
})(new CSSStyleSheet())`

func (p *page) is(condition string) bool { return p.eval("Boolean("+condition+")") == "true" }

func (p *page) has(selector string) bool { return p.is(find(selector)) }

func find(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// await returns the value of a condition as text, once that counts as true.
func (p *page) await(condition string) string {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for pause := 4 * time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		if value, ok := strings.CutPrefix(p.eval(`((value) => value && "is " + value)(`+condition+")"), "is "); ok {
			return value
		}
		if time.Now().After(deadline) {
			lastLine := condition[strings.LastIndex(condition, "\n")+1:]
			p.t.Fatalf("gave up waiting for %s on this page:\n%s", lastLine, p.eval("document.body.innerText"))
		}
		time.Sleep(pause)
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

// ownClock spares the tests all waiting. The page's clock stands still unless a test moves it, so a test
// decides what is a double tap however slow the machine is. The page's short pauses take a tenth of their time.
const ownClock = `(window.clock ??= (() => {
	performance.now = () => clock;
	Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock });
	const later = setTimeout;
	window.setTimeout = (run, time) => later(run, time < 5000 ? time / 10 : time);
	return 1e6;
})())`

// wait lets so many milliseconds pass on the page's clock.
func (p *page) wait(milliseconds int) { p.eval(fmt.Sprint(ownClock, ", clock += ", milliseconds)) }

// aim scrolls to an element, and finds its middle once nothing covers that. A late answer can still move the
// element before the click. Such a click is swallowed, and aimedAt stays set.
const aim = `((selector) => {
	clock = ` + ownClock + ` + 1000;
	window.onlyOnTarget ??= (event) => {
		if (!window.aimedAt) return;
		if (event.target.closest(aimedAt)) return (window.aimedAt = "");
		event.stopPropagation();
		event.preventDefault();
	};
	addEventListener("click", onlyOnTarget, true);
	window.aimedAt = selector;
	const e = document.querySelector(selector);
	if (!e || e.disabled) return false;
	const hit = () => {
		const r = e.getBoundingClientRect();
		const middle = [r.x + r.width / 2, r.y + r.height / 2];
		return e.contains(document.elementFromPoint(...middle)) && middle;
	};
	return hit() || (e.scrollIntoView({block: "center"}), hit());
})(%q)`

// awaitPoint waits until an expression gives a point, as [x, y].
func (p *page) awaitPoint(expression string) (x, y float64) {
	p.t.Helper()
	must(fmt.Sscanf(p.await(expression), "%g,%g", &x, &y))
	return x, y
}

// click clicks in the middle of an element, a second after the last click.
func (p *page) click(selector string) {
	p.t.Helper()
	for range 10 {
		p.clickAt(p.awaitPoint(fmt.Sprintf(aim, selector)))
		if !p.is("window.aimedAt") {
			return
		}
	}
	p.t.Fatalf("no click reaches %s", selector)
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
		p.click("#key-" + string(face))
	}
	p.settle()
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

func (p *page) recordEnds(lines string) {
	p.t.Helper()
	if record := p.record(); !strings.HasSuffix(record, "\n"+lines+"\n") {
		p.t.Errorf("the record is\n%swant it to end with\n%s", record, lines)
	}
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

// savedGame is format 1 of the browser's storage, which every later release must open.
func savedGame(record string) string {
	return fmt.Sprintf(`{"format":1,"record":%s,"avatars":[],"faces":[],"held":[],"coach":false,"quick":true,"theme":"",`+
		`"companion":{"rules":"","card":"","dice":[],"roll":1}}`, must(json.Marshal(record)))
}

func (p *page) visit() {
	p.goTo(p.address)
	p.await(find("#card .box"))
}

// leave stops the page, and goes to an address that shares its storage.
func (p *page) leave() {
	if p.eval("location.pathname") != "/icon.svg" {
		p.goTo(strings.TrimSuffix(p.address, subPath) + "/icon.svg")
	}
}

// restart loads the page again with this text in its storage.
func (p *page) restart(saved string) { p.restartWith(map[string]string{"yahtzee": saved}) }

// restartWith loads the page again with nothing in its storage but these texts, by key.
func (p *page) restartWith(storage map[string]string) {
	p.leave()
	p.eval(fmt.Sprintf(`localStorage.clear(), Object.assign(localStorage, %s)`, must(json.Marshal(storage))))
	p.visit()
	p.settle()
}

// view goes to one of the page's sections.
func (p *page) view(name string) {
	p.click("#to-" + name)
	p.await(find(`#to-` + name + `[aria-current="page"]`))
	p.settle()
}

const viewFaults = `((all) => Object.entries({
	"scrolls sideways": document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["page"] : [],
	"broken value": document.body.innerText.match(/−0\.0(?!\d)|NaN|undefined|\[object/) ?? [],
	"iOS would zoom in": all("input, select").filter((e) => parseFloat(getComputedStyle(e).fontSize) < 16),
	"under 44 pixels": all("button, a, select, summary, input:not([role=switch]), .switch").filter((e) =>
		Math.min(e.offsetWidth, e.offsetHeight) < 44),
	"cut off": all(".moves, .box").filter((e) => e.scrollWidth > e.clientWidth + 1),
	"too long": all("#message, .over .result").filter((e) => e.scrollHeight > e.clientHeight + 3 && parseFloat(getComputedStyle(e).fontSize) < 16),
	"shrunken name": all(".player .name").filter((e) => e.clientWidth < Math.min(e.scrollWidth, 55)),
}).flatMap(([fault, found]) => found.map((e) => fault + " " + (e.id || e.textContent || e))))(
	(selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetWidth > 0))`

// checkView checks what holds for every view.
func (p *page) checkView(name string) {
	p.t.Helper()
	if faults := p.eval(viewFaults); faults != "" {
		p.t.Errorf("%s: %s", name, faults)
	}
}
