package cardfile_test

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
	"github.com/yahtzee/yahtzee/engine/cardfile"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// playedCard returns a card after some turns of random dice, many of them five alike.
func playedCard(random *rand.Rand) engine.Card {
	card := engine.NewCard(pick(random, engine.Games()...))
	rolls := slices.Collect(card.Rules().Cup().Rolls())
	for range random.IntN(card.State().Open().Len() + 1) {
		roll := pick(random, pick(random, rolls...), pick(random, rolls...), rolls[0])
		card = must(card.Fill(roll, pick(random, slices.Collect(card.State().Choices(roll).All())...)))
	}
	return card
}

// sheetRows returns a card's rows of a name and points, in one of the ways that people name and order them.
func sheetRows(random *rand.Rand, card engine.Card) (rows [][2]string) {
	short := strings.Fields("1 2 3 4 5 6 1p 2p 3k 4k fh ss ls y c 3p 5k fs castle tower")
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

// rowForms are the ways in which people and their programs write a name and its points.
var rowForms = []string{
	"%s=%s", "%s = %s", "%s: %s", "%s %s", "- %s: %s", "%s,%s", "%s, %s", "%s;%s", "%s\t%s", "%s\t\t%s",
	`"%s","%s"`, `"%s";%s;`, ",%s,%s,", "| %s | %s |", "| **%s** | **%s** |",
}

func asList(random *rand.Rand, rows [][2]string) (lines []string) {
	form := pick(random, rowForms...)
	lines = append(lines, pick(random, "", fmt.Sprintf(form, "Box", "Points"), fmt.Sprintf(form, "Category", "Score")))
	for _, row := range rows {
		if row[1] != "" || form != "%s %s" {
			lines = append(lines, fmt.Sprintf(form, row[0], row[1])+pick(random, "", "", " ", "\n"))
		}
	}
	return lines
}

func asTable(random *rand.Rand, rows [][2]string) (lines []string) {
	separator := pick(random, ",", ";", "\t", " | ")
	columns := []string{"Box", "Points", "Max", "Notes", "Turn", "Player"}[:2+random.IntN(5)]
	random.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
	lines = append(lines, strings.Join(columns, separator))
	for i, row := range rows {
		var cells []string
		for _, heading := range columns {
			cells = append(cells, map[string]string{
				"Box": row[0], "Points": row[1], "Max": "30", "Notes": pick(random, "", "2nd try"), "Turn": strconv.Itoa(i + 1), "Player": "Red",
			}[heading])
		}
		lines = append(lines, strings.Join(cells, separator), pick(random, "", strings.Repeat(separator, len(columns)-1)))
	}
	return lines
}

func sideBySide(random *rand.Rand, rows [][2]string) (lines []string) {
	form := pick(random, "%s,%s,%s,%s", "%s;%s;;%s;%s", "| %s | %s | %s | %s |")
	lines = append(lines, fmt.Sprintf(form, "Box", "Points", "Box", "Points"))
	half := (len(rows) + 1) / 2
	rows = append(rows, [2]string{})
	for i, left := range rows[:half] {
		lines = append(lines, fmt.Sprintf(form, left[0], left[1], rows[half+i][0], rows[half+i][1]))
	}
	return lines
}

func inOneRow(random *rand.Rand, rows [][2]string) []string {
	names, points := []string{"Player"}, []string{"Red"}
	for _, row := range rows {
		names, points = append(names, row[0]), append(points, row[1])
	}
	separator := pick(random, ",", ";", "\t")
	return []string{strings.Join(names, separator), strings.Join(points, separator)}
}

// ordinaryFile returns the lines of a card in one of the layouts that must open.
func ordinaryFile(random *rand.Rand, card engine.Card) []string {
	rows := sheetRows(random, card)
	layout := pick(random, asList, asList, asTable, sideBySide)
	if len(rows) > 10 && !slices.ContainsFunc(rows, func(row [2]string) bool { return len(row[0]) == 1 }) {
		layout = pick(random, layout, layout, inOneRow)
	}
	if !slices.ContainsFunc(rows, func(row [2]string) bool { return row[1] != "" }) {
		return nil
	}
	title := pick(random, "", "Yahtzee", "Our score card", "Game 2", "# Sunday", "Yahtzee night 2024-03-12")
	return append([]string{title}, layout(random, rows)...)
}

func TestOrdinaryLayoutsAlwaysOpen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		card := playedCard(random)
		file := pick(random, strings.Clone, strings.ToUpper, strings.ToLower)(strings.Join(ordinaryFile(random, card), "\n"))
		if got, err := cardfile.Read(card.Rules(), strings.NewReader(file)); got != card || err != nil {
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
		got, err := cardfile.Read(rules(file.Rules), strings.NewReader(file.Text))
		if file.OrRefused && refusedLine(err) > 0 {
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

// untidyLine returns a line that says what a box holds.
func untidyLine(random *rand.Rand, form, name string, points int) string {
	if points == 0 && pick(random, true, false) {
		form = pick(random, "X NAME", "NAME ✗", "NAME,/", "~~NAME~~", "NAME (crossed out)", "Scratched: NAME", "NAME -", "NAME,,x")
	}
	return strings.NewReplacer("NAME", name, "POINTS", strconv.Itoa(points)).Replace(form)
}

func TestAFileGivesItsCardOrARefusal(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	separators := []string{",", ";", "\t", " | ", ": ", "=", " "}
	const files = 1000
	read := 0
	for range files {
		card := engine.NewCard(pick(random, engine.Games()...))
		separator := pick(random, separators...)
		usual := pick(random, "NAME"+separator+"POINTS", untidyForm(random, separator))
		header := pick(random, "", "", "Yahtzee", "Game 2", "Box,Points", "Box,Points,Notes", "Box,Red")
		lines := []string{strings.ReplaceAll(header, ",", separator)}
		boxes := card.Rules().Order()
		random.Shuffle(len(boxes), func(i, j int) { boxes[i], boxes[j] = boxes[j], boxes[i] })
		for _, b := range boxes[:1+random.IntN(4)] {
			points := pick(random, card.Rules().Possible(b)...)
			card = card.With(engine.Score{Box: b, Points: points})
			form := pick(random, usual, usual, usual, untidyForm(random, separator), untidyForm(random, pick(random, separators...)))
			lines = append(lines, untidyLine(random, form, card.Rules().Title(b), points))
		}
		file := strings.Join(lines, "\n")
		got, err := cardfile.Read(card.Rules(), strings.NewReader(file))
		switch {
		case err == nil && got == card:
			read++
		case refusedLine(err) == 0:
			t.Errorf("%q reads as %s, %v; want %s", file, got, err, card)
		}
	}
	if read < files/10 {
		t.Errorf("only %d files were read, which shows little", read)
	}
}
