package kernel

import "unsafe"

// Take resets each roll in [Menu.Taken] to the worth of its pick, since such a roll may not be rerolled. Call it after
// each [Vectors.Choose].
func (v *Vectors) Take(m *Menu) {
	if len(m.Taken) > 0 {
		v.take(m, nil)
	}
}

// take copies the vectors as arrays, which is several times as fast as calling copy for each. If results is not nil, it
// first saves the worths of the picks from there.
func (v *Vectors) take(m *Menu, results []float64) {
	switch v.Width {
	case 1:
		takeAs[[1]float64](v, m, results)
	case 2:
		takeAs[[2]float64](v, m, results)
	case 4:
		takeAs[[4]float64](v, m, results)
	default:
		takeAs[[MaxWidth]float64](v, m, results)
	}
}

func takeAs[Vector any](v *Vectors, m *Menu, results []float64) {
	values := unsafe.Slice((*Vector)(unsafe.Pointer(&v.values[0])), len(v.values)/v.Width)
	taken := unsafe.Slice((*Vector)(unsafe.Pointer(&v.taken[0])), len(m.Picks))
	for i, roll := range m.Taken {
		if results != nil {
			taken[i] = *(*Vector)(unsafe.Pointer(&results[int(m.Picks[roll]/8)*v.Width]))
		}
		values[roll] = taken[i]
	}
}
