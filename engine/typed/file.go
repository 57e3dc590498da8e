package typed

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFile is the size in bytes of the largest file that is read whole.
const MaxFile = 1 << 20

// Decode turns text as people save it into UTF-8: UTF-8 or UTF-16, with or without a byte-order
// mark, or Windows-1252. It waits for the first two bytes, and after that never for more than it passes on.
//
// No one library call opens every file that a release has opened. [unicode.BOMOverride] garbles UTF-16
// without a mark, and either UTF-8 or Windows-1252. The charset.NewReader of x/net garbles the first
// too, and waits for 1,024 bytes, so that a program that sends one line of a batch gets no answer.
func Decode(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	var guess transform.Transformer = utf8Or1252{}
	start, err := buffered.Peek(2)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return io.MultiReader(buffered, failing{err})
	case len(start) == 2 && start[0] != 0 && start[1] == 0:
		guess = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(start) == 2 && start[0] == 0 && start[1] != 0:
		guess = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return transform.NewReader(buffered, unicode.BOMOverride(guess))
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// utf8Or1252 passes UTF-8 through, and reads any other byte as Windows-1252.
type utf8Or1252 struct{ transform.NopResetter }

func (utf8Or1252) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if len(src) <= len(dst) && utf8.Valid(src) {
		return copy(dst, src), len(src), nil
	}
	for read < len(src) {
		r, size := utf8.DecodeRune(src[read:])
		switch {
		case !atEOF && !utf8.FullRune(src[read:]):
			return written, read, transform.ErrShortSrc
		case len(dst)-written < utf8.UTFMax:
			return written, read, transform.ErrShortDst
		case r == utf8.RuneError && size == 1:
			r = charmap.Windows1252.DecodeByte(src[read])
		}
		written += utf8.EncodeRune(dst[written:], r)
		read += size
	}
	return written, read, nil
}

// ReadFile returns the whole of a text file as UTF-8.
func ReadFile(r io.Reader) (string, error) {
	limited := &io.LimitedReader{R: r, N: MaxFile + 1}
	text, err := io.ReadAll(Decode(limited))
	switch {
	case err != nil:
		return "", err
	case limited.N == 0:
		return "", errors.New("the file is larger than the limit of 1 MiB")
	case bytes.IndexByte(text, 0) >= 0:
		return "", errors.New("this is not a text file: save it as plain text or CSV")
	}
	return string(text), nil
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\x1a", "", "\ufeff", "")

// Lines splits text at line ends of any kind.
func Lines(text string) []string { return strings.Split(lineEnds.Replace(text), "\n") }

// Padding is what a spreadsheet's empty cells leave at the ends of a line.
const Padding = ",; \t"

var quotedRow = Pattern(`^"(.*?)"(?:[,;\t](?:"")?)*$`)

// UnquoteRow undoes a spreadsheet's quotes around a line of text.
func UnquoteRow(line string) string {
	if m := quotedRow().FindStringSubmatch(line); m != nil {
		return strings.ReplaceAll(m[1], `""`, `"`)
	}
	return line
}
