package sims

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A table is the general way to play: any strategy, on whole cards, with every move checked by the
// engine. Its games too take each turn in lockstep, sorted by state, so that they share plans and grades.
type cardRun struct {
	*run
	// Each turn moves the games from one row of seats to the other, in sorted order.
	slots, next []gameSlot
	logs        []gameLog // by game, if Each is set
	order       [2][]uint64
	workers     []*cardWorker
}

const (
	slotBits     = 20
	cardBatch    = 1 << slotBits
	loggedBatch  = 1 << 17
	cardTaskSize = 1 << 10 // games in one task
)

// A seat is one game at a table.
type gameSlot struct {
	card  engine.Card
	loss  float64
	game  int32 // within the batch
	total int32 // which the card lacks if it began without one
}

// play plays a batch of games into the counts, and leaves them in the seats in order. If there is a
// grader, it sees every move.
func (t *cardRun) play(s Strategy, firstGame uint64, games int, counts *tally, g *grader) error {
	t.slots, t.next = slices.Grow(t.slots[:0], games)[:games], slices.Grow(t.next[:0], games)[:games]
	for i := range t.slots {
		t.slots[i] = gameSlot{card: t.Card, game: int32(i), total: int32(t.Card.State().Total)}
	}
	if t.Each != nil {
		t.logs = append(t.logs[:0], make([]gameLog, games)...)
	}
	if t.workers == nil {
		t.workers = make([]*cardWorker, t.Workers)
	}
	workers := t.Workers
	if _, ok := s.(BatchStrategy); ok {
		workers = 1
	}
	policy, _ := s.(*solver.Policy)
	for range t.Card.State().Open().Len() {
		rounds := slices.Collect(slices.Chunk(t.sorted(policy != nil && policy.UsesTotal()), cardTaskSize))
		grades := make([]grades, len(rounds))
		err := t.each(workers, len(rounds), func(ctx context.Context, worker, i int) (int, error) {
			if t.workers[worker] == nil {
				t.workers[worker] = &cardWorker{cardRun: t}
			}
			d := t.workers[worker]
			d.seat(rounds[i], t.next[i*cardTaskSize:])
			err := d.deal(ctx, s, firstGame)
			if err == nil && g != nil {
				grades[i], err = g.grade(d)
			}
			if err == nil {
				err = d.write()
			}
			return len(rounds[i]), err
		})
		if err != nil {
			return err
		}
		for i := 0; g != nil && i < len(grades); i++ {
			g.add(&grades[i])
		}
		t.slots, t.next = t.next, t.slots
	}
	for _, d := range t.workers {
		if d != nil {
			counts.add(&d.tally)
			d.tally = tally{}
		}
	}
	for _, seat := range t.slots {
		counts.finish(int(seat.total), seat.card.State().Upper)
		t.next[seat.game] = seat
	}
	t.slots, t.next = t.next, t.slots
	return nil
}

// sorted returns the seats in the order of their states, each in the low bits of its entry.
func (t *cardRun) sorted(byTotal bool) []uint64 {
	const digitBits = 12 // the key is two digits for the boxes and the subtotal, and then one for the total
	from, to := slices.Grow(t.order[0][:0], len(t.slots))[:len(t.slots)], slices.Grow(t.order[1][:0], len(t.slots))[:len(t.slots)]
	for i := range t.slots {
		s := t.slots[i].card.State()
		key := uint64(s.Filled)<<8 | uint64(s.Upper)
		if s.Fifty {
			key |= 1 << 7
		}
		from[i] = (key<<digitBits|uint64(s.Total))<<slotBits | uint64(i)
	}
	for digit := range 3 {
		if digit == 0 && !byTotal {
			continue
		}
		var next [1<<digitBits + 1]int
		shift := slotBits + digit*digitBits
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
	t.order = [2][]uint64{from, to}
	return from
}
