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
	policyBatch    = 10_000_000
	policyTaskSize = 1 << 16 // games in one task
	chunkSize      = 256     // games whose rolls are interleaved, to hide the wait for each look-up
)

// A runner is one game in a race. From the highest bits down, it has the game's number within the batch
// (32 bits), the points since the first card without the upper bonus (12), the upper subtotal (10), and
// the last turn's exit (4) and points (6). So one addition enters a turn.
type packedGame uint64

const lastTurn packedGame = 1<<10 - 1

func packGame(game, points, upper int) packedGame {
	return packedGame(game)<<32 | packedGame(points)<<20 | packedGame(upper)<<10
}

func (r packedGame) game() uint64 { return uint64(r >> 32) }
func (r packedGame) points() int  { return int(r >> 20 % scoreLimit) }
func (r packedGame) upper() uint8 { return uint8(r >> 10) }
func (r packedGame) mark() int    { return int(r >> 6 % numMarks) }

// A turn ends through the exit of its box or, if that makes later Yahtzees earn a bonus, through fiftyExit.
const (
	fiftyMark = engine.NumBoxes
	numMarks  = fiftyMark + 1
)

func boxOf(exit int) engine.Box {
	if exit == fiftyMark {
		return engine.Yahtzee
	}
	return engine.Box(exit)
}

// A pack is runners that have the same marks.
type gameGroup struct {
	marks   engine.Marks
	runners []packedGame
}

// A heat is one task: runners with the same marks go in, and come out sorted into packs.
type policyTask struct {
	marks engine.Marks
	in    [][]packedGame
	size  int
	out   []packedGame
	// leaving is how many runners of out took each exit.
	leaving [numMarks]int32
}

func (r *run) playPolicy(policy *solver.Policy) (*Result, error) {
	start := r.Card.State()
	racers := make([]*policyWorker, r.Workers)
	var buffers [2][]packedGame
	err := r.batches(policyBatch, func(firstGame uint64, games int) error {
		if buffers[0] == nil {
			buffers = [2][]packedGame{make([]packedGame, games), make([]packedGame, games)}
		}
		for game := range games {
			buffers[0][game] = packGame(game, 0, start.Upper)
		}
		heats := makeTasks(slices.Values([]gameGroup{{start.Marks, buffers[0][:games]}}), buffers[1])
		for turn := range start.Open().Len() {
			if turn > 0 {
				heats = makeTasks(groupsOf(heats), buffers[1-turn%2])
			}
			err := r.each(r.Workers, len(heats), func(_ context.Context, worker, i int) (int, error) {
				if racers[worker] == nil {
					racers[worker] = newPolicyWorker(r, policy)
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
func makeTasks(packs iter.Seq[gameGroup], space []packedGame) (heats []*policyTask) {
	filling := map[engine.Marks]*policyTask{}
	for p := range packs {
		for runners := p.runners; len(runners) > 0; {
			h := filling[p.marks]
			if h == nil || h.size == policyTaskSize {
				h = &policyTask{marks: p.marks, in: make([][]packedGame, 0, p.marks.Filled.Len()+1)}
				filling[p.marks], heats = h, append(heats, h)
			}
			n := min(len(runners), policyTaskSize-h.size)
			h.in, h.size, runners = append(h.in, runners[:n]), h.size+n, runners[n:]
		}
	}
	for _, h := range heats {
		h.out, space = space[:h.size], space[h.size:]
	}
	return heats
}

// packsOf yields what comes out of finished heats.
func groupsOf(heats []*policyTask) iter.Seq[gameGroup] {
	return func(yield func(gameGroup) bool) {
		for _, h := range heats {
			runners := h.out
			for exit, n := range h.leaving {
				marks := engine.Marks{Filled: h.marks.Filled | 1<<boxOf(exit), Fifty: h.marks.Fifty || exit == fiftyMark}
				if n > 0 && !yield(gameGroup{marks, runners[:n]}) {
					return
				}
				runners = runners[n:]
			}
		}
	}
}

// uppers returns which upper subtotals the runners have. Those above the goal count as the goal.
func (h *policyTask) uppers() (bits uint64) {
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
func (h *policyTask) sort() {
	var next [numMarks]int
	for exit := 1; exit < numMarks; exit++ {
		next[exit] = next[exit-1] + int(h.leaving[exit-1])
	}
	out := h.out
	for _, runners := range h.in {
		for _, r := range runners {
			at := next[r.mark()]
			out[at], next[r.mark()] = r, at+1
		}
	}
}
