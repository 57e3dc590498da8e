package solver

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// newBuffer asks for huge pages if the buffer is large. To touch hundreds of megabytes for the first time
// in small pages takes as long as the work that fills them.
func newBuffer(values int) []float64 {
	const hugePage = 2 << 20
	buffer := make([]float64, values)
	if 8*values >= 4*hugePage {
		// Where the system declines, the buffer is only slower.
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&buffer[0])), 8*values), unix.MADV_HUGEPAGE)
	}
	return buffer
}
