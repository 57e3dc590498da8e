package sims_test

import (
	"math/big"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
)

// twentyDice follows the documented format of the stream, in big numbers.
func twentyDice(seed, game uint64, turn int) (faces []int) {
	const golden = 0x9e3779b97f4a7c15
	mix := func(x uint64) uint64 {
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		return x ^ x>>31
	}
	first := mix(mix(seed+golden) + (16*game+uint64(turn))*golden)
	sixes := new(big.Int).Exp(big.NewInt(6), big.NewInt(15), nil)
	for _, x := range []uint64{first, mix(first + golden)} {
		draw := new(big.Int).SetUint64(x)
		for _, digit := range draw.Rsh(draw.Mul(draw, sixes), 64).Add(draw, sixes).Text(6)[1:] {
			faces = append(faces, int(digit-'0')+1)
		}
	}
	return faces
}

func TestStreamFormat(t *testing.T) {
	for game := range uint64(300) {
		seed, turn := game%3, int(game%15)
		faces := twentyDice(seed, game<<20, turn)
		for roll := 1; roll <= 4; roll++ {
			held := []int{6, 2, 2, 5}[:game%5]
			want := must(engine.NewDice(append(held, faces[5*(roll-1):][:5-len(held)]...)...))
			if got := sims.NewStream(engine.Rules{}, seed).Roll(game<<20, turn, roll, must(engine.NewDice(held...))); got != want {
				t.Fatalf("game %d, roll %d: got %s, want %s", game, roll, got, want)
			}
		}
	}
}

func TestStreamIsPinned(t *testing.T) {
	got := ""
	for turn := range 3 {
		got += sims.NewStream(engine.Rules{}, 1).Roll(0, turn, turn+1, engine.Dice{}).String() + " "
	}
	if got != "12236 11124 14456 " {
		t.Errorf("the dice of seed 1 have changed to %q", got)
	}
}

func TestDiceAreFair(t *testing.T) {
	const draws = 300_000
	chances := make([]float64, five.NumRolls())
	for way := range 7776 {
		chances[five.Index(must(engine.NewDice(way%6+1, way/6%6+1, way/36%6+1, way/216%6+1, way/1296+1)))] += 1.0 / 7776
	}
	stream, four := sims.NewStream(engine.Rules{}, 0), must(engine.ParseDice("1111"))
	for roll := 1; roll <= 4; roll++ {
		counts := make([]uint64, five.NumRolls())
		for n := range uint64(draws) {
			counts[five.Index(stream.Roll(n/13, int(n%13), roll, engine.Dice{}))]++
		}
		checkFit(t, "whole rolls", counts, chances)
	}
	// One die each from three rolls, the next turn, the next game and the next seed must be independent.
	counts, even := make([]uint64, 6*7776), make([]float64, 6*7776)
	for game := range uint64(draws) {
		cell := 0
		for _, d := range []engine.Dice{
			stream.Roll(2*game, 0, 1, four), stream.Roll(2*game, 0, 3, four), stream.Roll(2*game, 0, 4, four), stream.Roll(2*game, 1, 1, four),
			stream.Roll(2*game+1, 0, 1, four), sims.NewStream(engine.Rules{}, 1).Roll(2*game, 0, 1, four),
		} {
			cell = 6*cell + d.Sum() - 5
		}
		counts[cell]++
	}
	for cell := range even {
		even[cell] = 1.0 / 7776 / 6
	}
	checkFit(t, "neighbouring dice", counts, even)
}

const five engine.Cup = 5
