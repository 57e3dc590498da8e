//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// available lists the kernels that this processor runs, the fastest first.
func available() []*Kernel {
	switch {
	case !cpu.X86.HasAVX2:
		return []*Kernel{twin}
	case !cpu.X86.HasAVX512F:
		return []*Kernel{avx2, twin}
	}
	return []*Kernel{avx512, avx2, twin}
}
