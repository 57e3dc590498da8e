package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// wasm emits WebAssembly's SIMD instructions, which Go's assembler lacks. So it writes a separate module, which imports
// Go's memory.
//
// A v128 has two lanes. A vector is several v128s side by side, which spreads the overhead of each call from Go over
// more lanes. A routine loops over the v128s of a vector.
type wasm struct {
	width                  int
	types, exports, bodies [][]byte
	code                   []byte // of the current function
	counter                int    // the index of its first local after the parameters; the registers follow
}

// The codes of the binary format.
const (
	typeI32, typeF64, typeV128, typeFunc, typeNone = 0x7f, 0x7c, 0x7b, 0x60, 0x40

	codeLoop, codeEnd, codeBranchIf = 0x03, 0x0b, 0x0d
	codeGet, codeSet                = 0x20, 0x21
	codeLoad32                      = 0x28
	codeInt, codeFloat              = 0x41, 0x44
	codeAdd, codeMul                = 0x6a, 0x6c

	// These follow the prefix.
	simdPrefix                            = 0xfd
	simdLoad, simdLoadSplat, simdStore    = 0x00, 0x0a, 0x0b
	simdSplat, simdAdd, simdMul, simdPMax = 0x14, 0xf0, 0xf2, 0xf7
	simdShiftLeft, simdAddWhole           = 0xcb, 0xce
)

// simdOps uses pmax, which compiles to one instruction. max needs several, to handle NaN and -0.
var simdOps = [...]int{opAdd: simdAdd, opMax: simdPMax, opMul: simdMul}

// table is the first parameter of every routine. The one for rolls has two more.
const table, picks, results = 0, 1, 2

func (m *wasm) registers() int { return 15 }

func (m *wasm) readsPerLoad() int { return 1 }

// emit writes an opcode and its unsigned operands.
func (m *wasm) emit(code byte, operands ...int) {
	m.code = append(m.code, code)
	for _, n := range operands {
		m.code = binary.AppendUvarint(m.code, uint64(n))
	}
}

// integer pushes a constant, encoded as signed LEB128.
func (m *wasm) integer(n int) {
	m.emit(codeInt)
	for ; n < -64 || n >= 64; n >>= 7 {
		m.code = append(m.code, byte(n)|0x80)
	}
	m.code = append(m.code, byte(n)&0x7f)
}

func (m *wasm) simd(code int) { m.emit(simdPrefix, code) }

// memory loads or stores at an offset from the address on the stack, and promises no alignment.
func (m *wasm) memory(code, offset int) { m.emit(simdPrefix, code, 0, offset) }

func (m *wasm) register(n int) int { return m.counter + 1 + n }

func (m *wasm) function(name string, parameters ...byte) {
	m.exports = append(m.exports, slices.Concat(sized([]byte(name)), []byte{0, byte(len(m.types))}))
	m.types = append(m.types, slices.Concat([]byte{typeFunc}, sized(parameters), []byte{0}))
	m.counter = len(parameters)
	m.code = list([]byte{1, typeI32}, []byte{byte(m.registers()), typeV128})
}

// advance adds to a local.
func (m *wasm) advance(local, by int) {
	m.emit(codeGet, local)
	m.integer(by)
	m.emit(codeAdd)
	m.emit(codeSet, local)
}

// closeLoop counts a local down, and ends the function once that is 0.
func (m *wasm) closeLoop(local, by int) {
	m.advance(local, -by)
	m.emit(codeGet, local)
	m.emit(codeBranchIf, 0)
	m.emit(codeEnd)
	m.emit(codeEnd)
	m.bodies = append(m.bodies, sized(m.code))
}

// element replaces the index on top of the stack with base + index*bytes. base is a local.
func (m *wasm) element(base, bytes int) {
	m.integer(bytes)
	m.emit(codeMul)
	m.emit(codeGet, base)
	m.emit(codeAdd)
}

// slot reads the Slot at an offset from the address in a local, and pushes the address of the result that it names.
func (m *wasm) slot(results, local, offset int) {
	m.emit(codeGet, local)
	m.emit(codeLoad32, 0, offset)
	m.element(results, m.width)
}

func (m *wasm) steps(name string) {
	const step, count, worth = 1, 2, 3
	m.function(name, typeI32, typeI32, typeI32, typeI32)
	result := m.counter
	m.emit(codeGet, table)
	m.emit(codeSet, result)
	m.emit(codeLoop, typeNone)
	for offset := 0; offset < 8*m.width; offset += 16 {
		m.emit(codeGet, result)
		m.emit(codeGet, step)
		m.memory(simdLoadSplat, 0)
		m.emit(codeGet, step)
		m.emit(codeLoad32, 0, 8)
		m.element(worth, 8)
		m.memory(simdLoad, offset)
		m.simd(simdAdd)
		m.slot(table, step, 12)
		m.memory(simdLoad, offset)
		m.simd(simdPMax)
		m.memory(simdStore, 8*m.width+offset)
	}
	m.advance(result, 8*m.width)
	m.advance(step, 16)
	m.closeLoop(count, 1)
}

