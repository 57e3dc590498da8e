package sims

import (
	"cmp"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// chunkSize is the number of games whose rolls are interleaved, to hide the wait for each look-up.
const chunkSize = 256

// A policyWorker plays the tasks of a policyRun.
type policyWorker struct {
	tally
	stream   Stream // from the batch's first game
	policy   *solver.Policy
	start    engine.State
	possible [engine.NumBoxes][]int
	grader   *policyGrader // in a comparison

	// For the task at hand:
	states  []engine.State
	moves   [engine.MaxRolls][256]*[engine.NumRolls]engine.Move // the plans, by roll and upper subtotal
	endings [numMarks][256]uint32                               // by box and dice: see packTurn
	turns   [chunkSize]packedTurn
	scored  [lastTurn + 1]uint32 // by mark and points
	lossy   bool                 // whether there are losses to grade
	asked   []solver.TurnPlan    // see blankPlans
}

// A packedTurn is a packed game's turn in progress.
type packedTurn struct {
	digits uint64
	move   engine.Move
	dice   uint8
	upper  uint8
}

func newPolicyWorker(r *run, policy *solver.Policy, firstGame uint64, graded *grades, results *gameResults) *policyWorker {
	w := &policyWorker{stream: r.stream.from(firstGame, 0), policy: policy, start: r.Card.State()}
	if graded != nil {
		w.grader = &policyGrader{grades: grades{solution: graded.solution}, gameResults: results, firstGame: firstGame}
	}
	for b := range w.start.Open().All() {
		w.possible[b] = w.start.Rules.Possible(b)
	}
	for roll := range engine.AllRolls() {
		w.learn(w.start, roll, w.start.Open())
	}
	return w
}

func (w *policyWorker) learn(s engine.State, roll engine.Dice, boxes engine.BoxSet) {
	for b := range boxes.All() {
		w.endings[b][roll.Index()] = packTurn(s, s.Score(roll, b))
	}
}

// fiveAlike lists the only rolls whose score depends on the card.
var fiveAlike = func() (rolls []engine.Dice) {
	for face := 1; face <= 6; face++ {
		rolls = append(rolls, engine.Dice{}.With(face).With(face).With(face).With(face).With(face))
	}
	return rolls
}()

// play plays one turn for all games of a task.
func (w *policyWorker) play(t *policyTask) error {
	state := engine.State{Rules: w.start.Rules, Marks: t.marks}
	uppers := t.uppers()
	w.listStates(state, &uppers)
	for _, roll := range fiveAlike {
		w.learn(state, roll, state.Choices(roll))
	}
	var failure error
	err := w.withPlans(func(plans []*solver.TurnPlan, losses []*solver.TurnLosses) {
		w.adopt(&uppers, plans, losses)
		failure = w.playAll(t.in, w.stream.from(0, state.Filled.Len()))
	})
	if err := cmp.Or(err, failure); err != nil {
		return err
	}
	if w.lossy {
		w.grader.endTask(state.Filled.Len())
	}
	t.leaving = w.count(state.Open())
	if state.Open().Len() > 1 {
		t.sort()
	} else {
		w.finishAll(t, state)
	}
	return nil
}

// withPlans lends out the plans of the listed states and, if they are graded, their losses.
func (w *policyWorker) withPlans(use func([]*solver.TurnPlan, []*solver.TurnLosses)) error {
	switch {
	case w.grader != nil:
		return w.grader.solution.GradePlans(w.policy, w.states, use)
	case w.policy.MoveByMove():
		use(w.blankPlans(), nil)
		return nil
	}
	return w.policy.TurnPlans(w.states, func(plans []*solver.TurnPlan) { use(plans, nil) })
}

// listStates lists a state for each subtotal that occurs. Those above the goal play as the goal does.
func (w *policyWorker) listStates(state engine.State, uppers *[256]bool) {
	goal := state.Rules.UpperGoal()
	w.states = w.states[:0]
	for upper, occurs := range uppers {
		if !occurs {
			continue
		}
		state.Upper = min(upper, goal)
		w.states = append(w.states, state)
		if upper >= goal {
			break
		}
	}
}

// adopt points the moves at the plans of the listed states.
func (w *policyWorker) adopt(uppers *[256]bool, plans []*solver.TurnPlan, losses []*solver.TurnLosses) {
	w.lossy = losses != nil
	listed := 0
	for upper, occurs := range uppers {
		if !occurs {
			continue
		}
		for roll := range w.moves {
			w.moves[roll][upper] = &plans[listed][roll]
		}
		if w.lossy {
			w.grader.losses[upper] = losses[listed]
		}
		listed = min(listed+1, len(plans)-1)
	}
}

func (w *policyWorker) playAll(groups [][]packedGame, stream Stream) error {
	for _, games := range groups {
		for chunk := range slices.Chunk(games, chunkSize) {
			if err := w.playChunk(chunk, stream); err != nil {
				return err
			}
		}
	}
	return nil
}

// playChunk plays a turn for a few games. Each step is a short loop over them all, so that the processor
// can overlap their look-ups. Counting comes last and alone, because many virtual machines make each
// load wait until the addresses of all earlier stores are known.
func (w *policyWorker) playChunk(games []packedGame, stream Stream) error {
	turns := w.turns[:len(games)]
	for i, g := range games {
		turns[i].digits = stream.draw(g.game(), 0)
		turns[i].upper = g.upper()
	}
	for roll := range w.start.Rules.Rolls() {
		switch roll {
		case 0:
			w.rollAll(turns)
		case rollsInADraw:
			for i, g := range games {
				turns[i].digits = redraw(stream.draw(g.game(), 0))
			}
			w.reroll(turns, roll, 1)
		default:
			w.reroll(turns, roll, nextRoll)
		}
		if err := w.askForBlanks(turns, roll); err != nil {
			return err
		}
		if w.lossy {
			w.grader.note(turns, roll)
		}
	}
	if w.lossy {
		w.grade(games, turns)
	}
	for i := range turns {
		b, _ := turns[i].move.Box()
		games[i] = games[i]&^lastTurn + packedGame(w.endings[b%numMarks][turns[i].dice])
	}
	for _, g := range games {
		w.scored[g&lastTurn]++
	}
	return nil
}

func (w *policyWorker) rollAll(turns []packedTurn) {
	for i := range turns {
		t := &turns[i]
		dice := land(engine.Dice{}, t.digits)
		t.dice = dice
		t.move = w.moves[0][t.upper][dice]
	}
}

// reroll takes the turns that hold dice through one more roll, after it has shifted their digits.
func (w *policyWorker) reroll(turns []packedTurn, roll int, shift uint64) {
	moves := &w.moves[roll]
	for i := range turns {
		t := &turns[i]
		if held, holds := t.move.Held(); holds {
			t.digits *= shift
			dice := land(held, t.digits)
			t.dice = dice
			t.move = moves[t.upper][dice]
		}
	}
}

// blank stands in a plan for a move that has not been asked for. To hold five dice is no move.
var blank = engine.Hold(fiveAlike[0])

var blankPlan = func() (plan solver.TurnPlan) {
	for roll := range plan {
		for dice := range plan[roll] {
			plan[roll][dice] = blank
		}
	}
	return plan
}()

// blankPlans serves a policy that gives its moves one by one: it is asked only for those that come up.
func (w *policyWorker) blankPlans() (plans []*solver.TurnPlan) {
	w.asked = slices.Grow(w.asked[:0], len(w.states))[:len(w.states)]
	for i := range w.asked {
		w.asked[i] = blankPlan
		plans = append(plans, &w.asked[i])
	}
	return plans
}

func (w *policyWorker) askForBlanks(turns []packedTurn, roll int) (err error) {
	if !w.policy.MoveByMove() {
		return nil
	}
	state := w.states[0]
	for i := range turns {
		t := &turns[i]
		if t.move != blank {
			continue
		}
		planned := &w.moves[roll][t.upper][t.dice]
		if *planned == blank {
			state.Upper = min(int(t.upper), state.Rules.UpperGoal())
			position := engine.Position{Card: state.Card(), Dice: rolls[t.dice], Roll: roll + 1}
			if *planned, err = w.policy.Move(position, 0); err != nil {
				return err
			}
		}
		t.move = *planned
	}
	return nil
}

// count moves the task's scores to the tally, and returns how many games add each mark.
func (w *policyWorker) count(open engine.BoxSet) (leaving [numMarks]int32) {
	for mark := range leaving {
		b := boxOf(mark)
		if !open.Has(b) {
			continue
		}
		for _, points := range w.possible[b] {
			n := &w.scored[mark<<8|points]
			leaving[mark] += int32(*n)
			w.points[b][points] += uint64(*n)
			*n = 0
		}
	}
	return leaving
}

func (w *policyWorker) finishAll(t *policyTask, state engine.State) {
	for _, games := range t.in {
		for _, g := range games {
			state.Upper = int(g.upper())
			gain := g.points() + state.UpperBonus() - w.start.UpperBonus()
			w.finish(gain, state)
			if w.grader != nil {
				w.grader.gains[g.game()] = int32(gain)
			}
		}
	}
}
