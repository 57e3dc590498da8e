package sims

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// chunkSize is the number of games whose rolls are interleaved, to hide the wait for each look-up.
const chunkSize = 256

// A policyWorker plays the tasks of a policyRun.
type policyWorker struct {
	tally
	workspace *turn.Workspace
	stream    Stream // from the batch's first game
	player    *player
	start     engine.State
	possible  [engine.NumBoxes][]int
	grader    *policyGrader // in a comparison

	// For the task at hand:
	states  []engine.State
	moves   [engine.MaxRolls][256][]engine.Move // the plans, by roll and upper subtotal
	endings [markLimit][rollLimit]uint32        // by box and dice: see packTurn
	turns   [chunkSize]packedTurn
	scored  [lastTurn + 1]uint32 // by mark and points
}

// A packedTurn is a packed game's turn in progress.
type packedTurn struct {
	digits uint64
	move   engine.Move
	dice   uint16
	upper  uint8
}

func newPolicyWorker(r *run, who *player, firstGame uint64, graded *grades, results *gameResults) *policyWorker {
	cup := r.Card.Rules().Cup()
	w := &policyWorker{workspace: turn.Borrow(cup), stream: r.stream, player: who, start: r.Card.State()}
	w.stream.counter = r.stream.from(firstGame, 0)
	if graded != nil {
		w.grader = &policyGrader{grades: grades{solution: graded.solution}, gameResults: results, firstGame: firstGame}
	}
	for b := range w.start.Open().All() {
		w.possible[b] = w.start.Rules.Possible(b)
	}
	for roll := range cup.Rolls() {
		w.learn(w.start, roll, w.start.Open())
	}
	return w
}

// lossy reports whether there are losses to grade.
func (w *policyWorker) lossy() bool { return w.grader != nil && !w.player.style.Optimal }

// learn stores in w.endings what a roll scores in some boxes.
func (w *policyWorker) learn(s engine.State, roll engine.Dice, boxes engine.BoxSet) {
	for b := range boxes.All() {
		w.endings[b][w.workspace.Cup.Index(roll)] = packTurn(s, s.Score(roll, b))
	}
}

// play plays one turn for all games of a task.
func (w *policyWorker) play(t *policyTask) error {
	state := engine.State{Rules: w.start.Rules, Marks: t.marks}
	uppers := t.uppers()
	w.listStates(state, &uppers)
	for _, roll := range w.workspace.Yahtzees { // the only rolls whose score depends on the card
		w.learn(state, roll, state.Choices(roll))
	}
	plans, err := w.player.planner.Plans(w.workspace, w.states)
	if err != nil {
		return err
	}
	w.adopt(&uppers, plans)
	draws := w.stream.from(0, state.Filled.Len())
	for _, games := range t.in {
		for chunk := range slices.Chunk(games, chunkSize) {
			w.playChunk(chunk, draws)
		}
	}
	if w.lossy() {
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

// listStates lists a state for each upper subtotal that occurs. Subtotals at or above the goal share one state.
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

// adopt fills w.moves from the plans of w.states, and gives the grader the losses of those plans.
func (w *policyWorker) adopt(uppers *[256]bool, plans []*turn.Plan) {
	var losses []*turn.PlanLosses
	if w.lossy() {
		losses = w.workspace.PlanLosses(w.grader.solution.Points(), w.states, plans)
	}
	listed := 0
	for upper, occurs := range uppers {
		if !occurs {
			continue
		}
		for roll := range w.start.Rolls() {
			w.moves[roll][upper] = plans[listed].After(roll + 1)
		}
		if w.lossy() {
			w.grader.losses[upper] = losses[listed]
		}
		listed = min(listed+1, len(plans)-1)
	}
}

// playChunk plays a turn for a few games. Each step is a short loop over them all, so that the processor
// can overlap their look-ups. Counting comes last and alone, because many virtual machines make each
// load wait until the addresses of all earlier stores are known.
func (w *policyWorker) playChunk(games []packedGame, draws counter) {
	turns := w.turns[:len(games)]
	for i, g := range games {
		turns[i].digits = draws.draw(g.game(), 0)
		turns[i].upper = g.upper()
	}
	for roll := range w.start.Rules.Rolls() {
		switch {
		case roll == 0:
			w.rollAll(turns)
		case roll%w.stream.rollsInADraw == 0:
			for i, g := range games {
				turns[i].digits = w.stream.digitsOf(draws.draw(g.game(), 0), roll+1)
			}
			w.reroll(turns, roll, 1)
		default:
			w.reroll(turns, roll, w.stream.nextRoll)
		}
		if w.lossy() {
			w.grader.note(turns, roll)
		}
	}
	if w.lossy() {
		w.grade(games, turns)
	}
	for i := range turns {
		b, _ := turns[i].move.Box()
		games[i] = games[i]&^lastTurn + packedGame(w.endings[b%markLimit][turns[i].dice%rollLimit])
	}
	for _, g := range games {
		w.scored[g&lastTurn]++
	}
}

func (w *policyWorker) rollAll(turns []packedTurn) {
	throws := w.stream.throws
	for i := range turns {
		t := &turns[i]
		dice := throws.land(engine.Hold(engine.Dice{}), t.digits)
		t.dice = dice
		t.move = w.moves[0][t.upper][dice]
	}
}

// reroll plays one more roll in each turn that is not over. It first multiplies the turn's digits by shift, to drop
// those of the previous roll.
func (w *policyWorker) reroll(turns []packedTurn, roll int, shift uint64) {
	throws := w.stream.throws
	moves := &w.moves[roll]
	for i := range turns {
		t := &turns[i]
		if _, holds := t.move.Held(); holds {
			t.digits *= shift
			dice := throws.land(t.move, t.digits)
			t.dice = dice
			t.move = moves[t.upper][dice]
		}
	}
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
