package typed_test

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/yahtzee/yahtzee/engine/typed"
)

func TestReadFile(t *testing.T) {
	for file, want := range map[string]string{
		"":                            "",
		"é":                           "é",
		"\xef\xbb\xbfé\n":             "é\n",
		"\xff\xfe\xe9\x00\n\x00":      "é\n",
		"\xfe\xff\x00\xe9\x00\n":      "é\n",
		"# saved with \ufffd in it\n": "# saved with \ufffd in it\n",
	} {
		if got, err := typed.ReadFile(strings.NewReader(file)); got != want || err != nil {
			t.Errorf("%q reads as %q, %v; want %q", file, got, err, want)
		}
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for about, c := range map[string]struct{ file, line string }{
		"Windows-1251":             {"format: 1\nplayer: \xc8\xe2\xe0\xed\n", "line 2: "},
		"Windows-1252, far down":   {strings.Repeat("#\r\n", 5000) + "Gr\xfcn", "line 5001: "},
		"a bad byte after a mark":  {"\xef\xbb\xbfGr\xfcn", "line 1: "},
		"UTF-16 without a mark":    {"1\x00\n\x00", "line 1: "},
		"UTF-16 that is cut short": {"\xff\xfe1\x00\n\x002", "line 2: "},
		"half a surrogate pair":    {"\xff\xfe\x00\xd81\x00", "line 1: "},
		"UTF-32":                   {"\xff\xfe\x00\x001\x00\x00\x00", "line 1: "},
	} {
		_, err := typed.ReadFile(strings.NewReader(c.file))
		if err == nil || !strings.HasPrefix(err.Error(), c.line) || !strings.HasSuffix(err.Error(), "UTF-8") {
			t.Errorf("%s: got %v, want the advice to save %s as UTF-8", about, err, c.line)
		}
	}
}

// tripwire stands for a program that sends no more until it has an answer.
type tripwire struct{ t *testing.T }

func (w tripwire) Read([]byte) (int, error) {
	w.t.Error("Decode waits for more input")
	return 0, errors.ErrUnsupported
}

func TestDecodeNeverHoldsBackALine(t *testing.T) {
	for sent, want := range map[string]string{
		"\n": "\n", "1\n": "1\n", "{}\n": "{}\n", "\xff\n": "\xff\n", "\xef\xbb\xbf\n": "\n",
		"\xff\xfe1\x00\n\x00": "1\n", "\xfe\xff\x00\n": "\n",
	} {
		for _, r := range []io.Reader{strings.NewReader(sent), iotest.OneByteReader(strings.NewReader(sent))} {
			got, err := bufio.NewReader(typed.Decode(io.MultiReader(r, tripwire{t}))).ReadString('\n')
			if got != want || err != nil {
				t.Errorf("%q arrives as %q, %v", sent, got, err)
			}
		}
	}
}