func (m *wasm) addScaled(name string) {
	const sums, values, count, scale = 0, 1, 2, 3
	m.function(name, typeI32, typeI32, typeI32, typeF64)
	m.emit(codeLoop, typeNone)
	m.emit(codeGet, sums)
	m.emit(codeGet, values)
	m.memory(simdLoad, 0)
	m.emit(codeGet, scale)
	m.simd(simdSplat)
	m.simd(simdMul)
	m.emit(codeGet, sums)
	m.memory(simdLoad, 0)
	m.simd(simdAdd)
	m.memory(simdStore, 0)
	m.advance(sums, 16)
	m.advance(values, 16)
	m.closeLoop(count, 2)
}

func (m *wasm) rank(name string) {
	const ranks, values, count, tags = 0, 1, 2, 3
	m.function(name, typeI32, typeI32, typeI32, typeI32)
	m.constant(0, rankOffset)
	m.emit(codeLoop, typeNone)
	m.emit(codeGet, ranks)
	m.emit(codeGet, values)
	m.memory(simdLoad, 0)
	m.push(value{register, 0})
	m.simd(simdAdd)
	m.integer(tagBits)
	m.simd(simdShiftLeft)
	m.emit(codeGet, tags)
	m.memory(simdLoad, 0)
	m.simd(simdAddWhole)
	m.memory(simdStore, 0)
	for _, list := range []int{ranks, values, tags} {
		m.advance(list, 16)
	}
	m.closeLoop(count, 2)
}

func (m *wasm) begin(name string, r routine) {
	if r.hasPicks() {
		m.function(name, typeI32, typeI32, typeI32)
	} else {
		m.function(name, typeI32)
	}
	m.integer(m.width)
	m.emit(codeSet, m.counter)
	m.emit(codeLoop, typeNone)
}

func (m *wasm) constant(to int, c float64) {
	m.emit(codeFloat)
	m.code = binary.LittleEndian.AppendUint64(m.code, math.Float64bits(c))
	m.simd(simdSplat)
	m.emit(codeSet, m.register(to))
}

func (m *wasm) push(v value) {
	switch v.kind {
	case register:
		m.emit(codeGet, m.register(v.n))
	case pick:
		m.slot(results, picks, 4*v.n)
		m.memory(simdLoad, 0)
	case step:
		m.emit(codeGet, results)
		m.memory(simdLoad, 8*m.width*(1+v.n))
	default:
		m.emit(codeGet, table)
		m.memory(simdLoad, 8*m.width*v.n)
	}
}

func (m *wasm) load(to int, from value) {
	m.push(from)
	m.emit(codeSet, m.register(to))
}

func (m *wasm) apply(o op, to, left int, right value) {
	m.push(value{register, left})
	m.push(right)
	m.simd(simdOps[o])
	m.emit(codeSet, m.register(to))
}

func (m *wasm) store(from, at int) {
	m.emit(codeGet, table)
	m.push(value{register, from})
	m.memory(simdStore, 8*m.width*at)
}

func (m *wasm) end() {
	m.advance(table, 16)
	if m.counter > results {
		m.advance(results, 16)
	}
	m.closeLoop(m.counter, 2)
}

// text returns the module. Each function has a type of its own, with the same number.
func (m *wasm) text() []byte {
	const typeSection, importSection, functionSection, exportSection, codeSection = 1, 2, 3, 7, 10
	section := func(id byte, entries ...[]byte) []byte { return append([]byte{id}, sized(list(entries...))...) }
	anyMemory := []byte{2, 0, 0}
	var functions [][]byte
	for n := range m.types {
		functions = append(functions, []byte{byte(n)})
	}
	return slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		section(typeSection, m.types...),
		section(importSection, slices.Concat(sized([]byte("go")), sized([]byte("mem")), anyMemory)),
		section(functionSection, functions...),
		section(exportSection, m.exports...),
		section(codeSection, m.bodies...),
	)
}

func sized(content []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
}

func list(entries ...[]byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(entries))), slices.Concat(entries...)...)
}

// imports declares the module's routines to Go. An import takes no slice and no int, so the loops get wrappers.
func imports(t target) []byte {
	text := fmt.Appendf(nil, "package kernel\n\nimport \"unsafe\"\n\n%s", t.variable())
	declare := func(name, goName, parameters string) {
		text = fmt.Appendf(text, "\n//go:wasmimport kernel %s%s\n//go:noescape\nfunc %s(%s)\n", name, t.name, goName, parameters)
	}
	text = fmt.Appendf(text, `
func steps%[1]s(v *float64, steps []Step, worth *float64) {
	importedSteps(v, unsafe.Pointer(&steps[0]), int32(len(steps)), worth)
}

func addScaled%[1]s(%s) {
	importedAddScaled(v, values, int32(count), scale)
}

func rank%[1]s(%[3]s) {
	importedRank(v, values, int32(count), tags)
}
`, t.name, addScaledParameters, rankParameters)
	declare("steps", "importedSteps", "v *float64, steps unsafe.Pointer, count int32, worth *float64")
	declare("addScaled", "importedAddScaled", "v, values *float64, count int32, scale float64")
	declare("rank", "importedRank", "v, values *float64, count int32, tags *uint64")
	for _, r := range allRoutines() {
		declare(r.name, r.name+t.name, r.parameters())
	}
	return formatted(text)
}
