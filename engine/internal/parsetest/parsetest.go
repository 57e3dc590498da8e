// Package parsetest has the checks that the tests of the engine's parsers share.
package parsetest

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Refused checks that the error for some input names the cause, in one line.
func Refused(t *testing.T, input string, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%q: got %v, want one line with %q", input, err, cause)
	}
}

// Check tests a parser. Every text in a list of same must give a value that prints as the list's first text.
// Every key of bad must be refused, with the cause that it maps to.
func Check[T any](t *testing.T, parse func(string) (T, error), same [][]string, bad map[string]string) {
	t.Helper()
	for _, texts := range same {
		for _, text := range texts {
			if got, err := parse(text); err != nil || fmt.Sprint(got) != texts[0] {
				t.Errorf("%q reads as %v, %v; want %s", text, got, err, texts[0])
			}
		}
	}
	for text, cause := range bad {
		_, err := parse(text)
		Refused(t, text, err, cause)
	}
}

// RoundTrips checks that a parser either refuses a text in one short line, or gives a value that survives being
// printed and parsed again.
func RoundTrips[T any](t *testing.T, parse func(string) (T, error), text string) {
	t.Helper()
	value, err := parse(text)
	if err != nil {
		if message := err.Error(); strings.ContainsAny(message, "\n\r\x1b") || len(message) > 3000 {
			t.Errorf("%q is refused with %q", text, message)
		}
		return
	}
	if again, err := parse(fmt.Sprint(value)); err != nil || fmt.Sprint(again) != fmt.Sprint(value) {
		t.Errorf("%q reads as %q, and that as %v, %v", text, fmt.Sprint(value), again, err)
	}
}

// Unicode returns the Unicode encodings in which people's programs save text.
func Unicode() []encoding.Encoding {
	return []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
}

// AsSaved returns a text in each of the encodings, with each kind of line end. It panics if one cannot hold the text.
func AsSaved(text string, encodings []encoding.Encoding) (files []string) {
	for _, e := range encodings {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			file, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", end))
			if err != nil {
				panic(err)
			}
			files = append(files, file)
		}
	}
	return files
}
