//go:build purego || !(amd64 || arm64 || (wasm && simd128))

package kernel

// assembled lists the assembly that this processor runs.
func assembled() [][]assembly { return nil }
