//go:build simd128 && !purego

package kernel

// available lists the kernels, the fastest first. The host must supply the module that _gen -wasm writes,
// so only a build with the tag simd128 asks for it.
func available() []*Kernel { return []*Kernel{simd128, twin} }
