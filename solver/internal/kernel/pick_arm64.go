//go:build !purego

package kernel

// assembled lists the assembly that this processor runs, the fastest first. Every arm64 has NEON.
func assembled() [][]assembly { return [][]assembly{neon} }
