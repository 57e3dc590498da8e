package engine_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// playedCard returns a card after some turns of random dice, many of them five alike.
func playedCard(random *rand.Rand) engine.Card {
	card := engine.NewCard(pick(random, engine.Games()...))
	rolls := slices.Collect(engine.Cup(5).Rolls())
	for range random.IntN(card.State().Open().Len() + 1) {
		roll := pick(random, pick(random, rolls...), pick(random, rolls...), rolls[0])
		card = must(card.Fill(roll, pick(random, slices.Collect(card.State().Choices(roll).All())...)))
	}
	return card
}

// sheetRows returns a card's rows of a name and points, in one of the ways that people name and order them.
func sheetRows(random *rand.Rand, card engine.Card) (rows [][2]string) {
	short := strings.Fields("1 2 3 4 5 6 1p 2p 3k 4k fh ss ls y c")
	name := pick(random, engine.Box.String, card.Rules().Title, func(b engine.Box) string { return short[b] })
	withOpen, withTotals, state := pick(random, true, false), pick(random, true, false), card.State()
	total := func(name string, points int) {
		if withTotals {
			rows = append(rows, [2]string{name, strconv.Itoa(points)})
		}
	}
	for b := range card.Rules().Boxes().All() {
		if points, filled := card.Points(b); filled {
			rows = append(rows, [2]string{name(b), strconv.Itoa(points)})
		} else if withOpen {
			rows = append(rows, [2]string{name(b), ""})
		}
		if b == engine.Sixes {
			total(pick(random, "Upper total", "Total of upper section"), state.Upper+pick(random, 0, state.UpperBonus()))
			total(pick(random, "Bonus", "Upper bonus"), state.UpperBonus())
		}
	}
	if card.YahtzeeBonus() > 0 {
		rows = append(rows, [2]string{"Yahtzee bonus", strconv.Itoa(card.YahtzeeBonus())})
	}
	total("Lower total", card.Lower())
	total("Grand total", state.Total)
	if pick(random, true, false) {
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	}
	return rows
}

func TestAnyCardInAnyLayout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		card := playedCard(random)
		form := pick(random, "%s=%s", "%s = %s", "%s: %s", "%s,%s", "%s, %s", "%s;%s", "%s\t%s", "%s\t\t%s", `"%s","%s"`, `"%s";%s;`, ",%s,%s,", "| %s | %s |")
		var lines []string
		if rows := sheetRows(random, card); len(rows) > 0 {
			lines = append(lines, pick(random, "", "Yahtzee", "Our score card", "Game 2", "# Sunday", fmt.Sprintf(form, "Yahtzee night", "")))
			lines = append(lines, pick(random, "", fmt.Sprintf(form, "Box", "Points"), fmt.Sprintf(form, "Category", "Red")))
			for _, row := range rows {
				lines = append(lines, fmt.Sprintf(form, row[0], row[1])+pick(random, "", "", " ", "\n"))
			}
		}
		file := pick(random, strings.Clone, strings.ToUpper, strings.ToLower)(strings.Join(lines, "\n"))
		if got, err := engine.ReadCard(card.Rules(), strings.NewReader(file)); got != card || err != nil {
			t.Errorf("%q reads as %s, %v; want %s", file, got, err, card)
		}
	}
}

func TestSavedCardFiles(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/card-files.jsonl")))) {
		var file struct {
			About, Rules, Text string
			Card               *string
			OrRefused          bool `json:"or_refused"`
		}
		if err := json.Unmarshal([]byte(line), &file); err != nil {
			t.Fatal(err)
		}
		got, err := engine.ReadCard(rules(file.Rules), strings.NewReader(file.Text))
		if err != nil && file.OrRefused && strings.HasPrefix(err.Error(), "line ") {
			continue
		}
		if err != nil || file.Card == nil || got != must(engine.ParseCard(rules(file.Rules), *file.Card)) {
			t.Errorf("%s: %q reads as %s, %v", file.About, file.Text, got, err)
		}
	}
}

