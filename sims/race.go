package sims

import (
	"context"
	"iter"
	"slices"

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
	runners []runner
}

// A heat is one task: runners with the same marks go in, and come out sorted into packs.
type heat struct {
	marks engine.Marks
	in    [][]runner
	size  int
	out   []runner
	// leaving is how many runners of out took each exit.
	leaving [exits]int32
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
		heats := makeHeats(slices.Values([]pack{{start.Marks, buffers[0][:games]}}), buffers[1])
		for turn := range start.Open().Len() {
			if turn > 0 {
				heats = makeHeats(packsOf(heats), buffers[1-turn%2])
			}
			err := r.each(r.Workers, len(heats), func(_ context.Context, worker, i int) (int, error) {
				if racers[worker] == nil {
					racers[worker] = newRacer(r, policy)
				}
				return heats[i].size, racers[worker].run(heats[i], firstGame)
			})
			if err != nil {
				return err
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
func makeHeats(packs iter.Seq[pack], space []runner) (heats []*heat) {
	filling := map[engine.Marks]*heat{}
	for p := range packs {
		for runners := p.runners; len(runners) > 0; {
			h := filling[p.marks]
			if h == nil || h.size == heatSize {
				h = &heat{marks: p.marks, in: make([][]runner, 0, p.marks.Filled.Len()+1)}
				filling[p.marks], heats = h, append(heats, h)
			}
			n := min(len(runners), heatSize-h.size)
			h.in, h.size, runners = append(h.in, runners[:n]), h.size+n, runners[n:]
		}
	}
	for _, h := range heats {
		h.out, space = space[:h.size], space[h.size:]
	}
	return heats
}

// packsOf yields what comes out of finished heats.
func packsOf(heats []*heat) iter.Seq[pack] {
	return func(yield func(pack) bool) {
		for _, h := range heats {
			runners := h.out
			for exit, n := range h.leaving {
				marks := engine.Marks{Filled: h.marks.Filled | 1<<boxOf(exit), Fifty: h.marks.Fifty || exit == fiftyExit}
				if n > 0 && !yield(pack{marks, runners[:n]}) {
					return
				}
				runners = runners[n:]
			}
		}
	}
}

// uppers returns which upper subtotals the runners have. Those above the goal count as the goal.
func (h *heat) uppers() (bits uint64) {
	for _, runners := range h.in {
		for _, r := range runners {
			bits |= upperBit[r.upper()]
		}
	}
	return bits
}

var upperBit = func() (bit [256]uint64) {
	for upper := range bit {
		bit[upper] = 1 << min(upper, engine.UpperGoal)
	}
	return bit
}()

// sort moves the runners, who have played their turn, to out in the order of their exits.
func (h *heat) sort() {
	var next [exits]int
	for exit := 1; exit < exits; exit++ {
		next[exit] = next[exit-1] + int(h.leaving[exit-1])
	}
	out := h.out
	for _, runners := range h.in {
		for _, r := range runners {
			at := next[r.exit()]
			out[at], next[r.exit()] = r, at+1
		}
	}
}
