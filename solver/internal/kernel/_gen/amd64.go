package main

import (
	"bytes"
	"log"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// amd64 emits AVX2 at a width of 4, and AVX-512 at a width of 8.
type amd64 struct {
	*build.Context
	width  int
	maxima int // the number of maximum instructions so far
}

func newAMD64(width int) *amd64 { return &amd64{Context: build.NewContext(), width: width} }

func (m *amd64) registers() int { return 4 * m.width }

// readsPerLoad is higher for AVX-512, which is limited by the number of instructions rather than by loads.
func (m *amd64) readsPerLoad() int {
	if m.width == 8 {
		return 3
	}
	return 1
}

func (m *amd64) vector(n int) reg.Register {
	return m.part(n, map[int]reg.Spec{4: reg.S256, 8: reg.S512}[m.width])
}

func (m *amd64) part(n int, size reg.Spec) reg.Register { return reg.Vector.Lookup(reg.Index(n), size) }

// AVX-512 has a short encoding for offsets of up to 128 vectors in either direction. With a few registers that point
// into the table, every access can use it.
const reach = 128

var pointers = []reg.Register{reg.RAX, reg.RBX, reg.R9, reg.R10}

func (m *amd64) address(v value) operand.Op {
	size := 8 * m.width
	switch v.kind {
	case register:
		return m.vector(v.n)
	case pick:
		m.MOVL(operand.Mem{Base: reg.RSI, Disp: 4 * v.n}, reg.ECX)
		return operand.Mem{Base: reg.R8, Index: reg.RCX, Scale: uint8(m.width)}
	case step:
		return operand.Mem{Base: reg.R8, Disp: (1 + v.n) * size}
	default:
		return operand.Mem{Base: pointers[v.n/(2*reach)], Disp: (v.n%(2*reach) - reach) * size}
	}
}

func (m *amd64) function(name, parameters string) {
	m.Function(name)
	m.Attributes(attr.NOSPLIT)
	m.SignatureExpr("func(" + parameters + ")")
	m.Load(m.Param("v"), reg.RDI)
}

func (m *amd64) steps(name string) {
	m.function(name, "v *float64, steps []byte, worth *float64")
	m.Load(m.Param("steps").Base(), reg.RSI)
	m.Load(m.Param("steps").Len(), reg.RDX)
	m.Load(m.Param("worth"), reg.RBX)
	// RDX is a negative byte offset that counts up to 0. It indexes both the steps and their results, from their ends.
	const stepBytes = 16
	scale := uint8(8 * m.width / stepBytes)
	m.IMUL3Q(operand.U32(stepBytes), reg.RDX, reg.RDX)
	m.ADDQ(reg.RDX, reg.RSI)
	m.LEAQ(operand.Mem{Base: reg.RDI, Index: reg.RDX, Scale: scale, Disp: 8 * m.width}, reg.R8)
	m.NEGQ(reg.RDX)
	field := func(offset int) operand.Mem {
		return operand.Mem{Base: reg.RSI, Index: reg.RDX, Scale: 1, Disp: offset}
	}
	v := m.vector(0)
	m.Label("next")
	m.MOVL(field(8), reg.EAX)
	m.MOVL(field(12), reg.ECX)
	m.VBROADCASTSD(field(0), v)
	m.VADDPD(operand.Mem{Base: reg.RBX, Index: reg.RAX, Scale: 8}, v, v)
	m.VMAXPD(operand.Mem{Base: reg.RDI, Index: reg.RCX, Scale: uint8(m.width)}, v, v)
	m.VMOVUPD(v, operand.Mem{Base: reg.R8, Index: reg.RDX, Scale: scale})
	m.ADDQ(operand.Imm(stepBytes), reg.RDX)
	m.JNZ(operand.LabelRef("next"))
	m.end()
}

func (m *amd64) addScaled(name string) {
	m.function(name, addScaledParameters)
	m.Load(m.Param("scale"), m.part(1, reg.S128))
	v, scale := m.vector(0), m.vector(1)
	m.VBROADCASTSD(m.part(1, reg.S128), scale)
	m.eachVector(func(of func(reg.Register) operand.Mem) {
		m.VMULPD(of(reg.RSI), scale, v)
		m.VADDPD(of(reg.RDI), v, v)
	})
}

func (m *amd64) rank(name string) {
	m.function(name, rankParameters)
	m.Load(m.Param("tags"), reg.RBX)
	m.constant(1, rankOffset)
	v := m.vector(0)
	m.eachVector(func(of func(reg.Register) operand.Mem) {
		m.VADDPD(of(reg.RSI), m.vector(1), v)
		m.VPSLLQ(operand.Imm(tagBits), v, v)
		m.VPADDQ(of(reg.RBX), v, v)
	})
}

// eachVector loops over count values, which RSI points at. After each pass of the body, it stores register 0 in v.
func (m *amd64) eachVector(body func(of func(list reg.Register) operand.Mem)) {
	m.Load(m.Param("values"), reg.RSI)
	m.Load(m.Param("count"), reg.RDX)
	m.XORQ(reg.RCX, reg.RCX)
	m.Label("next")
	of := func(list reg.Register) operand.Mem { return operand.Mem{Base: list, Index: reg.RCX, Scale: 8} }
	body(of)
	m.VMOVUPD(m.vector(0), of(reg.RDI))
	m.ADDQ(operand.Imm(uint64(m.width)), reg.RCX)
	m.CMPQ(reg.RCX, reg.RDX)
	m.JLT(operand.LabelRef("next"))
	m.end()
}

func (m *amd64) begin(name string, r routine) {
	if r.hasPicks() {
		m.function(name, "v *float64, picks *uint32, results *float64")
		m.Load(m.Param("results"), reg.R8)
		m.Load(m.Param("picks"), reg.RSI)
	} else {
		m.function(name, r.parameters())
	}
	for i, pointer := range pointers {
		m.LEAQ(operand.Mem{Base: reg.RDI, Disp: (2*i + 1) * reach * 8 * m.width}, pointer)
	}
}

func (m *amd64) constant(to int, c float64) {
	m.MOVQ(operand.U64(math.Float64bits(c)), reg.RCX)
	m.VMOVQ(reg.RCX, m.part(to, reg.S128))
	m.VBROADCASTSD(m.part(to, reg.S128), m.vector(to))
}

func (m *amd64) load(to int, from value) { m.VMOVUPD(m.address(from), m.vector(to)) }

func (m *amd64) store(from, at int) { m.VMOVUPD(m.vector(from), m.address(value{place, at})) }

func (m *amd64) apply(o op, to, left int, right value) {
	instruction := [...]func(...operand.Op){opAdd: m.VADDPD, opMax: m.VMAXPD, opMul: m.VMULPD}[o]
	if o == opMax && m.width == 8 {
		// Worths are not negative, so they can be compared as integers too. The integer maximum runs on other execution
		// units, so alternating between the two is faster.
		m.maxima++
		if m.maxima%2 == 0 {
			instruction = m.VPMAXUQ
		}
	}
	instruction(m.address(right), m.vector(left), m.vector(to))
}

func (m *amd64) end() {
	m.VZEROUPPER()
	m.RET()
}

func (m *amd64) text() []byte {
	file, err := m.Result()
	if err == nil {
		err = pass.Compile.Execute(file)
	}
	if err != nil {
		log.Fatal(err)
	}
	text, err := printer.NewGoAsm(printer.Config{}).Print(file)
	if err != nil {
		log.Fatal(err)
	}
	_, text, _ = bytes.Cut(text, []byte("\n\n")) // past avo's own notice
	return text
}
