package sims

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A table is the general way to play: any strategy, on whole cards, with every move checked by the
// engine. Its games too take each turn in lockstep, sorted by state, so that they share plans and grades.
type table struct {
	*run
	// Each turn moves the games from one row of seats to the other, in sorted order.
	seats, next []seat
	logs        []gameLog // by game, if Each is set
	order       [2][]uint64
	dealers     []*dealer
}

const (
	seatBits    = 20
	tableBatch  = 1 << seatBits
	loggedBatch = 1 << 17
	roundSize   = 1 << 10 // games in one task
)

// A seat is one game at a table.
type seat struct {
	card  engine.Card
	loss  float64
	game  int32 // within the batch
	total int32 // which the card lacks if it began without one
}

// play plays a batch of games into the counts, and leaves them in the seats in order. If there is a
// grader, it sees every move.
func (t *table) play(s Strategy, firstGame uint64, games int, counts *tally, g *grader) error {
	t.seats, t.next = slices.Grow(t.seats[:0], games)[:games], slices.Grow(t.next[:0], games)[:games]
	for i := range t.seats {
		t.seats[i] = seat{card: t.Card, game: int32(i), total: int32(t.Card.State().Total)}
	}
	if t.Each != nil {
		t.logs = append(t.logs[:0], make([]gameLog, games)...)
	}
	if t.dealers == nil {
		t.dealers = make([]*dealer, t.Workers)
	}
	workers := t.Workers
	if _, ok := s.(BatchStrategy); ok {
		workers = 1
	}
	policy, _ := s.(*solver.Policy)
	for range t.Card.State().Open().Len() {
		rounds := slices.Collect(slices.Chunk(t.sorted(policy != nil && policy.UsesTotal()), roundSize))
		grades := make([]grades, len(rounds))
		err := t.each(workers, len(rounds), func(ctx context.Context, worker, i int) (int, error) {
			if t.dealers[worker] == nil {
				t.dealers[worker] = &dealer{table: t}
			}
			d := t.dealers[worker]
			d.seat(rounds[i], t.next[i*roundSize:])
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
		t.seats, t.next = t.next, t.seats
	}
	for _, d := range t.dealers {
		if d != nil {
			counts.add(&d.tally)
			d.tally = tally{}
		}
	}
	for _, seat := range t.seats {
		counts.finish(int(seat.total), seat.card.State().Upper)
		t.next[seat.game] = seat
	}
	t.seats, t.next = t.next, t.seats
	return nil
}

// sorted returns the seats in the order of their states, each in the low bits of its entry.
func (t *table) sorted(byTotal bool) []uint64 {
	const digitBits = 12 // the key is two digits for the boxes and the subtotal, and then one for the total
	from, to := slices.Grow(t.order[0][:0], len(t.seats))[:len(t.seats)], slices.Grow(t.order[1][:0], len(t.seats))[:len(t.seats)]
	for i := range t.seats {
		s := t.seats[i].card.State()
		key := uint64(s.Filled)<<8 | uint64(s.Upper)
		if s.Fifty {
			key |= 1 << 7
		}
		from[i] = (key<<digitBits|uint64(s.Total))<<seatBits | uint64(i)
	}
	for digit := range 3 {
		if digit == 0 && !byTotal {
			continue
		}
		var next [1<<digitBits + 1]int
		shift := seatBits + digit*digitBits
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
