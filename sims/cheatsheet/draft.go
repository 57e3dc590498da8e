package cheatsheet

import (
	"math/bits"
	"slices"
)

// A draft is a list of lines that the search is improving against a sample. It tracks which line decides each holding, and
// keeps running totals of what every other line would gain there. From those totals it can find the best line to insert, and
// where, without another pass over the sample.
type draft struct {
	*catalogue
	holdings []holding
	lines    []candidate
	// places[i] belongs to lines[i]. An extra last place stands for the default move, which rolls all the dice again.
	places []place
	// fitting has a bit set for each holding: bit i is set if places[i] fits the holding. The lowest bit decides the move.
	fitting []uint64
	value   int64
}

type place struct {
	// values has the value of the line's move for each holding that it fits. Clones of a draft share this slice.
	values []int32
	// tally is indexed by when, row and fact. Each entry is the total gain from playing the row's step instead of this line,
	// over the holdings that this line decides and for which the fact is true.
	tally []int32
}

func (c *catalogue) newDraft(holdings []holding, lines []candidate) *draft {
	d := &draft{catalogue: c, holdings: holdings, fitting: slices.Repeat([]uint64{1}, len(holdings))}
	d.places = []place{d.newPlace()}
	for i := range holdings {
		d.places[0].values[i] = holdings[i].values[0]
	}
	for at, line := range lines {
		d.list(at, line)
	}
	for i := range holdings {
		d.count(i, d.fitting[i], 1)
	}
	return d
}

func (d *draft) newPlace() place {
	return place{make([]int32, len(d.holdings)), make([]int32, int(afterAnyRoll)*d.rows()*len(d.facts))}
}

func (d *draft) clone() *draft {
	c := *d
	c.lines, c.places, c.fitting = slices.Clone(d.lines), slices.Clone(d.places), slices.Clone(d.fitting)
	for at := range c.places {
		c.places[at].tally = slices.Clone(c.places[at].tally)
	}
	return &c
}

// count adds holding i to the draft's value, and to the tally of the lowest place in the bit set places. A sign of -1
// subtracts it instead.
func (d *draft) count(i int, places uint64, sign int32) {
	h, p, n := &d.holdings[i], &d.places[bits.TrailingZeros64(places)], len(d.facts)
	value, tally := p.values[i], p.tally[int(h.when)*d.rows()*n:]
	d.value += int64(sign * value)
	for _, row := range h.fitting {
		if gain := sign * (h.values[h.byRow[row]] - value); gain != 0 {
			sums := tally[int(row)*n:][:n]
			for facts := h.facts; facts != 0; facts &= facts - 1 {
				sums[bits.TrailingZeros64(facts)] += gain
			}
		}
	}
}

// list inserts a line and updates which holdings it fits. The caller must update the tallies.
func (d *draft) list(at int, line candidate) {
	p := d.newPlace()
	d.lines, d.places = slices.Insert(d.lines, at, line), slices.Insert(d.places, at, p)
	for i, fitting := range d.fitting {
		d.fitting[i] = fitting&(1<<at-1) | fitting>>at<<(at+1)
		if move := line.move(&d.holdings[i]); move != noFit {
			d.fitting[i] |= 1 << at
			p.values[i] = d.holdings[i].values[move]
		}
	}
}

func (d *draft) insert(at int, line candidate) {
	d.list(at, line)
	for i, fitting := range d.fitting {
		if bits.TrailingZeros64(fitting) == at {
			d.count(i, fitting&^(1<<at), -1)
			d.count(i, fitting, 1)
		}
	}
}

func (d *draft) remove(at int) (gone candidate) {
	for i, fitting := range d.fitting {
		if bits.TrailingZeros64(fitting) == at {
			d.value -= int64(d.places[at].values[i])
			d.count(i, fitting&^(1<<at), 1)
		}
		d.fitting[i] = fitting&(1<<at-1) | fitting>>(at+1)<<at
	}
	gone = d.lines[at]
	d.lines, d.places = slices.Delete(d.lines, at, at+1), slices.Delete(d.places, at, at+1)
	return gone
}

// bestAddition returns the line whose insertion gains most, and the index at which to insert it. It skips every line that
// has the same step as a banned one.
func (d *draft) bestAddition(banned []candidate) (where int, best candidate, gain int64) {
	sums := make([]int64, len(d.places[0].tally)) // the tallies of this place and all below it, which a new line here would override
	first, later := sums[:len(sums)/2], sums[len(sums)/2:]
	for at, p := range slices.Backward(d.places) {
		for i, sum := range p.tally {
			sums[i] += int64(sum)
		}
		for i := range d.options {
			o := &d.options[i]
			a, b := first[o.sums[0]]+first[o.sums[1]]-first[o.sums[2]], later[o.sums[0]]+later[o.sums[1]]-later[o.sums[2]]
			if max(a, b, a+b) <= gain || slices.ContainsFunc(banned, func(c candidate) bool { return c.row == o.row }) {
				continue
			}
			where, best, gain = at, candidate{o, afterAnyRoll}, max(a, b, a+b)
			if a < 0 {
				best.when = afterLaterRolls
			} else if b < 0 {
				best.when = afterFirstRoll
			}
		}
	}
	return where, best, gain
}

// fill keeps inserting the best line until the draft has the given number of lines, or no line gains anything.
func (d *draft) fill(lines int, banned ...candidate) {
	for len(d.lines) < lines {
		at, line, gain := d.bestAddition(banned)
		if gain == 0 {
			return
		}
		d.insert(at, line)
	}
}

// trim keeps removing the least useful line until the draft has at most the given number of lines, and each gains something.
func (d *draft) trim(lines int) {
	for len(d.lines) > 0 {
		worths := make([]int64, len(d.lines))
		for i, fitting := range d.fitting {
			if others := fitting & (fitting - 1); others != 0 {
				first, second := bits.TrailingZeros64(fitting), bits.TrailingZeros64(others)
				worths[first] += int64(d.places[first].values[i] - d.places[second].values[i])
			}
		}
		least := slices.Min(worths)
		if len(d.lines) <= lines && least > 0 {
			return
		}
		d.remove(slices.Index(worths, least))
	}
}
