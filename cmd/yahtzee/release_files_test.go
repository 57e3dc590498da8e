package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
)

func releasedFile(t *testing.T, name string) []byte {
	return readFile(t, "testdata/released/"+name)
}

func TestReleasedCardFilesOpen(t *testing.T) {
	const want = "ones=3,fives=15,large-straight=40"
	for _, name := range []string{"card-utf-16.csv", "card-utf-16-no-mark.csv", "card-windows-1252.csv"} {
		card, err := engine.ReadCard(engine.Rules{}, bytes.NewReader(releasedFile(t, name)))
		if err != nil || card.String() != want {
			t.Errorf("%s gave %v, %v; want %s", name, card, err, want)
		}
	}
}

var releasedRecords = []struct {
	name    string
	rules   string
	source  record.DiceSource
	seed    uint64
	players []record.Player
	cards   []string
	waiting string // the dice on the table, if any
	saved   string // the text when it is saved again, if that is not the file itself
}{
	{
		name:    "two-players.txt",
		rules:   "official,joker=free",
		source:  record.SeededDice,
		seed:    7,
		players: []record.Player{{Name: "Red"}, {Name: "Blue", Strategy: "tips"}},
		cards: []string{
			"twos=6,threes=12,fours=16,four-kind=17,small-straight=30,yahtzee=50,chance=26",
			"ones=4,twos=8,threes=9,fives=15,sixes=18,full-house=25,small-straight=30",
		},
		waiting: "12666 after roll 2",
	},
	{
		name:    "real-dice-windows-1252.txt",
		rules:   "yatzy,upper-bonus=25",
		source:  record.RealDice,
		players: []record.Player{{Name: "Grün"}},
		cards:   []string{"sixes=18,small-straight=15"},
		saved: "format: 1\nrules: yatzy,upper-bonus=25\ndice: real\nplayer: Grün\n# a comment\n" +
			"11666 hold 666 23666 score sixes\n12345 score small-straight\n",
	},
}

func TestReleasedRecordsReplay(t *testing.T) {
	for _, want := range releasedRecords {
		t.Run(want.name, func(t *testing.T) {
			file := releasedFile(t, want.name)
			game, err := record.Read(bytes.NewReader(file))
			check(t, err)

			setup := game.Setup()
			if setup.Card.Rules().String() != want.rules {
				t.Errorf("the rules are %v", setup.Card.Rules())
			}
			if setup.Source != want.source || setup.Seed != want.seed {
				t.Errorf("the dice have source %v and seed %d", setup.Source, setup.Seed)
			}
			if !slices.Equal(setup.Players, want.players) {
				t.Errorf("the players are %v", setup.Players)
			}
			if fmt.Sprint(game.Cards()) != fmt.Sprint(want.cards) {
				t.Errorf("the cards are %v", game.Cards())
			}

			waiting := ""
			if p, rolled := game.Position(); rolled {
				waiting = fmt.Sprintf("%v after roll %d", p.Dice, p.Roll)
			}
			if game.Seat() != 0 || waiting != want.waiting {
				t.Errorf("seat %d is to play, with the dice %q", game.Seat(), waiting)
			}
			if game.String() != cmp.Or(want.saved, string(file)) {
				t.Errorf("it is saved again as:\n%v", game)
			}
		})
	}
}

func TestReleasedFilesOpenThroughTheRoutes(t *testing.T) {
	site := serve(t)
	expect := func(route string, request, body any) {
		t.Helper()
		want := map[string]any{"status": 200.0, "body": body}
		text, err := json.Marshal(request)
		check(t, err)
		if found := breaks("", want, site.post(t, route, string(text))); len(found) > 0 {
			t.Errorf("%s %s:\n%s", route, text, strings.Join(found, "\n"))
		}
	}

	var saved struct {
		Record    string
		Companion json.RawMessage
	}
	check(t, json.Unmarshal(releasedFile(t, "saved-game.json"), &saved))
	expect("/api/game", map[string]any{"record": saved.Record}, map[string]any{"record": saved.Record})
	expect("/api/game", map[string]any{"record": saved.Record}, decode(t, `{
		"rules": {"name": "official"}, "turn": 4, "roll": 1, "rolled": true, "dice": [1, 3, 5, 6, 6],
		"players": [{"card": "ones=0,sixes=0,chance=15", "total": 15}]}`))
	expect("/api/companion", saved.Companion, decode(t, `{
		"rules": {"name": "official"}, "done": false, "seat": {"card": "threes=9,full-house=25", "total": 34}}`))

	for _, record := range releasedRecords {
		file := releasedFile(t, record.name)
		expect("/api/game", map[string]any{"file": file}, map[string]any{"record": cmp.Or(record.saved, string(file))})
	}
}
