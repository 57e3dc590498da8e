//go:build !linux

package solver

func newBuffer(values int) []float64 { return make([]float64, values) }
