package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A game is a name for some switches. They are set on an earlier game or, if there is none, on a card
// with only the upper boxes. Then they list the lower boxes from the top of the printed card down.
type game struct {
	name, on, switches string
	titles             map[Box]string // where the printed card differs from boxNames
	description                       // what the switches come to
}

var games = []*game{
	{
		name: "official", titles: map[Box]string{Ones: "Aces"},
		switches: "joker=forced,upper-bonus=35,yahtzee-bonus=100,three-kind=aaa:sum,four-kind=aaaa:sum,full-house=aaabb:25," +
			"small-straight=1234/2345/3456:30,large-straight=12345/23456:40,yahtzee=50,chance=any:sum",
	},
	{
		name: "yatzy", titles: map[Box]string{Yahtzee: "Yatzy"},
		switches: "upper-bonus=50,pair=aa:match,two-pairs=aabb:match,three-kind=aaa:match,four-kind=aaaa:match," +
			"small-straight=12345:15,large-straight=23456:20,full-house=aaabb:sum,chance=any:sum,yahtzee=50",
	},
	{
		name: "yacht", titles: map[Box]string{Yahtzee: "Yacht"},
		switches: "upper-bonus=35,chance=any:sum,four-kind=aaaa:sum,full-house=aaabb/aaaaa:sum," +
			"small-straight=1234/2345/3456:15,large-straight=12345/23456:30,yahtzee=50",
	},
	{
		name: "kniffel", on: "official", titles: map[Box]string{Yahtzee: "Kniffel"},
		switches: "joker=best,yahtzee-bonus=50",
	},
	{
		name: "classic-yacht", on: "yacht",
		titles:   map[Box]string{SmallStraight: "Little Straight", LargeStraight: "Big Straight", Yahtzee: "Yacht"},
		switches: "upper-bonus=0,four-kind=aaaa:match,full-house=aaabb:sum,small-straight=12345:30,large-straight=23456:30",
	},
}

// uncovered says what some well-known games have that no switch gives.
var uncovered = map[string]string{
	"maxiyatzy":     "six dice and saved rolls",
	"maxiyahtzee":   "six dice and saved rolls",
	"tripleyahtzee": "several columns",
	"generala":      "bonuses for the first roll",
}

func init() {
	for _, g := range games {
		g.description = description{base: g, cup: usualCup, settings: plainSettings}
		if earlier, err := findGame(g.on); err == nil {
			g.description = earlier.description
		}
		g.description = g.with(g)
	}
	official = *compile(games[0].description)
}

// with returns the description after a game's switches are set on it.
func (d description) with(g *game) description {
	if err := d.setAll(strings.Split(g.switches, ",")); err != nil {
		panic(fmt.Sprintf("engine: the game %s: %v", g.name, err))
	}
	return d
}

// Games returns the rules of each game with no switch set: official, yatzy, yacht, kniffel and classic-yacht.
func Games() []Rules {
	all := make([]Rules, len(games))
	for i, g := range games {
		all[i] = intern(g.description)
	}
	return all
}

func findGame(name string) (*game, error) {
	if typed.Fold(name) == "yahtzee" {
		return games[0], nil
	}
	if what, known := uncovered[typed.Fold(name)]; known {
		return nil, fmt.Errorf("this game is not covered, since it has %s", what)
	}
	var names []string
	for _, g := range games {
		if typed.Fold(g.name) == typed.Fold(name) {
			return g, nil
		}
		names = append(names, g.name)
	}
	return nil, fmt.Errorf("the game is %s", series.Or(names))
}

// nearestGame returns the last game whose switches all hold, or else the one that the description is built on.
func (d *description) nearestGame() *game {
	for _, g := range slices.Backward(games) {
		if g.on == d.base.name && d.with(g) == *d {
			return g
		}
	}
	return d.base
}
