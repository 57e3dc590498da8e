//go:build simd128 && !purego

package kernel

// assembled lists the assembly, the fastest first. The host must supply the module that _gen -wasm writes,
// so only a build with the tag simd128 asks for it.
func assembled() [][]assembly { return [][]assembly{simd128} }
