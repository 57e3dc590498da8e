package sims

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// A cardRun is the general way to play. It takes any strategy, keeps whole cards, and has the engine check every move.
// As in a policyRun, all games of a batch take each turn together, sorted by state, so that they can share the work of
// planning and grading.
type cardRun struct {
	*run
	// Each turn moves the games from slots to next, in sorted order.
	slots, next []gameSlot
	order       [2][]uint64
	logged      bool
	logs        [][]step // by game, if logged
	crew        *parallel.Crew[cardWorker]
}

const (
	slotBits     = 20
	cardBatch    = 1 << slotBits
	loggedBatch  = 1 << 17
	cardTaskSize = 1 << 10 // games in one task

)

var cardGameBytes = memory.Of[gameSlot](2) + memory.Of[uint64](2)

// logBytes returns the memory of one game's log.
func (r *run) logBytes() int64 {
	return memory.Of[[]step](1) + memory.Of[step](mostSteps(r.Card.State()))
}

// A cardWorker plays the tasks of a cardRun: one turn for some games.
type cardWorker struct {
	turnPlayer
	boxCounts boxCounts
	grades    grades

	// For the task at hand:
	turns     []slotTurn
	steps     []step
	decisions []engine.Decision
}

func (r *run) newCardRun(logged bool) *cardRun {
	return &cardRun{run: r, logged: logged, crew: parallel.NewCrew(func() *cardWorker { return &cardWorker{turnPlayer: r.newTurnPlayer()} })}
}

// resized returns a slice of n elements, in the same memory if there is room.
func resized[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	return old[:n]
}

// play plays a batch of games and adds them to counts. Afterwards r.slots has the games in order. If graded is not nil,
// every move is graded and added to it.
func (r *cardRun) play(p *player, firstGame uint64, games int, counts *tally, graded *grades) error {
	r.slots = resized(r.slots, games)
	r.next = resized(r.next, games)
	for i := range r.slots {
		r.slots[i] = gameSlot{card: r.Card, game: int32(i)}
	}
	if r.logged {
		r.logs = resized(r.logs, games)
		each := mostSteps(r.Card.State())
		steps := make([]step, each*games) // not reused, since the caller may keep a Game
		for i := range r.logs {
			r.logs[i] = steps[i*each:][:0:each]
		}
	}
	for range r.Card.State().Open().Len() {
		if err := r.playTurn(p, firstGame, graded); err != nil {
			return err
		}
	}
	for _, w := range r.crew.Workers() {
		counts.addBoxes(&w.boxCounts)
		if graded != nil {
			graded.add(&w.grades)
		}
		w.boxCounts = boxCounts{}
		w.grades = grades{}
	}
	for i := range r.slots {
		slot := &r.slots[i]
		counts.finish(int(slot.gain), slot.card.State())
		r.next[slot.game] = *slot
	}
	r.slots, r.next = r.next, r.slots
	return nil
}

func (r *cardRun) playTurn(p *player, firstGame uint64, graded *grades) error {
	tasks := slices.Collect(slices.Chunk(r.sorted(p.style.ByTotal), cardTaskSize))
	err := r.crew.Each(r.job(p.workers), len(tasks), func(ctx context.Context, w *cardWorker, i int) error {
		r.take(w, tasks[i], r.next[i*cardTaskSize:], firstGame)
		if err := w.play(ctx, p, w.turns, firstGame); err != nil {
			return err
		}
		if graded != nil {
			w.grade(graded.solution, firstGame)
		}
		r.played(len(w.turns))
		r.write(w)
		return nil
	})
	r.slots, r.next = r.next, r.slots
	return err
}

// take moves a task's games to their new slots, and gives the worker their turns.
func (r *cardRun) take(w *cardWorker, task []uint64, slots []gameSlot, firstGame uint64) {
	for i, entry := range task {
		slots[i] = r.slots[entry%cardBatch]
	}
	stream := r.stream.from(firstGame, slots[0].card.State().Filled.Len())
	w.turns = resized(w.turns, len(task))
	for i := range w.turns {
		w.turns[i] = slotTurn{gameSlot: &slots[i], draw: stream.draw(uint64(slots[i].game), 0)}
	}
	w.steps = lendLogs(w.turns, w.steps)
}

// write enters a worker's finished turns on their cards.
func (r *cardRun) write(w *cardWorker) {
	for i := range w.turns {
		t := &w.turns[i]
		if r.logged {
			r.logs[t.game] = append(r.logs[t.game], t.turnLog...)
		}
		t.write(&w.boxCounts)
	}
}

// finished returns game i of the latest batch, which must have been logged.
func (r *cardRun) finished(firstGame uint64, i int) Game {
	slot := &r.slots[i]
	return Game{
		Number: firstGame + uint64(i), Card: slot.card, Score: r.Card.State().Total + int(slot.gain), Loss: slot.loss,
		start: r.Card, log: r.logs[i],
	}
}

// stateKey returns a 34-bit key that sorts states by spare rolls, then by marks, and then by upper subtotal.
func stateKey(s engine.State) uint64 {
	key := (uint64(s.Spare())<<engine.NumBoxes|uint64(s.Filled))<<8 | uint64(s.Upper)
	if s.Fifty {
		key |= 1 << 7
	}
	return key
}

// sorted radix-sorts the slots by state. Each entry of the result has the index of a slot in its low slotBits bits.
func (r *cardRun) sorted(byTotal bool) []uint64 {
	const totalBits, digitBits = 10, 12
	from := resized(r.order[0], len(r.slots))
	to := resized(r.order[1], len(r.slots))
	var used uint64
	for i := range r.slots {
		s := r.slots[i].card.State()
		key := stateKey(s)
		if byTotal {
			key = key<<totalBits | uint64(s.Total)%(1<<totalBits)
		}
		from[i] = key<<slotBits | uint64(i)
		used |= from[i]
	}
	for shift := slotBits; used>>shift != 0; shift += digitBits {
		var next [1<<digitBits + 1]int
		for _, entry := range from {
			next[entry>>shift%(1<<digitBits)+1]++
		}
		for i := range 1 << digitBits {
			next[i+1] += next[i]
		}
		for _, entry := range from {
			at := &next[entry>>shift%(1<<digitBits)]
			to[*at] = entry
			*at++
		}
		from, to = to, from
	}
	r.order = [2][]uint64{from, to}
	return from
}
