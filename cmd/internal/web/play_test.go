package web

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
)

// The page's state is tested by node, without a browser.
func TestReducer(t *testing.T) {
	t.Parallel()
	node := findProgram(t, "node")
	tests := must(filepath.Glob("pagetest/*.test.js"))
	for _, file := range must(filepath.Glob("pagetest/*.js")) {
		must(os.Stat(file)) // so that go test runs this again when one changes
	}
	// With --test, node would start a process for each file.
	script := ""
	for _, file := range tests {
		script += fmt.Sprintf("import %q;", "./"+filepath.ToSlash(file))
	}
	cmd := exec.CommandContext(t.Context(), node, "--input-type=module", "--eval", script)
	cmd.Env = append(os.Environ(), "SITE="+newSite(t).URL)
	out, err := cmd.CombinedOutput()
	if err != nil || len(tests) == 0 {
		t.Fatalf("%v\n%s", err, out)
	}
}

func (p *page) game() *record.Game { return must(record.Read(strings.NewReader(p.record()))) }

// playTurn waits for a person's turn, rolls twice and fills a box.
func (p *page) playTurn(name string, turn int) {
	p.t.Helper()
	p.await(fmt.Sprintf("%s.textContent.startsWith('Turn %d ') && %s.textContent.includes(%q)", find("#turn"), turn, find("#status"), name))
	p.tap("#roll", "#die-4", "#roll")
	if p.has(".box.pays") {
		p.tap(".box.pays")
	} else {
		p.tap(".box.offered")
	}
}

func TestWholeGameAgainstTheComputer(t *testing.T) {
	const name = "<i>Red</i>"
	b := newBrowser(t, "")
	b.tap("#new", "#add-computer")
	b.choose("seat-0", name)
	b.tap("[name=avatar-0][aria-label=frog]", "#quick", "#submit")
	for turn := 1; turn <= 13; turn++ {
		b.playTurn(name, turn)
	}
	b.await(find("#again"))
	game := b.game()
	own := game.Cards()[0].State().Total
	b.awaitText("#status", fmt.Sprintf("with %d.", max(own, game.Cards()[1].State().Total)))
	b.awaitText("#final", fmt.Sprint(name, " ", own))
	b.awaitText("#rarity", "the best play")
	b.awaitText("#key-move", "Costliest move")
	b.equal(find("#player-0:has(.frog)")+".textContent", fmt.Sprint(name, " ", own))
	b.equal(find("#players i"), "null")

	b.click("#see-review")
	b.awaitText("#verdict", fmt.Sprintf("%s scored %d = 254.59 expected", name, own))
	b.equal(`document.querySelectorAll("#review-charts svg.chart").length`, "2")
	b.equal(`document.querySelectorAll("#review tr").length`, fmt.Sprint(1+len(game.Decisions(0))))
	b.equal(`[...document.querySelectorAll(".equation dd")].map((dd) => Math.round(10 * dd.textContent.replace("−", "-")))
		.reduce((sum, term, i, all) => sum + (i < all.length - 1 ? term : -term))`, "0")
	b.awaitText(".mistakes .reason", "The chance of winning is")
	b.awaitText(".mistakes .small-card", "Chance")

	b.view("play")
	b.tap("#again")
	b.awaitText("#turn", "Turn 1 ")
	b.equal(find("#player-0:has(.frog)")+".textContent", name+" 0")
	b.tap("#menu", "#earlier", "#earlier-0")
	b.await(find("#again"))
}

func TestCoach(t *testing.T) {
	b := newBrowser(t, "seed: 7\n11666")
	b.tap("#coach-on")
	b.awaitText("#message", "Hold 6 6 6 and roll 1 1 again. Expect about 265.")
	b.tap("#why")
	b.awaitText("#take-1", "costs about ")
	b.awaitText(".endings", "Sixes")
	b.awaitText(".endings .zero", "never")
	b.inView("#dice .die", "#take-0", ".options > :first-child .endings li")
	b.equal(find(".endings")+".textContent.includes('%')", "false")
	b.tap("#follow")
	b.equal(`[...document.querySelectorAll(".die.held.best")].map((die) => die.id)`, "die-2,die-3,die-4")

	const table = `[...document.querySelectorAll("#dice .die")].map((d) => d.ariaLabel + d.ariaPressed) + document.querySelector("#card").textContent`
	before := b.eval(table)
	b.reload()
	b.awaitText("#advice", "Best moves for points")
	b.equal(table, before)

	b.tap("#box-full-house")
	b.awaitText("#cost", "cost about 11 points. Better: hold 6 6 6.")
	b.tap("#undo")
	b.equal(table, before)
}