// untidyForm returns a way to write a line, with NAME and POINTS in their places. Many are not understood.
func untidyForm(random *rand.Rand, separator string) string {
	name := pick(random, "NAME", "NAME", "NAME", "- NAME", "**NAME**", "NAME (top)", "NAMEq", "My NAME", `"NAME"`)
	points := pick(random, "POINTS", "POINTS", "POINTS", "POINTS.0", "POINTS ✓", "POINTS pts", "POINTS!", "(POINTS)", "got POINTS", `"POINTS"`, "POINTS # ok")
	cells := pick(random,
		[]string{name, points}, []string{name, points}, []string{points, name}, []string{"", name, points, ""},
		[]string{name, "", points}, []string{name, "Count, and add", points}, []string{name, "Count # of dice", points},
		[]string{name, points, "lucky"}, []string{name, points, `"so close`}, []string{"Upper", name, points})
	if separator == " " && slices.Contains(cells, "Count # of dice") {
		cells = []string{name, points} // or the points would be in a comment
	}
	return strings.Join(cells, separator)
}

// No file drops points in silence: changing a box's points changes the card, or gets a refusal.
func TestEveryBoxCounts(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	separators := []string{",", ";", "\t", " | ", ": ", "=", " "}
	read := 0
	for range 3000 {
		r := pick(random, engine.Games()...)
		separator := pick(random, separators...)
		usual := pick(random, "NAME"+separator+"POINTS", untidyForm(random, separator))
		header := pick(random, "", "Yahtzee", "Game 2", "Box,Points", "Box,Red", "Box,Red,Blue")
		lines := []string{strings.ReplaceAll(header, ",", separator)}
		boxes := slices.Collect(r.Boxes().All())
		random.Shuffle(len(boxes), func(i, j int) { boxes[i], boxes[j] = boxes[j], boxes[i] })
		boxes = boxes[:1+random.IntN(4)]
		changed := pick(random, boxes...)
		for _, b := range boxes {
			form := pick(random, usual, usual, usual, untidyForm(random, separator), untidyForm(random, pick(random, separators...)))
			if b != changed {
				form = strings.ReplaceAll(form, "POINTS", strconv.Itoa(pick(random, r.Possible(b)...)))
			}
			lines = append(lines, strings.ReplaceAll(form, "NAME", r.Title(b)))
		}
		var cards []engine.Card
		for _, points := range r.Possible(changed)[:2] {
			file := strings.ReplaceAll(strings.Join(lines, "\n"), "POINTS", strconv.Itoa(points))
			card, err := engine.ReadCard(r, strings.NewReader(file))
			if err != nil {
				refused(t, file, err, "line ")
				continue
			}
			// One value may be taken for what the card has printed, as in "Full House (25)", but never two.
			got, filled := card.Points(changed)
			if slices.Contains(cards, card) || filled && got != points {
				t.Errorf("%q reads as %s", file, card)
			}
			cards = append(cards, card)
			read++
		}
	}
	if read < 1000 {
		t.Errorf("only %d files were read, which shows little", read)
	}
}

func TestASentenceIsANoteUnlessItCouldGivePoints(t *testing.T) {
	for line, isNote := range map[string]bool{
		"Yahtzee with 2 friends": true, "Next: try for 4 of a kind": true, "Need 3 sixes for the bonus": true, "Score 35 if total is 63 or over": true,
		"Got 24 in sixes today": false, "Scored 50 for a yahtzee": false, "Yahtzee was 100 points more": false,
		"Four of a kind was 31 today": false, "Four of a kind crossed out": false, "Sixes twenty-four": false, "Chance zero": false,
	} {
		for _, file := range []string{line + "\nAces,3\nFives,15\n", "Aces,3\nFives,15\n" + line} {
			card, err := engine.ReadCard(engine.Rules{}, strings.NewReader(file))
			if isNote != (err == nil) || isNote && card.String() != "ones=3,fives=15" {
				t.Errorf("%q: got %s, %v", file, card, err)
			}
		}
	}
}
