package cli

import (
	"bytes"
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
	keys   []string // in order
	values map[string]json.RawMessage
	err    error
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
	if !bytes.HasPrefix(text, []byte("{")) || !json.Valid(text) {
		// An editor curls the quotes, and a spreadsheet adds its own, and empty cells.
		text = []byte(typed.UnquoteRow(strings.TrimRight(straighten.Replace(string(text)), typed.Padding)))
		if err := json.Unmarshal(text, new(any)); err != nil {
			return &jsonLine{err: fmt.Errorf("%w: %s", err, f)}
		}
	}
	line := parseObject(text, f.String())
	for _, key := range line.keys {
		if known, ok := f.meant(key, line); ok {
			line.refuse("the key %.40q looks like a slip: write %q, or give a key of your own another name", key, known)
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

// parseObject reads valid JSON, and refuses with the given words any that is not an object.
// It refuses a key that is given twice, of which json.Unmarshal would keep the last value in silence.
func parseObject(text []byte, noObject string) *jsonLine {
	l := &jsonLine{values: map[string]json.RawMessage{}}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		l.refuse("%s", noObject)
	}
	for l.err == nil && decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		var value json.RawMessage
		l.err = decoder.Decode(&value)
		if l.values[key] != nil {
			l.refuse("the key %.40q is given twice", key)
		}
		l.keys = append(l.keys, key)
		l.values[key] = value
	}
	return l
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

// has reports whether a key has a value other than null.
func (l *jsonLine) has(key string) bool {
	return l.values[key] != nil && string(l.values[key]) != "null"
}

// text returns a key's value as text, or the usual text if it has none.
func (l *jsonLine) text(key, usual string) string {
	if !l.has(key) {
		return usual
	}
	return textOf(l.values[key])
}

// textOf takes the quotes off a string. Scripts write 11346, "11346" and [1,1,3,4,6] alike, so all are read as text.
func textOf(value json.RawMessage) (text string) {
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// list returns a key's texts, or the usual ones if it has no value. A single value stands for a list of one.
func (l *jsonLine) list(key string, usual []string) (texts []string) {
	if !l.has(key) {
		return usual
	}
	var values []json.RawMessage
	if json.Unmarshal(l.values[key], &values) != nil {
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
