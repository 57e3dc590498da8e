package web

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// eagerPlayer calls the coach and rolls as soon as that is possible, and notes when things appear.
const eagerPlayer = `window.times = {};
	new MutationObserver(() => {
		if (!times.roll && document.querySelector("#roll:enabled")) {
			times.roll = performance.now();
			for (const id of ["coach-on", "roll"]) document.getElementById(id).click();
		}
		if (document.querySelector("#take-0")) times.advice ??= performance.now();
	}).observe(document, { subtree: true, childList: true });`

// timedRoll gives the milliseconds from a tap on Roll until the advice for those dice is drawn.
const timedRoll = `new Promise((done) => {
	clock += 1000;
	const start = Date.now();
	new MutationObserver(() => document.querySelector("#take-0") && done(Date.now() - start))
		.observe(document.body, { subtree: true, childList: true });
	document.querySelector("#roll").click();
})`

// BenchmarkStaticSite visits the site with a new browser, and plays a coached game against the Expert.
// It reports medians.
func BenchmarkStaticSite(b *testing.B) {
	figures := map[string][]float64{}
	note := func(unit, value string) {
		var x float64
		must(fmt.Sscan(value, &x))
		figures[unit] = append(figures[unit], x)
	}
	for b.Loop() {
		v := blankBrowser(b, newHost(b, staticFolder))
		v.do(chromedp.Navigate(v.Server.URL))
		time.Sleep(3 * time.Second) // so that the browser's own start is not counted
		stop := v.runFirst(eagerPlayer)
		v.do(chromedp.Navigate(v.URL))
		note("first-advice-ms", v.result(`new Promise((done) => setInterval(() => times.advice && done(times.advice), 100))`))
		note("roll-ms", v.eval("times.roll"))
		stop()

		v.tap("#new", "#add-computer", "#quick")
		v.choose("seat-1", "expert")
		v.tap("#submit")
		for turn := 1; turn <= 13; turn++ {
			v.awaitText("#turn", fmt.Sprintf("Turn %d ", turn))
			v.awaitText("#status", "Your turn")
			note("later-advice-ms", v.result(timedRoll))
			v.tap("#why")
			v.await(find("#advice .why") + "&&" + find("#chances svg"))
			v.tap("#why", ".box.offered")
		}
		v.click("#see-review")
		v.await(find("#review-charts svg"))
		most, shared := v.peakMemory()
		note("memory-MB", fmt.Sprint((most-shared)/1e6))
		note("memory-with-browser-MB", fmt.Sprint(most/1e6))
		v.do(chromedp.Navigate("about:blank"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(downloadSize())/1e6, "download-MB")
	for unit, values := range figures {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}

// BenchmarkLargeGameOnTheSite starts Maxi Yatzy for two, and goes on to the first turn that gets advice.
func BenchmarkLargeGameOnTheSite(b *testing.B) {
	const start = "rules: maxi-yatzy\n"
	lower := strings.Fields("pair two-pairs three-pairs 3k 4k five-kind ss ls full-straight fh castle tower")
	for b.Loop() {
		v := blankBrowser(b, newHost(b, staticFolder))
		v.visit()
		began := time.Now()
		v.open("game.txt", start+"player: Red\nplayer: Blue\nRed: 112356")
		v.awaitText("#turn", "of 20")
		b.ReportMetric(time.Since(began).Seconds(), "open-s")
		v.tap("#coach-on")
		v.awaitText("#message", "advice comes from turn")
		var from int
		must(fmt.Sscan(v.eval(find("#message")+`.textContent.match(/\d+/)`), &from))
		turns := strings.NewReplacer("12346", "123466", "55666", "155666").Replace(twoPlayers(strings.Join(lower[:from-1], " ")))
		began = time.Now()
		v.open("game.txt", start+turns+"Red: 112356")
		v.await(find("#take-0"))
		b.ReportMetric(time.Since(began).Seconds(), "advice-s")
		v.await(find(".endings"))
		most, shared := v.peakMemory()
		b.ReportMetric(float64(from), "first-turn")
		b.ReportMetric((most-shared)/1e6, "memory-MB")
	}
}

// peakMemory returns the most bytes that the tab's process has had resident, its worker included, and how
// many of those are the browser's own program, which all tabs share. It needs Linux.
func (b *browser) peakMemory() (most, shared float64) {
	for _, process := range must(chromedp.CallBrowser(b.ctx, systeminfo.GetProcessInfo, cdp.Empty{})).ProcessInfo {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID))
		if err != nil || process.Type != "renderer" {
			continue
		}
		bytesOf := func(field string) (kibibytes float64) {
			_, rest, _ := strings.Cut(string(status), field)
			must(fmt.Sscan(rest, &kibibytes))
			return 1024 * kibibytes
		}
		if bytesOf("VmHWM:") > most {
			most, shared = bytesOf("VmHWM:"), bytesOf("RssFile:")
		}
	}
	return most, shared
}
