package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

// Each file in testdata/released was stored with a release, and has a check of what it holds.
func TestReleasedFilesOpenWhole(t *testing.T) {
	const card = "ones=3,fives=15,large-straight=40"
	checks := map[string]func(stored){
		"card-utf-16.csv":       func(s stored) { s.isCard(card) },
		"card-windows-1252.csv": func(s stored) { s.isCard(card) },
		"two-players.txt": func(s stored) {
			s.isRecord(`{"rules": {"name": "official,joker=free"}, "seat": 0, "roll": 2, "dice": [1, 2, 6, 6, 6], "players": [
				{"name": "Red", "card": "twos=6,threes=12,fours=16,four-kind=17,small-straight=30,yahtzee=50,chance=26"},
				{"name": "Blue", "strategy": "tips", "card": "ones=4,twos=8,threes=9,fives=15,sixes=18,full-house=25,small-straight=30"}]}`)
		},
		"real-dice.txt": func(s stored) {
			s.isRecord(`{"rules": {"name": "yatzy,upper-bonus=25"}, "seat": 0, "rolled": false, "players": [
				{"name": "Grün", "card": "sixes=18,small-straight=15"}]}`)
		},
		"format-2.txt": func(s stored) {
			s.isRecord(`{"rules": {"name": "official"}, "seat": 0, "roll": 1, "dice": [1, 2, 5, 5, 5], "players": [
				{"name": "Red", "card": "full-house=25,large-straight=40"}, {"name": "Blue", "card": "fours=12,chance=22"}]}`)
		},
		"saved-game.json":        stored.isSavedGame,
		"browser-storage-2.json": stored.isBrowserStorage,
		"parts-simulate.jsonl":   func(s stored) { s.mergesTo("simulate") },
		"parts-compare.jsonl":    func(s stored) { s.mergesTo("compare optimal greedy") },
		"parts-match.jsonl":      stored.isMatchParts,
	}
	files, err := os.ReadDir("testdata/released")
	check(t, err)
	if len(files) != len(checks) {
		t.Fatalf("there are %d files and %d checks", len(files), len(checks))
	}
	site := serve(t, "--max-memory", "50M") // too little to solve games of two in advance, which no check needs
	site()                                  // A subtest must not be the one to start it.
	for name, holds := range checks {
		t.Run(name, func(t *testing.T) { holds(stored{t, site, name, readFile(t, "testdata/released/"+name)}) })
	}
}

// stored is a released file under test.
type stored struct {
	*testing.T
	site    server
	name    string
	content []byte
}

type members = map[string]any

var wording = regexp.MustCompile(`/(seconds|habit)$`)

func (s stored) expect(want, got any) {
	s.Helper()
	if found := breaks(want, got, wording); len(found) > 0 {
		s.Error(strings.Join(found, "\n"))
	}
}

func (s stored) expectFromRoute(route string, request, body any) {
	s.Helper()
	text, err := json.Marshal(request)
	check(s.T, err)
	s.expect(members{"status": 200.0, "body": body}, s.site.post(s.T, route, string(text)))
}

func (s stored) isCard(card string) {
	s.expect(members{"stdout": []any{members{"card": card}}}, run(s.T, "solve --json --card @"+s.name))
}

var plainText = strings.NewReplacer("\ufeff", "", "\r\n", "\n")

// A record gives its game, and is saved again with the same text.
func (s stored) isRecord(game string) {
	s.expectFromRoute("/api/game", members{"file": s.content}, decode(s.T, game))
	s.expectFromRoute("/api/game", members{"file": s.content}, members{"record": plainText.Replace(string(s.content))})
	s.expect(members{"status": 0.0}, ask(s.T, s.site, "yahtzee review "+s.name+" --json"))
	s.expect(members{"status": 0.0}, run(s.T, "review --max-memory 50M "+s.name)) // as text, without solving for the win again
}

func (s stored) isSavedGame() {
	var saved struct {
		Record    string
		Companion json.RawMessage
	}
	check(s.T, json.Unmarshal(s.content, &saved))
	s.expectFromRoute("/api/game", members{"record": saved.Record}, members{"record": saved.Record})
	s.expectFromRoute("/api/game", members{"record": saved.Record}, decode(s.T, `{
		"rules": {"name": "official"}, "turn": 4, "roll": 1, "rolled": true, "dice": [1, 3, 5, 6, 6],
		"players": [{"card": "ones=0,sixes=0,chance=15", "total": 15}]}`))
	s.expectFromRoute("/api/companion", saved.Companion, decode(s.T, `{
		"rules": {"name": "official"}, "done": false, "seat": {"card": "threes=9,full-house=25", "total": 34}}`))
}

// Every step that Undo can return to replays, and the finished game keeps its id and its grade.
// The page's own tests open the storage in a browser.
func (s stored) isBrowserStorage() {
	const id = "37b1b429a7bb7202"
	var storage map[string]string
	check(s.T, json.Unmarshal(s.content, &storage))

	records := 0
	for path, record := range leaves(decode(s.T, storage["yahtzee"])) {
		if strings.HasSuffix(path, "/record") {
			s.expectFromRoute("/api/game", members{"record": record}, members{"record": record})
			records++
		}
	}
	if records != 50 {
		s.Errorf("the saved game has %d records", records)
	}

	finished := decode(s.T, storage["yahtzee-finished-"+id]).(members)
	game := members{"record": finished["record"]}
	s.expectFromRoute("/api/game", game, members{"id": id, "players": []any{members{"total": 233.0}}})
	s.expectFromRoute("/api/grade", game, finished["grade"])
}

// The parts give the answer of the run that was split.
func (s stored) mergesTo(command string) {
	first := jsonLines(s.T, s.content)[0].(members)
	whole := run(s.T, fmt.Sprintf("%s --card %s --seed 1 --games 600 --json", command, first["card"]))
	s.expect(members{"status": 0.0}, whole)
	s.expect(whole, run(s.T, "merge --json "+s.name))
}

// The strategy win may play otherwise in another release, so these parts are held to their own figures.
func (s stored) isMatchParts() {
	parts := leaves(jsonLines(s.T, s.content))
	merged := leaves(run(s.T, "merge --json "+s.name)["stdout"])
	s.expect(600.0, merged["/0/games"])
	for _, path := range []string{"0/mean", "0/wins", "0/adjusted", "0/by_seat/1", "1/mean", "1/wins", "1/adjusted", "1/wins_by_seat/0"} {
		path = "/strategies/" + path
		s.expect((parts["/0"+path].(float64)+parts["/1"+path].(float64))/2, merged["/0"+path])
	}
}
