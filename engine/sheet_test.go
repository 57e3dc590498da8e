package engine_test

import (
	"fmt"
	"math/rand/v2"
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
	rolls := slices.Collect(engine.AllRolls())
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