func TestCoachMarksDiceToLetGo(t *testing.T) {
	const onlySixes = "card: 1=3,2=6,3=9,4=12,5=15,3k=22,4k=0,fh=25,ss=30,ls=40,y=50,c=21\n"
	b := newBrowser(t, "seed: 7\n"+onlySixes+"12345")
	b.tap("#die-0", "#die-3", "#coach-on")
	b.awaitText("#message", "Roll all five")
	b.equal(`[...document.querySelectorAll(".die.release")].map((die) => die.id + getComputedStyle(die, "::after").content)`, `die-0"LET GO",die-3"LET GO"`)
	b.equal(find("#roll.best"), "null")
	b.awaitText(".endings .zero", "Zero in Sixes1 in 6") // (5/6)^10, for two more rolls of five dice
	b.tap("#die-0", "#die-3", "#roll.best")
	if !strings.Contains(b.record(), "12345 hold none") {
		t.Errorf("the starred button played\n%s", b.record())
	}

	// The chart is for the dice on the table: 233 + 30 in Sixes + 35 + a Yahtzee bonus.
	b.restart(savedGame("seed: 7\n" + onlySixes + "66666"))
	b.tap("#coach-on", "#why")
	b.awaitText("#message", "398")
	b.awaitText("#chances figcaption", "end on 398")
	b.equal(`[...document.querySelectorAll("#chances .title")].map((title) => title.textContent)`, "Chance,Final score")
	b.look("last-turn")
}

func TestCoachPlaysToWinInTheEndgame(t *testing.T) {
	b := newBrowser(t, twoPlayers("1 2 3 4 5 6 3k 4k fh ss"))
	b.tap("#coach-on", "#roll")
	b.awaitText("#advice", "Best moves to win")
	b.awaitText("#message", "You win ")
}

func (b *browser) pressEnter(repeated bool) {
	must(chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: "keyDown", Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13, AutoRepeat: &repeated,
	}))
}

func TestKeyboard(t *testing.T) {
	b := newBrowser(t, "")
	b.open("joker.txt", "\xef\xbb\xbfseed: 1\r\n66666 SCORE Yahtzee\r\n44444\r\n")
	b.awaitText("#message", "must go in Fours")
	b.equal(`[...document.querySelectorAll(".box.offered")].map((box) => box.ariaLabel)`, "Fours: score 20 +100")
	b.tap("#why")
	b.awaitText("#joker", "A joker is")
	b.inView("#joker p", "#dice .die")
	b.tap("#why", "#box-chance")
	b.awaitText("#message", "joker rule does not allow")

	for range 30 {
		if b.eval("document.activeElement.id") != "box-fours" {
			b.do(chromedp.KeyEvent("\t"))
		}
	}
	b.wait(1000)
	// Enter is held down, and goes on repeating once Roll has the focus.
	b.do(chromedp.KeyEvent("\r"))
	b.awaitText("#total", "170")
	b.equal("document.activeElement.id", "roll")
	for range 5 {
		b.pressEnter(true)
	}
	b.settle()
	b.equal(`document.querySelectorAll(".rolls-left .left").length`, "3")

	b.wait(1000)
	b.do(chromedp.KeyEvent("r25"))
	b.settle()
	b.equal(`[...document.querySelectorAll(".die.held")].map((die) => die.id)`, "die-1,die-4")
}

