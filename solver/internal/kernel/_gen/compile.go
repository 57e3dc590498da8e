package main

import (
	"cmp"
	"slices"
)

// A machine emits instructions for one kind of processor.
type machine interface {
	// registers returns how many vector registers the compiler may use.
	registers() int
	// readsPerLoad returns how many later reads make it worth loading an operand into a register.
	readsPerLoad() int
	// steps, addScaled and rank write the routines that are loops.
	steps(name string)
	addScaled(name string)
	rank(name string)
	begin(name string, r routine)
	constant(to int, c float64)
	load(to int, from value)
	apply(o op, to, left int, right value)
	store(from, place int)
	end()
	text() []byte
}

// A touch is one statement's reading or writing of a value.
type touch struct {
	statement int
	value     value
	writes    bool
}

// keepers does the register allocation. It returns the touches after which a value stays in a register until its next
// read. Temps must always stay. The remaining registers go to the values that are read again soonest.
func keepers(code []statement, registers int) map[touch]bool {
	type wait struct {
		touch
		until int
	}
	var waits []wait
	last := map[value]touch{}
	for i, s := range code {
		for _, v := range s.sources {
			if before, ok := last[v]; ok {
				waits = append(waits, wait{before, i})
			}
			last[v] = touch{i, v, false}
		}
		last[s.result] = touch{i, s.result, true}
	}
	slices.SortStableFunc(waits, func(a, b wait) int {
		return cmp.Or(cmp.Compare(b.value.kind, a.value.kind), cmp.Compare(a.until-a.statement, b.until-b.statement))
	})
	keep := map[touch]bool{}
	busy := make([]int, 2*len(code)) // registers in use during statement i, at 2i, and after it
	for _, w := range waits {
		from := 2 * w.statement
		if w.writes {
			from++
		}
		if span := busy[from : 2*w.until]; slices.Max(span) < registers {
			keep[w.touch] = true
			for i := range span {
				span[i]++
			}
		} else if w.value.kind == temp {
			panic("too few registers")
		}
	}
	return keep
}

// keptReads counts the later reads that a value's register would serve.
func keptReads(code []statement, keep map[touch]bool, t touch) (reads int) {
	for i := t.statement + 1; keep[t]; i++ {
		if slices.Contains(code[i].sources, t.value) {
			t.statement = i
			reads++
		}
	}
	return reads
}

// compile turns a routine's statements into instructions.
func compile(m machine, name string, r routine) {
	// One register holds the scale, and one takes each statement's result.
	scaleRegister, scale := m.registers()-1, 0.0
	keep := keepers(r.statements, m.registers()-2)
	held := make([]*value, scaleRegister) // by register
	holding := func(v value) int {
		return slices.IndexFunc(held, func(h *value) bool { return h != nil && *h == v })
	}

	m.begin(name, r)
	for i, s := range r.statements {
		sources := slices.Clone(s.sources)
		if s.op == opMax { // the order does not matter, and starting from a register saves a load
			slices.SortStableFunc(sources, func(a, b value) int { return min(holding(b), 0) - min(holding(a), 0) })
		}
		result := slices.Index(held, nil)
		held[result] = &value{register, result}
		left := result
		for n, v := range sources {
			at := holding(v)
			free := slices.Index(held, nil)
			reads := keptReads(r.statements, keep, touch{i, v, false})
			isWorthLoading := reads >= m.readsPerLoad() || reads > 0 && n == 0 // the first is loaded anyway
			if at < 0 && free >= 0 && isWorthLoading {
				at, held[free] = free, &v
				m.load(at, v)
			}
			switch {
			case n == 0 && at < 0:
				m.load(result, v)
			case n == 0:
				left = at
			case at < 0:
				m.apply(s.op, result, left, v)
				left = result
			default:
				m.apply(s.op, result, left, value{register, at})
				left = result
			}
			if at >= 0 && !keep[touch{i, v, false}] && n > 0 {
				held[at] = nil
			}
		}
		if at := holding(sources[0]); at >= 0 && !keep[touch{i, sources[0], false}] {
			held[at] = nil
		}
		if s.scale != 0 {
			if s.scale != scale {
				scale = s.scale
				m.constant(scaleRegister, scale)
			}
			m.apply(opMul, result, result, value{register, scaleRegister})
		}
		if s.result.kind == place {
			m.store(result, s.result.n)
		}
		if held[result] = nil; keep[touch{i, s.result, true}] {
			held[result] = &s.result
		}
	}
	m.end()
}
