//go:build !purego

package kernel

// available lists the kernels that this processor runs, the fastest first. Every arm64 has NEON.
func available() []*Kernel { return []*Kernel{neon, twin} }
