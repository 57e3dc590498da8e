package sims

import (
	"math/bits"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A racer is one worker of a race.
type policyWorker struct {
	tally
	stream Stream
	policy *solver.Policy
	rules  engine.Rules
	banked int // the first card's total without its upper bonus

	moves   [engine.LastRoll][256]*[engine.NumRolls]engine.Move // the plans, by roll and upper subtotal
	endings [numMarks][256]uint32                               // by box and dice: the engine's score, ready to be added to a runner
	states  [64]engine.State
	turns   [chunkSize]packedTurn
	scored  [numMarks * 64]uint32 // in this heat, by exit and points
}

// rolling is a runner's turn in progress.
type packedTurn struct {
	digits uint64
	move   engine.Move
	dice   uint8
	upper  uint8
}

func newPolicyWorker(r *run, policy *solver.Policy) *policyWorker {
	w := &policyWorker{stream: r.stream, policy: policy, rules: r.Card.Rules(), banked: r.Card.State().Total - r.Card.State().UpperBonus()}
	for roll := range engine.AllRolls() {
		w.learn(r.Card.State(), roll, r.Card.State().Open())
	}
	return w
}

func (w *policyWorker) learn(s engine.State, roll engine.Dice, boxes engine.BoxSet) {
	for b := range boxes.All() {
		score, exit := s.Score(roll, b), int(b)
		after := s.After(score)
		if after.Fifty != s.Fifty {
			exit = fiftyMark
		}
		w.endings[b][roll.Index()] = uint32(packGame(0, score.Points+score.Bonus, after.Upper-s.Upper) | packedGame(64*exit+score.Points))
	}
}

// fiveAlike lists the only rolls whose score depends on the card.
var fiveAlike = func() (rolls []engine.Dice) {
	for face := 1; face <= 6; face++ {
		rolls = append(rolls, engine.Dice{}.With(face).With(face).With(face).With(face).With(face))
	}
	return rolls
}()

// run plays one turn for all runners of a heat.
func (w *policyWorker) run(h *policyTask, firstGame uint64) error {
	state, states := engine.State{Rules: w.rules, Marks: h.marks}, w.states[:0]
	for uppers := h.uppers(); uppers != 0; uppers &= uppers - 1 {
		states = append(states, engine.State{Rules: w.rules, Marks: h.marks, Upper: bits.TrailingZeros64(uppers)})
	}
	for _, roll := range fiveAlike {
		w.learn(state, roll, state.Choices(roll))
	}
	stream := w.stream.from(firstGame, state.Filled.Len())
	err := w.policy.Plans(states, func(plans []*solver.Plan) {
		w.adopt(states, plans)
		for _, runners := range h.in {
			for lap := range slices.Chunk(runners, chunkSize) {
				w.playChunk(lap, stream)
			}
		}
	})
	if err != nil {
		return err
	}
	if h.leaving = w.count(); state.Open().Len() > 1 {
		h.sort()
	} else {
		w.finishAll(h, state)
	}
	return nil
}

// adopt points the moves at the states' plans. Subtotals above the goal play as the goal does.
func (w *policyWorker) adopt(states []engine.State, plans []*solver.Plan) {
	const mostUpper = 5 * 21
	for roll := range w.moves {
		moves := &w.moves[roll]
		for i, s := range states {
			moves[s.Upper] = &plans[i][roll]
		}
		for upper := engine.UpperGoal + 1; upper <= mostUpper; upper++ {
			moves[upper] = moves[engine.UpperGoal]
		}
	}
}

// lap plays a turn for a few runners. Each step is a short loop over them all, so that the processor
// can overlap their look-ups. Counting comes last and alone, because many virtual machines make each
// load wait until the addresses of all earlier stores are known.
func (w *policyWorker) playChunk(runners []packedGame, stream Stream) {
	turns := w.turns[:len(runners)]
	for i, r := range runners {
		turns[i].digits, turns[i].upper = stream.draw(r.game(), 0), r.upper()
	}
	for i := range turns {
		t := &turns[i]
		dice := land(engine.Dice{}, t.digits)
		t.dice, t.move = dice, w.moves[0][t.upper][dice]
	}
	w.reroll(turns, 1)
	w.reroll(turns, 2)
	for i := range turns {
		b, _ := turns[i].move.Box()
		runners[i] = runners[i]&^lastTurn + packedGame(w.endings[b%numMarks][turns[i].dice])
	}
	for _, r := range runners {
		w.scored[r&lastTurn]++
	}
}

// reroll takes the turns that hold dice through one more roll.
func (w *policyWorker) reroll(turns []packedTurn, roll int) {
	moves := &w.moves[roll]
	for i := range turns {
		t := &turns[i]
		if held, holds := t.move.Held(); holds {
			t.digits *= nextRoll
			dice := land(held, t.digits)
			t.dice, t.move = dice, moves[t.upper][dice]
		}
	}
}

// count moves the heat's scores to the tally, and returns how many runners leave by each exit.
func (w *policyWorker) count() (leaving [numMarks]int32) {
	for at, n := range &w.scored {
		if n > 0 {
			leaving[at/64] += int32(n)
			w.points[boxOf(at/64)][at%64] += uint64(n)
			w.scored[at] = 0
		}
	}
	return leaving
}

func (w *policyWorker) finishAll(h *policyTask, state engine.State) {
	for _, runners := range h.in {
		for _, r := range runners {
			state.Upper = int(r.upper())
			w.finish(w.banked+r.points()+state.UpperBonus(), state.Upper)
		}
	}
}
