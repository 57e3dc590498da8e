package main

import (
	"bytes"
	"fmt"
	"math"
)

// arm64 emits NEON, two lanes wide. R0 points at the table, and R6 at the steps' results.
type arm64 struct {
	code bytes.Buffer
}

// scratch is the register that memory operands are loaded into, since arithmetic works only on registers.
const scratch = 31

func (m *arm64) registers() int { return scratch }

func (m *arm64) readsPerLoad() int { return 1 }

func (m *arm64) line(format string, args ...any) { fmt.Fprintf(&m.code, "\t"+format+"\n", args...) }

func (m *arm64) function(name string, argumentBytes int) {
	fmt.Fprintf(&m.code, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", name, argumentBytes)
	m.line("MOVD v+0(FP), R0")
}

func (m *arm64) steps(name string) {
	m.function(name, 40)
	m.line("MOVD steps_base+8(FP), R1")
	m.line("MOVD steps_len+16(FP), R2")
	m.line("MOVD worth+32(FP), R3")
	m.line("MOVD R0, R6")
	m.line("ADD $16, R0, R4")
	m.code.WriteString("next:\n")
	m.line("VLD1R (R1), [V0.D2]")
	m.line("MOVWU 8(R1), R5")
	m.line("ADD R5<<3, R3, R5")
	m.line("FMOVQ (R5), F1")
	m.apply(opAdd, 0, 0, value{register, 1})
	m.loadSlot(1, 12)
	m.apply(opMax, 0, 0, value{register, 1})
	m.line("FMOVQ.P F0, 16(R4)")
	m.line("ADD $16, R1")
	m.line("SUBS $1, R2")
	m.line("BNE next")
	m.end()
}

func (m *arm64) addScaled(name string) {
	m.function(name, 32)
	m.line("MOVD scale+24(FP), R5")
	m.line("VDUP R5, V2.D2")
	m.eachVector(func() {
		m.apply(opMul, 0, 0, value{register, 2})
		m.apply(opAdd, 0, 0, value{place, 0})
	})
}

func (m *arm64) rank(name string) {
	m.function(name, 32)
	m.line("MOVD tags+24(FP), R3")
	m.constant(2, rankOffset)
	m.eachVector(func() {
		m.apply(opAdd, 0, 0, value{register, 2})
		m.line("VSHL $%d, V0.D2, V0.D2", tagBits)
		m.line("FMOVQ.P 16(R3), F1")
		m.line("VADD V1.D2, V0.D2, V0.D2")
	})
}

// eachVector loops over count values, loading them into register 0. After the body, it stores that register in v.
func (m *arm64) eachVector(body func()) {
	m.line("MOVD values+8(FP), R1")
	m.line("MOVD count+16(FP), R2")
	m.code.WriteString("next:\n")
	m.line("FMOVQ.P 16(R1), F0")
	body()
	m.line("FMOVQ.P F0, 16(R0)")
	m.line("SUBS $2, R2")
	m.line("BNE next")
	m.end()
}

func (m *arm64) begin(name string, r routine) {
	if r.hasPicks() {
		m.function(name, 24)
		m.line("MOVD results+16(FP), R6")
		m.line("MOVD picks+8(FP), R1")
	} else {
		m.function(name, 8)
	}
}

func (m *arm64) constant(to int, c float64) {
	m.line("MOVD $%#x, R5", math.Float64bits(c))
	m.line("VDUP R5, V%d.D2", to)
}

// loadSlot loads the vector named by the Slot at this offset from R1.
func (m *arm64) loadSlot(to, offset int) {
	m.line("MOVWU %d(R1), R5", offset)
	m.line("ADD R5<<1, R6, R5")
	m.line("FMOVQ (R5), F%d", to)
}

func (m *arm64) load(to int, from value) {
	switch from.kind {
	case pick:
		m.loadSlot(to, 4*from.n)
	case step:
		m.line("FMOVQ %d(R6), F%d", 16*(1+from.n), to)
	default:
		m.line("FMOVQ %d(R0), F%d", 16*from.n, to)
	}
}

func (m *arm64) store(from, at int) { m.line("FMOVQ F%d, %d(R0)", from, 16*at) }

// apply writes machine words, since Go's assembler lacks these three instructions.
func (m *arm64) apply(o op, to, left int, right value) {
	if right.kind != register {
		m.load(scratch, right)
		right.n = scratch
	}
	word := [...]int{opAdd: 0x4e60d400, opMax: 0x4e60f400, opMul: 0x6e60dc00}[o]
	name := [...]string{opAdd: "fadd", opMax: "fmax", opMul: "fmul"}[o]
	m.line("WORD $%#x // %s v%d.2d, v%d.2d, v%d.2d", word|right.n<<16|left<<5|to, name, to, left, right.n)
}

func (m *arm64) end() { m.line("RET") }

func (m *arm64) text() []byte { return append([]byte("#include \"textflag.h\"\n"), m.code.Bytes()...) }
