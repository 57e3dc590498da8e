//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// assembled lists the assembly that this processor runs, the fastest first.
func assembled() [][]assembly {
	switch {
	case !cpu.X86.HasAVX2:
		return nil
	case !cpu.X86.HasAVX512F:
		return [][]assembly{avx2}
	}
	return [][]assembly{avx512, avx2}
}