func TestHouseRules(t *testing.T) {
	b := newBrowser(t, "")
	b.tap("#new", "#house-rules summary")
	b.await(find("#switch-rolls"))
	b.equal(find("#game")+".length", fmt.Sprint(len(engine.Games())))
	b.equal(find("#switches")+".children.length", fmt.Sprint(len(engine.Switches())))
	b.choose("rules", "poker")
	b.awaitText("#problem", "no such game")
	b.inView("#alert", "#submit")
	b.tap("#dismiss")
	b.choose("game", "yatzy")
	b.choose("switch-rolls", "4")
	b.choose("switch-order", "forced")
	b.choose("switch-upper-goal", "42")
	b.tap("#submit")
	b.awaitText("#card", "0 / 42")
	b.tap("#roll", "#roll", "#roll", "#roll")
	b.equal(`[...document.querySelectorAll(".box.offered")].map((box) => box.id)`, "box-ones")
	b.equal(`[...document.querySelectorAll(".box")].slice(-3).map((box) => box.id)`, "box-full-house,box-chance,box-yahtzee")
	if p, _ := b.game().Position(); p.Roll != 4 || p.Card.Rules() != must(engine.ParseRules("yatzy,rolls=4,order=forced,upper-goal=42")) {
		t.Errorf("the game is\n%s", b.record())
	}
	b.look("forced-order")

	b.tap("#new")
	b.choose("rules", "kniffel, rolls=1, chance=off, pair=aa:match")
	b.tap("#submit")
	b.await(find("#box-pair"))
	b.tap("#roll")
	b.awaitText("#message", "No roll is left")
	b.equal(find("#box-chance"), "null")
}

func TestDownloadThenOpen(t *testing.T) {
	b := newBrowser(t, "")
	b.tap("#new", "#add-person", "[name=avatar-0][aria-label=panda]", "[name=avatar-1][aria-label=lion]", "#submit")
	b.await(find("#player-0 .panda"))
	b.tap("#menu")
	file := string(b.download("#download"))

	b.restart(savedGame(""))
	b.open("game.txt", file)
	b.await(find("#player-0 .panda") + "&&" + find("#player-1 .lion"))
}

func TestSeatsCanChange(t *testing.T) {
	b := newBrowser(t, "")
	b.tap("#new", "#add-person", "#add-person", "#remove-1", "#add-person", "#earlier-seat-1", "#submit")
	b.await(find("#player-2"))
	b.equal(`[...document.querySelectorAll("#players .name")].map((name) => name.textContent)`, "Player 3,You,Player 4")
}

func TestHouseRulesOutliveAChangeOfGame(t *testing.T) {
	b := newBrowser(t, "rules: official,rolls=4")
	b.tap("#new")
	b.awaitText("#joker-meaning", "joker")
	forced := b.eval(find("#joker-meaning") + ".textContent")
	b.choose("switch-joker", "free")
	b.await(fmt.Sprintf("%s.textContent !== %q", find("#joker-meaning"), forced))
	b.choose("switch-joker", "forced")
	b.choose("game", "yatzy")
	b.await(find("#rules") + `.value.startsWith("yatzy,")`)
	b.equal(find("#switch-rolls")+".value", "4")

	b.choose("rules", "yatzy,pair=20")
	b.await(find("#switch-rolls") + `.value === "3"`)
	b.choose("game", "official")
	b.awaitText("#problem", "The house rules are reset")
}

func TestCheersAndTumbling(t *testing.T) {
	b := newBrowser(t, "seed: 7\n6=30\n5=25\n44412")
	b.eval(`window.signals = [], OscillatorNode.prototype.start = () => signals.push("sound"),
		OscillatorNode.prototype.stop = () => {}, navigator.vibrate = () => signals.push("vibration")`)
	// Animations stay at their start, so a tap that waited for one would never count.
	b.eval(`window.animate = Element.prototype.animate,
		Element.prototype.animate = function (...how) { animate.apply(this, how).pause(); }`)
	const moving = `document.getAnimations().filter((a) => a.effect.getKeyframes()[0].transform).map((a) => a.effect.target.parentElement.id)`
	b.tap("#box-fours")
	b.awaitText("#cheer", "Upper bonus! +35")
	b.awaitText("#message", "earned the upper bonus")
	b.tap("#roll")
	b.equal(moving, "")
	b.equal("signals", "")

	b.prefer("prefers-reduced-motion", "no-preference")
	b.tap("#menu", "#sound", "#vibration", "#cancel", "#die-1", "#die-3")
	const held = `[1, 3].map((die) => document.getElementById("die-" + die).outerHTML)`
	before := b.eval(held)
	b.tap("#roll")
	b.equal(moving, "die-0,die-2,die-4")
	b.equal(held, before)
	b.equal("[...new Set(signals)]", "sound,vibration")
	b.tap("#die-0")
	b.equal(find("#die-0")+".ariaPressed", "true")
}
