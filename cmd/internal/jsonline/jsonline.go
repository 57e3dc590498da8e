// Package jsonline reads the lines that programs send: one JSON object each. It is strict, so that a
// mistyped or repeated key is reported instead of ignored.
package jsonline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// A Line is the object on one line of a batch, or of env's input. It keeps the first fault that is found
// in it, so a caller can read all its keys and check once.
type Line struct {
	members []member // sorted by key
	err     error
}

type member struct {
	key   string
	value json.RawMessage
}

// A Form says what the lines of a command look like.
type Form struct {
	Example string
	// Keys are those that the command reads. A program may add its own, such as an id.
	Keys []string
}

func (f Form) String() string { return "a line is one JSON object, as in " + f.Example }

var straighten = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "\u00a0", " ")

// Parse reads a line. It refuses a key that is given twice, or that looks like a typo for one of the form's keys.
func (f Form) Parse(text []byte) *Line {
	if len(text) > typed.MaxFile {
		return &Line{err: errors.New("the line is longer than the limit of 1 MiB")}
	}
	if err := typed.CheckText(text); err != nil {
		return &Line{err: err}
	}
	line, err := ParseObject(text)
	if err != nil {
		// An editor curls the quotes, and a spreadsheet adds its own, and empty cells.
		line, err = ParseObject([]byte(typed.UnquoteRow(strings.TrimRight(straighten.Replace(string(text)), typed.Padding))))
	}
	if _, isNoJSON := errors.AsType[*json.SyntaxError](err); isNoJSON {
		line.Refuse("%w: %s", err, f)
	} else if err != nil {
		line.Refuse("%s", f)
	}
	for _, m := range line.members {
		if known, ok := f.meant(m.key, line); ok {
			line.Refuse("the key %.40q looks like a slip: write %q, or give a key of your own another name", m.key, known)
		}
	}
	return line
}

// Need refuses a line that lacks a key.
func (f Form) Need(line *Line, key string) {
	if !line.Has(key) {
		line.Refuse("%q is missing: %s", key, f)
	}
}

// meant returns the key that another is a near miss of: it differs only in letter case or punctuation or,
// if the line lacks the right key, by one slip after the first letter.
func (f Form) meant(key string, line *Line) (known string, ok bool) {
	if slices.Contains(f.Keys, key) {
		return "", false
	}
	key = typed.Fold(key)
	for _, known := range f.Keys {
		rest, sameStart := strings.CutPrefix(key, known[:1])
		if key == known || sameStart && len(known) > len("vs") && oneSlipApart(rest, known[1:]) && !line.Has(known) {
			return known, true
		}
	}
	return "", false
}

// oneSlipApart reports whether words differ at most by one letter that is added or changed, or by two that are swapped.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// A jsonKey equals no other, so a map keeps both values of a key that is given twice. With strings for keys,
// json.Unmarshal would keep the last in silence.
type jsonKey struct{ name *string }

func (k *jsonKey) UnmarshalText(text []byte) error {
	k.name = new(string(text))
	return nil
}

// ParseObject returns an error if the text is no JSON object. A key that is given twice is a fault of the line.
func ParseObject(text []byte) (*Line, error) {
	var members map[jsonKey]json.RawMessage
	err := json.Unmarshal(text, &members)
	l := &Line{members: make([]member, 0, len(members))}
	for key, value := range members {
		l.members = append(l.members, member{*key.name, value})
	}
	slices.SortFunc(l.members, func(a, b member) int { return cmp.Compare(a.key, b.key) })
	for i, m := range l.members {
		if i > 0 && m.key == l.members[i-1].key {
			l.Refuse("the key %.40q is given twice", m.key)
		}
	}
	return l, err
}

// Err returns the line's first fault, if it has one.
func (l *Line) Err() error { return l.err }

// Keys returns the line's keys, sorted.
func (l *Line) Keys() (keys []string) {
	for _, m := range l.members {
		keys = append(keys, m.key)
	}
	return keys
}

// Refuse notes a fault, unless the line has one already.
func (l *Line) Refuse(format string, args ...any) {
	if l.err == nil {
		l.err = fmt.Errorf(format, args...)
	}
}

// Check notes an error, if there is one, after a prefix that says where it is.
func (l *Line) Check(prefix string, err error) {
	if err != nil {
		l.Refuse("%s%w", prefix, err)
	}
}

// Value returns nil for a key that is missing.
func (l *Line) Value(key string) json.RawMessage {
	for _, m := range l.members {
		if m.key == key {
			return m.value
		}
	}
	return nil
}

// Has reports whether a key has a value other than null.
func (l *Line) Has(key string) bool {
	return l.Value(key) != nil && string(l.Value(key)) != "null"
}

// Text returns a key's value as text, or the usual text if it has none.
func (l *Line) Text(key, usual string) string {
	if !l.Has(key) {
		return usual
	}
	return textOf(l.Value(key))
}

// textOf takes the quotes off a string. Scripts write 11346, "11346" and [1,1,3,4,6] alike, so all are read as text.
func textOf(value json.RawMessage) (text string) {
	if !bytes.ContainsRune(value, '\\') || json.Unmarshal(value, &text) != nil {
		return strings.Trim(string(value), `"`)
	}
	return text
}

// List returns a key's texts, or the usual ones if it has no value. A single value stands for a list of one.
func (l *Line) List(key string, usual []string) (texts []string) {
	if !l.Has(key) {
		return usual
	}
	var values []json.RawMessage
	if json.Unmarshal(l.Value(key), &values) != nil {
		return []string{l.Text(key, "")}
	}
	for _, value := range values {
		texts = append(texts, textOf(value))
	}
	return texts
}

// Count returns a key's whole number, or the usual one if it has none.
func (l *Line) Count(key string, usual uint64) uint64 {
	if !l.Has(key) {
		return usual
	}
	n, err := typed.ParseCount(l.Text(key, ""))
	l.Check(key+": ", err)
	return n
}

// IsTrue returns a key's true or false, and false if it has no value.
func (l *Line) IsTrue(key string) bool {
	text := l.Text(key, "false")
	if text != "true" && text != "false" {
		l.Refuse("%s: %s is neither true nor false", key, typed.Quote(text))
	}
	return text == "true"
}
