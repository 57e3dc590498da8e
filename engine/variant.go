package engine

import "slices"

// A variant is one of the games, before any switch: its boxes, what they pay, and its bonuses.
type variant struct {
	name                     string
	titles                   map[Box]string // where the printed card differs from boxNames
	lower                    map[Box]lowerBox
	upperBonus, yahtzeeBonus int
	joker                    Joker

	boxes       BoxSet
	points      [NumDice][NumBoxes]uint8 // by Dice.id
	jokerPoints [NumBoxes]uint8
	possible    [NumBoxes][]int
}

type lowerBox struct {
	pays    string // in words
	points  func(Dice) int
	asJoker int // what a joker earns here; 0 if the dice count as they are
}

var variants = [...]*variant{
	tabulate(variant{
		name: "official", upperBonus: 35, yahtzeeBonus: 100, joker: JokerForced,
		titles: map[Box]string{Ones: "Aces"},
		lower: map[Box]lowerBox{
			ThreeKind:     {"three alike: sum of all dice", func(d Dice) int { return when(d.alike(3) > 0, d.Sum()) }, 0},
			FourKind:      fourAlike,
			FullHouse:     {"three alike and a pair: 25", func(d Dice) int { return when(threeAndTwo(d), 25) }, 25},
			SmallStraight: {"a run of four: 30", func(d Dice) int { return when(d.run() >= 4, 30) }, 30},
			LargeStraight: {"a run of five: 40", func(d Dice) int { return when(d.run() == 5, 40) }, 40},
			Yahtzee:       fiveAlike,
			Chance:        anyDice,
		},
	}),
	tabulate(variant{
		name: "yatzy", upperBonus: 50, joker: JokerNone,
		titles: map[Box]string{Yahtzee: "Yatzy"},
		lower: map[Box]lowerBox{
			Pair:          {"the highest pair: its sum", func(d Dice) int { return 2 * d.alike(2) }, 0},
			TwoPairs:      {"two different pairs: their sum", twoPairs, 0},
			ThreeKind:     {"three alike: their sum", func(d Dice) int { return 3 * d.alike(3) }, 0},
			FourKind:      {"four alike: their sum", func(d Dice) int { return 4 * d.alike(4) }, 0},
			FullHouse:     {"three alike and a pair: their sum", func(d Dice) int { return when(threeAndTwo(d), d.Sum()) }, 0},
			SmallStraight: {"1 2 3 4 5: 15", func(d Dice) int { return when(d.run() == 5 && d.Count(1) == 1, 15) }, 0},
			LargeStraight: {"2 3 4 5 6: 20", func(d Dice) int { return when(d.run() == 5 && d.Count(6) == 1, 20) }, 0},
			Yahtzee:       fiveAlike,
			Chance:        anyDice,
		},
	}),
	tabulate(variant{
		name: "yacht", upperBonus: 35, joker: JokerNone,
		titles: map[Box]string{Yahtzee: "Yacht"},
		lower: map[Box]lowerBox{
			FourKind:      fourAlike,
			FullHouse:     {"three and two, or five alike: their sum", func(d Dice) int { return when(threeAndTwo(d) || d.alike(5) > 0, d.Sum()) }, 0},
			SmallStraight: {"a run of four: 15", func(d Dice) int { return when(d.run() >= 4, 15) }, 0},
			LargeStraight: {"a run of five: 30", func(d Dice) int { return when(d.run() == 5, 30) }, 0},
			Yahtzee:       fiveAlike,
			Chance:        anyDice,
		},
	}),
}

// The boxes that several games share.
var (
	fourAlike = lowerBox{"four alike: sum of all dice", func(d Dice) int { return when(d.alike(4) > 0, d.Sum()) }, 0}
	fiveAlike = lowerBox{"five alike: 50", func(d Dice) int { return when(d.alike(5) > 0, 50) }, 0}
	anyDice   = lowerBox{"any dice: their sum", Dice.Sum, 0}
)

func when(fits bool, points int) int {
	if fits {
		return points
	}
	return 0
}

func threeAndTwo(d Dice) bool { return d.alike(3) > 0 && twoPairs(d) > 0 }

func twoPairs(d Dice) int {
	high := d.alike(2)
	for low := 1; low < high; low++ {
		if d.Count(low) >= 2 {
			return 2 * (low + high)
		}
	}
	return 0
}

// tabulate works out once what every roll pays in every box.
func tabulate(v variant) *variant {
	v.boxes = UpperBoxes
	for d := range AllRolls() {
		for b := range UpperBoxes.All() {
			v.points[d.id][b] = uint8(b.Face() * d.Count(b.Face()))
		}
	}
	for b, box := range v.lower {
		v.boxes |= 1 << b
		v.jokerPoints[b] = uint8(box.asJoker)
		for d := range AllRolls() {
			v.points[d.id][b] = uint8(box.points(d))
		}
	}
	for b := range v.boxes.All() {
		for d := range AllRolls() {
			if at, found := slices.BinarySearch(v.possible[b], int(v.points[d.id][b])); !found {
				v.possible[b] = slices.Insert(v.possible[b], at, int(v.points[d.id][b]))
			}
		}
	}
	return &v
}
