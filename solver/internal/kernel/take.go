package kernel

import "unsafe"

// Take gives each taken roll the worth that [Vectors.Score] found for its pick. It must follow each
// [Vectors.Choose] in a menu's turn.
func (v *Vectors) Take(m *Menu) {
	if len(m.Taken) > 0 {
		v.take(m, false)
	}
}

// take moves vectors as arrays, which is several times as fast as a call of copy for each.
func (v *Vectors) take(m *Menu, fromPicks bool) {
	switch v.Width {
	case 1:
		takeAs[[1]float64](v, m, fromPicks)
	case 2:
		takeAs[[2]float64](v, m, fromPicks)
	case 4:
		takeAs[[4]float64](v, m, fromPicks)
	default:
		takeAs[[MaxWidth]float64](v, m, fromPicks)
	}
}

func takeAs[Vector any](v *Vectors, m *Menu, fromPicks bool) {
	values := unsafe.Slice((*Vector)(unsafe.Pointer(&v.values[0])), len(v.values)/v.Width)
	taken := unsafe.Slice((*Vector)(unsafe.Pointer(&v.taken[0])), len(m.Picks))
	for i, roll := range m.Taken {
		if fromPicks {
			taken[i] = values[m.Picks[roll]/8]
		}
		values[roll] = taken[i]
	}
}
