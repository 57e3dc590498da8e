package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine/record"
)

// lastMove is a poor game that waits for Chance to be filled.
func lastMove() (record string) {
	for box := range strings.FieldsSeq(allBoxes) {
		record += "11666 score " + box + "\n"
	}
	return "# Grüße\n" + strings.TrimSuffix(record, " score c\n")
}

const storedGames = `Object.keys(localStorage).filter((key) => key.startsWith("yahtzee-finished-"))`

// multiply makes so many games of the one that is stored, with errors that fall from 40 or so to 10.
func (b *browser) multiply(games int) {
	b.await(fmt.Sprintf(`localStorage[%s[0]]?.includes("habits")`, storedGames))
	b.eval(fmt.Sprintf(`((key, games) => {
		const game = JSON.parse(localStorage[key]);
		localStorage.removeItem(key);
		for (let i = 0; i < games; i++) {
			game.time += 60000;
			game.grade.players[0].errors = 35 - 30 * i / games + i * 7 %% 11;
			localStorage[key + i] = JSON.stringify(game);
		}
	})(%s[0], %d)`, storedGames, games))
	b.reload()
}

// downloadAll returns the archive that the page would save.
func (b *browser) downloadAll() *zip.Reader {
	archive := b.download("#download-all")
	return must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))
}

func TestOddsAndTheReasonForACost(t *testing.T) {
	b := newBrowser(t, "33345")
	b.tap("#coach-on", "#why", "#odds-on")
	b.awaitText("#odds", "Yahtzee1 in 11 9.34%Hold")
	b.await(find("#follow"))
	b.lookEverywhere("odds")
	b.tap("#why", "#box-chance", "#why")
	b.awaitText("#slip", "better than")
	b.awaitText("#odds", "Yahtzee1 in 22 4.6")
	b.lookEverywhere("slip")

	b.view("companion")
	b.keys("33345")
	b.awaitText("#odds", "Yahtzee1 in 11 9.34%")
}

func TestLearnAndPractice(t *testing.T) {
	b := newBrowser(t, lastMove())
	b.view("learn")
	b.awaitText("#keeping", "No finished games")
	b.lookEverywhere("learn-empty")
	b.view("play")
	b.tap("#box-chance")
	b.multiply(12)
	b.view("learn")
	b.awaitText("#skill", "Hard 0, Medium 17, Easy 37")
	b.awaitText("#skill", "Play is improving")
	b.awaitText("#habits", "Scoring where another roll was better")
	b.awaitText("#habits .note", "6")
	b.lookEverywhere("learn")

	b.tap("#start-practice")
	b.awaitText("#status", "From your games")
	b.lookEverywhere("practice", "#dice .die", "#card .box", "#roll")
	b.tap("#box-chance")
	b.awaitText("#status", "Costs ")
	b.awaitText("#advice", "better than")
	b.lookEverywhere("practice-missed", "#dice .die", "#advice > p", "#message", "#next")
	b.tap("#stop")
	b.awaitText("#prospect", "1 missed position")
}

func TestAThousandGames(t *testing.T) {
	b := newBrowser(t, lastMove())
	b.tap("#box-chance")
	b.multiply(1000)
	b.eval(`localStorage["yahtzee-finished-x"] = "{"`)
	b.reload()
	b.view("learn")
	b.awaitText("#skill", "over 1,000 whole games")
	b.awaitText("#keeping", "1 game cannot be read")
	b.look("learn-thousand")
	b.equal(`performance.getEntriesByType("resource").filter(({name}) => name.endsWith("/grade")).length`, "0")

	archive := b.downloadAll()
	if len(archive.File) != 1001 || archive.File[0].Name != "yahtzee-games/unreadable/0001.txt" {
		t.Fatalf("the archive has %d files", len(archive.File))
	}
	for _, file := range archive.File[1:] {
		if game := must(record.Read(must(file.Open()))); !game.Over() || !strings.Contains(game.String(), "Grüße") {
			t.Fatalf("%s holds %s", file.Name, game)
		}
	}

	b.tap("#forget")
	b.look("forget")
	b.tap("#cancel")
	b.equal(storedGames+".length", "1001")
	b.tap("#forget")
	b.tap("#submit")
	b.awaitText("#keeping", "No finished games")
	b.equal(storedGames+".length", "0")
}

func TestFinishedGameWithoutRoom(t *testing.T) {
	b := newBrowser(t, lastMove())
	b.eval(`window.setItem = Storage.prototype.setItem, Storage.prototype.setItem = () => { throw new Error("full"); }`)
	b.tap("#box-chance")
	b.awaitText("#problem", "cannot save this finished game")
	b.tap("#dismiss")
	b.tap("#dismiss")
	b.view("learn")
	b.awaitText("#keeping", "could not save 1 game")
	b.look("learn-full")
	if files := b.downloadAll().File; len(files) != 1 {
		t.Errorf("the archive has %d files", len(files))
	}
	b.eval(`Storage.prototype.setItem = setItem`)
	b.view("play")
	b.equal(storedGames+".length", "1")
}

func TestFinishedGamesInTwoTabs(t *testing.T) {
	b := newBrowser(t, lastMove())
	other := b.otherTab()
	other.view("learn")
	other.awaitText("#keeping", "No finished games")

	b.eval(find("#box-chance") + ".click()")
	other.awaitText("#keeping", "1 finished game")
	const graded = `Object.entries(localStorage).find(([key, text]) => key.includes("finished") && text.includes('"grade"'))`
	other.await("window.graded = " + graded)
	b.eval(find("#undo") + ".click()")
	other.awaitText("#keeping", "No finished games")
	b.equal(storedGames+".length", "0")

	// A grade that is written just after the undo does not bring the game back. To finish it again does.
	other.eval("localStorage.setItem(...window.graded)")
	other.await("localStorage.getItem(window.graded[0]) === null")
	other.view("play")
	other.click("#box-chance")
	b.await(graded)
}
