package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A game is a built-in set of rules, written with the same switches that users have. The switches are applied to the game
// named by the field on. If that is empty, they are applied to a card with only the upper boxes.
type game struct {
	name, on, switches string
	// order lists the lower boxes from the top of the printed card down. If it is empty, the game is only a variant of the
	// one that it is based on: it uses that game's order, and rules print under the variant's name only if they keep all its
	// switches.
	order       string
	remark      string
	titles      map[Box]string // only the titles that differ from boxNames
	description                // the result of applying the switches
}

var games = []*game{
	{
		name: "official", titles: map[Box]string{Ones: "Aces"},
		order: "three-kind,four-kind,full-house,small-straight,large-straight,yahtzee,chance",
		switches: "joker=forced,upper-bonus=35,yahtzee-bonus=100,three-kind=aaa:sum,four-kind=aaaa:sum,full-house=aaabb:25," +
			"small-straight=1234/2345/3456:30,large-straight=12345/23456:40,yahtzee=50,chance=any:sum",
	},
	{
		name: "yatzy", titles: map[Box]string{Yahtzee: "Yatzy"},
		order: "pair,two-pairs,three-kind,four-kind,small-straight,large-straight,full-house,chance,yahtzee",
		switches: "upper-bonus=50,pair=aa:match,two-pairs=aabb:match,three-kind=aaa:match,four-kind=aaaa:match," +
			"small-straight=12345:15,large-straight=23456:20,full-house=aaabb:sum,chance=any:sum,yahtzee=50",
	},
	{
		name: "yacht", titles: map[Box]string{Yahtzee: "Yacht"},
		order: yachtOrder,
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
	{
		name: "maxi-yatzy", on: "yatzy", titles: map[Box]string{Yahtzee: "Maxi Yatzy"},
		order: "pair,two-pairs,three-pairs,three-kind,four-kind,five-kind,small-straight,large-straight,full-straight," +
			"full-house,castle,tower,chance,yahtzee",
		switches: "dice=6,upper-goal=75,yahtzee=100,three-pairs=aabbcc:match,five-kind=aaaaa:match,full-straight=123456:21," +
			"full-house=aaabb:match,castle=aaabbb:match,tower=aaaabb:match",
		remark: "The name maxi-yatzy stands for the Finnish edition. Many tables play maxi-yatzy,upper-goal=84,upper-bonus=100,saved-rolls=on.",
	},
	{
		name: "generala", on: "yacht",
		titles: map[Box]string{LargeStraight: "Escalera", FullHouse: "Full", FourKind: "Póker", Yahtzee: "Generala"},
		order:  yachtOrder,
		switches: "upper-bonus=0,chance=off,small-straight=off,large-straight=12345/23456:20,full-house=aaabb:30," +
			"four-kind=aaaa:40,first-roll-bonus=5",
		remark: "Tables differ: some pay 60 for a Generala or 10 for a first roll, and at most of them a Generala on the first roll " +
			"wins the game outright. Under the name generala it pays 55, and the game goes on.",
	},
}

const yachtOrder = "chance,four-kind,full-house,small-straight,large-straight,yahtzee"

var otherNames = map[string]string{"yahtzee": "official", "maxiyahtzee": "maxi-yatzy"}

// gamesOfColumns are known games whose cards have several columns. They have too many states to solve.
var gamesOfColumns = []string{"tripleyahtzee", "yams", "yamb"}

func init() {
	for _, g := range games {
		g.description = description{settings: plainSettings}
		if earlier, err := findGame(g.on); err == nil {
			g.description = earlier.description
		}
		if g.order != "" {
			g.base = g
		}
		g.description = g.with(g)
	}
	official = *compile(games[0].description)
}

// with returns the description after applying a game's switches to it.
func (d description) with(g *game) description {
	if err := d.setAll(strings.Split(g.switches, ",")); err != nil {
		panic(fmt.Sprintf("engine: the game %s: %v", g.name, err))
	}
	return d
}

// Games returns the rules of each game with no switch set, the official game first.
func Games() []Rules {
	all := make([]Rules, len(games))
	for i, g := range games {
		all[i] = intern(g.description)
	}
	return all
}

func findGame(name string) (*game, error) {
	name = cmp.Or(otherNames[typed.Fold(name)], name)
	if slices.Contains(gamesOfColumns, typed.Fold(name)) {
		return nil, errors.New("this game is not supported, since its card has several columns")
	}
	var names []string
	for _, g := range games {
		if typed.Fold(g.name) == typed.Fold(name) {
			return g, nil
		}
		names = append(names, g.name)
	}
	return nil, fmt.Errorf("there is no such game: choose %s", series.Or(names))
}

// nearestGame returns the built-in game under whose name the rules print. That is the description's base game, unless the
// description includes all the switches of a game derived from that one. For example, "official,joker=best,yahtzee-bonus=50"
// prints as "kniffel". If several games qualify, the last wins.
func (d *description) nearestGame() *game {
	for _, g := range slices.Backward(games) {
		if g.on == d.base.name && d.with(g) == *d {
			return g
		}
	}
	return d.base
}
