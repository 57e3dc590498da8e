package cli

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

// A jsonLine is the object on one line of a batch, or of env's input. It keeps the first fault that is found
// in it, so a caller can read all its keys and check once.
type jsonLine struct {
	members []jsonMember // sorted by key
	err     error
}

type jsonMember struct {
	key   string
	value json.RawMessage
}

// A lineForm says what the lines of a command look like.
type lineForm struct {
	example string
	// keys are those that the command reads, and every line needs the first. A program may add its own, such as an id.
	keys []string
}

func (f lineForm) String() string { return "a line is one JSON object, as in " + f.example }

var straighten = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "\u00a0", " ")

// parse reads a line. It refuses a key that looks like a slip for one of the form's, or whose value would be lost.
func (f lineForm) parse(text []byte) *jsonLine {
	if len(text) > typed.MaxFile {
		return &jsonLine{err: errors.New("the line is longer than the limit of 1 MiB")}
	}
	if err := typed.CheckText(text); err != nil {
		return &jsonLine{err: err}
	}
	line, err := parseObject(text)
	if err != nil {
		// An editor curls the quotes, and a spreadsheet adds its own, and empty cells.
		line, err = parseObject([]byte(typed.UnquoteRow(strings.TrimRight(straighten.Replace(string(text)), typed.Padding))))
	}
	if _, isNoJSON := errors.AsType[*json.SyntaxError](err); isNoJSON {
		line.refuse("%w: %s", err, f)
	} else if err != nil {
		line.refuse("%s", f)
	}
	for _, m := range line.members {
		if known, ok := f.meant(m.key, line); ok {
			line.refuse("the key %.40q looks like a slip: write %q, or give a key of your own another name", m.key, known)
		}
	}
	if !line.has(f.keys[0]) {
		line.refuse("%q is missing: %s", f.keys[0], f)
	}
	return line
}

// meant returns the key that another is a near miss of: it differs only in letter case or punctuation or,
// if the line lacks the right key, by one slip after the first letter.
func (f lineForm) meant(key string, line *jsonLine) (known string, ok bool) {
	if slices.Contains(f.keys, key) {
		return "", false
	}
	key = typed.Fold(key)
	for _, known := range f.keys {
		rest, sameStart := strings.CutPrefix(key, known[:1])
		if key == known || sameStart && len(known) > len("vs") && oneSlipApart(rest, known[1:]) && !line.has(known) {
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

// parseObject returns an error if the text is no JSON object. A key that is given twice is a fault of the line.
func parseObject(text []byte) (*jsonLine, error) {
	var members map[jsonKey]json.RawMessage
	err := json.Unmarshal(text, &members)
	l := &jsonLine{members: make([]jsonMember, 0, len(members))}
	for key, value := range members {
		l.members = append(l.members, jsonMember{*key.name, value})
	}
	slices.SortFunc(l.members, func(a, b jsonMember) int { return cmp.Compare(a.key, b.key) })
	for i, m := range l.members {
		if i > 0 && m.key == l.members[i-1].key {
			l.refuse("the key %.40q is given twice", m.key)
		}
	}
	return l, err
}

// refuse notes a fault, unless the line has one already.
func (l *jsonLine) refuse(format string, args ...any) {
	if l.err == nil {
		l.err = fmt.Errorf(format, args...)
	}
}

// check notes an error, if there is one, after a prefix that says where it is.
func (l *jsonLine) check(prefix string, err error) {
	if err != nil {
		l.refuse("%s%w", prefix, err)
	}
}

// value returns nil for a key that is missing.
func (l *jsonLine) value(key string) json.RawMessage {
	for _, m := range l.members {
		if m.key == key {
			return m.value
		}
	}
	return nil
}

// has reports whether a key has a value other than null.
func (l *jsonLine) has(key string) bool {
	return l.value(key) != nil && string(l.value(key)) != "null"
}

// text returns a key's value as text, or the usual text if it has none.
func (l *jsonLine) text(key, usual string) string {
	if !l.has(key) {
		return usual
	}
	return textOf(l.value(key))
}

// textOf takes the quotes off a string. Scripts write 11346, "11346" and [1,1,3,4,6] alike, so all are read as text.
func textOf(value json.RawMessage) (text string) {
	if !bytes.ContainsRune(value, '\\') || json.Unmarshal(value, &text) != nil {
		return strings.Trim(string(value), `"`)
	}
	return text
}

// list returns a key's texts, or the usual ones if it has no value. A single value stands for a list of one.
func (l *jsonLine) list(key string, usual []string) (texts []string) {
	if !l.has(key) {
		return usual
	}
	var values []json.RawMessage
	if json.Unmarshal(l.value(key), &values) != nil {
		return []string{l.text(key, "")}
	}
	for _, value := range values {
		texts = append(texts, textOf(value))
	}
	return texts
}

// count returns a key's whole number, or the usual one if it has none.
func (l *jsonLine) count(key string, usual uint64) uint64 {
	if !l.has(key) {
		return usual
	}
	n, err := typed.ParseCount(l.text(key, ""))
	l.check(key+": ", err)
	return n
}

// isTrue returns a key's true or false, and false if it has no value.
func (l *jsonLine) isTrue(key string) bool {
	text := l.text(key, "false")
	if text != "true" && text != "false" {
		l.refuse("%s: %s is neither true nor false", key, typed.Quote(text))
	}
	return text == "true"
}
