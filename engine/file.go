package engine

import (
	"io"

	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// MaxText is the size in bytes of the largest card file or game record.
const MaxText = typed.MaxFile

// DecodeText turns text as people save it into UTF-8: UTF-8 or UTF-16, with or without a byte-order
// mark, or Windows-1252. It waits for the first two bytes, and after that never for more than it passes on.
func DecodeText(r io.Reader) io.Reader { return typed.Decode(r) }
