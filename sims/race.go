package sims

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A race is the fast way to play a policy: a large batch of games takes each turn in lockstep, sorted by
// the boxes that they have filled. Each plan is then worked out once and never stored, and a game is
// eight bytes that stream through the cache.
const (
	raceBatch = 10_000_000
	heatSize  = 1 << 16 // games in one task
	lapSize   = 256     // games whose rolls are interleaved, to hide the wait for each look-up
)

// A runner is one game in a race. From the highest bits down, it has the game's number within the batch
// (32 bits), the points since the first card without the upper bonus (12), the upper subtotal (10), and
// the last turn's exit (4) and points (6). So one addition enters a turn.
type runner uint64

const lastTurn runner = 1<<10 - 1

func newRunner(game, points, upper int) runner {
	return runner(game)<<32 | runner(points)<<20 | runner(upper)<<10
}

func (r runner) game() uint64 { return uint64(r >> 32) }
func (r runner) points() int  { return int(r >> 20 % scoreLimit) }
func (r runner) upper() uint8 { return uint8(r >> 10) }
func (r runner) exit() int    { return int(r >> 6 % exits) }

// A turn ends through the exit of its box or, if that makes later Yahtzees earn a bonus, through fiftyExit.
const (
	fiftyExit = engine.NumBoxes
	exits     = fiftyExit + 1
)

func boxOf(exit int) engine.Box {
	if exit == fiftyExit {
		return engine.Yahtzee
	}
	return engine.Box(exit)
}

// A pack is runners that have the same marks.
type pack struct {
	marks   engine.Marks
	uppers  uint64 // the subtotals among them, as bits; they stop at the goal
	runners []runner
}

// A heat is one task: packs with the same marks go in, and packs sorted by exit come out.
type heat struct {
	in     []pack
	space  []runner // for what comes out
	packed []pack
}

func (r *run) race(policy *solver.Policy) (*Result, error) {
	start := r.Card.State()
	racers := make([]*racer, r.Workers)
	var buffers [2][]runner
	err := r.batches(raceBatch, func(firstGame uint64, games int) error {
		if buffers[0] == nil {
			buffers = [2][]runner{make([]runner, games), make([]runner, games)}
		}
		for game := range games {
			buffers[0][game] = newRunner(game, 0, start.Upper)
		}
		packs := []pack{{start.Marks, upperBit[start.Upper], buffers[0][:games]}}
		for turn := range start.Open().Len() {
			heats := makeHeats(packs, buffers[1-turn%2])
			err := r.each(r.Workers, len(heats), func(_ context.Context, worker, i int) (int, error) {
				if racers[worker] == nil {
					racers[worker] = newRacer(r, policy)
				}
				return len(heats[i].space), racers[worker].run(&heats[i], firstGame)
			})
			if err != nil {
				return err
			}
			packs = packs[:0]
			for _, h := range heats {
				packs = append(packs, h.packed...)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	counts := new(tally)
	for _, racer := range racers {
		if racer != nil {
			counts.add(&racer.tally)
		}
	}
	return counts.result(r.Config), nil
}

// makeHeats brings together the packs with the same marks, and gives each heat its part of the space.
func makeHeats(packs []pack, space []runner) (heats []heat) {
	filling := map[engine.Marks]int{}
	var sizes []int
	for _, p := range packs {
		for runners := p.runners; len(runners) > 0; {
			at, ok := filling[p.marks]
			if !ok || sizes[at] == heatSize {
				at, heats, sizes = len(heats), append(heats, heat{}), append(sizes, 0)
				filling[p.marks] = at
			}
			n := min(len(runners), heatSize-sizes[at])
			heats[at].in = append(heats[at].in, pack{p.marks, p.uppers, runners[:n]})
			sizes[at] += n
			runners = runners[n:]
		}
	}
	for i, size := range sizes {
		heats[i].space, space = space[:size], space[size:]
	}
	return heats
}

// sort moves the runners, who have played their turn, into a pack for each exit.
func (h *heat) sort(marks engine.Marks, leaving [exits]int) {
	var next [exits]int
	for exit := 1; exit < exits; exit++ {
		next[exit] = next[exit-1] + leaving[exit-1]
	}
	space := h.space
	for _, p := range h.in {
		for _, r := range p.runners {
			at := &next[r.exit()]
			space[*at] = r
			*at++
		}
	}
	for exit, n := range leaving {
		if n == 0 {
			continue
		}
		p := pack{marks: marks, runners: space[next[exit]-n : next[exit]]}
		p.marks.Filled |= 1 << boxOf(exit)
		p.marks.Fifty = marks.Fifty || exit == fiftyExit
		for _, r := range p.runners {
			p.uppers |= upperBit[r.upper()]
		}
		h.packed = append(h.packed, p)
	}
}

var upperBit = func() (bit [256]uint64) {
	for upper := range bit {
		bit[upper] = 1 << min(upper, engine.UpperGoal)
	}
	return bit
}()
