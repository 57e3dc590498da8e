package typed

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFile is the size in bytes of the largest file that is read whole.
const MaxFile = 1 << 20

// Decode converts a stream to UTF-8. The input is UTF-16 if a byte-order mark says so, and is otherwise passed through
// unchecked, so give each line to [CheckText]. A complete line is delivered without waiting for more input, so Decode is
// safe for interactive use.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, &eager{Transformer: unicode.BOMOverride(transform.Nop)})
}

// eager wraps [unicode.BOMOverride], which waits for three bytes before it decides on the encoding. That would block on a
// shorter first line, such as "1\n".
type eager struct {
	transform.Transformer
	started bool
}

func (u *eager) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	isShortLine := !u.started && len(src) < len("\ufeff") && bytes.ContainsAny(src, "\r\n")
	written, read, err = u.Transformer.Transform(dst, src, atEOF || isShortLine)
	u.started = u.started || read > 0
	return written, read, err
}

var (
	errEncoding = errors.New("the text is not valid UTF-8: save it as UTF-8")
	// ErrNotText is the error for text that contains a zero byte.
	ErrNotText = errors.New("this is not a text file, or it is UTF-16 without a byte-order mark: save it as plain text in UTF-8")
)

// CheckText refuses text from [Decode] that was in another encoding or damaged, with the advice to save it as UTF-8.
func CheckText(text []byte) error {
	switch {
	case bytes.IndexByte(text, 0) >= 0:
		return ErrNotText
	case bytes.ContainsRune(text, utf8.RuneError): // a bad byte, or what the UTF-16 decoder puts in its place
		return errEncoding
	}
	return nil
}

// ReadBytes returns the whole of a file, and refuses one that is larger than [MaxFile].
func ReadBytes(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFile+1))
	if len(data) > MaxFile {
		return nil, errors.New("the file is larger than the limit of 1 MiB")
	}
	return data, err
}

// ReadFile returns the whole text of a file, as [Decode] reads it. It refuses the first line that is not valid.
func ReadFile(r io.Reader) (string, error) {
	data, err := ReadBytes(r)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(Decode(bytes.NewReader(data)))
	if err != nil {
		return "", err
	}
	// If the file is valid UTF-8, any replacement character (U+FFFD) was already in it, and is not a decoding error.
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return string(text), nil
	}
	for i, line := range Lines(string(text)) {
		if err := CheckText([]byte(line)); err != nil {
			return "", fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return string(text), nil
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\x1a", "", "\ufeff", "")

// Lines splits text at line ends of any kind.
func Lines(text string) []string { return strings.Split(lineEnds.Replace(text), "\n") }

// Padding is the characters that a spreadsheet's empty cells leave at the ends of a line.
const Padding = ",; \t"

var quotedRow = Pattern(`^"(.*?)"(?:[,;\t](?:"")?)*$`)

// UnquoteRow removes the quotes that a spreadsheet puts around a line of text when it saves the line as CSV.
func UnquoteRow(line string) string {
	if m := quotedRow().FindStringSubmatch(line); m != nil {
		return strings.ReplaceAll(m[1], `""`, `"`)
	}
	return line
}
