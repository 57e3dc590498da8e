//go:build purego || !(amd64 || arm64 || (wasm && simd128))

package kernel

// available lists the kernels that this processor runs.
func available() []*Kernel { return []*Kernel{twin} }
