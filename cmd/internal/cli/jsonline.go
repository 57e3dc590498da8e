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

// A jsonLine is the object on one line of a batch, or of env's input. It keeps its keys in order.
type jsonLine []jsonMember

type jsonMember struct {
	key   string
	value json.RawMessage
}

// A lineForm says what the lines of a command look like.
type lineForm struct {
	example string
	// keys are those that the command reads. A program may add its own, such as an id.
	keys []string
}

func (f lineForm) String() string { return "a line is one JSON object, as in " + f.example }

var straighten = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "\u00a0", " ")

// parse reads a line. It refuses a key that looks like a slip for one of the form's, or whose value would be lost.
func (f lineForm) parse(text []byte) (jsonLine, error) {
	if text == nil {
		return nil, errLongLine
	}
	if err := typed.CheckText(text); err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(text, []byte("{")) || !json.Valid(text) {
		// An editor curls the quotes, and a spreadsheet adds its own, and empty cells.
		text = []byte(typed.UnquoteRow(strings.TrimRight(straighten.Replace(string(text)), typed.Padding)))
		if err := json.Unmarshal(text, new(any)); err != nil {
			return nil, fmt.Errorf("%w: %s", err, f)
		}
	}
	line, err := parseObject(text)
	if errors.Is(err, errNoObject) {
		return nil, errors.New(f.String())
	}
	for _, m := range line {
		if known, ok := f.meant(m.key, line); ok {
			return nil, fmt.Errorf("the key %.40q looks like a slip: write %q, or give a key of your own another name", m.key, known)
		}
	}
	return line, err
}

// meant returns the key that another is a near miss of: it differs only in letter case or punctuation or,
// if the line lacks the right key, by one slip after the first letter.
func (f lineForm) meant(key string, line jsonLine) (known string, ok bool) {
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

var errNoObject = errors.New("this is no JSON object")

// parseObject refuses a key that is given twice, of which json.Unmarshal would keep the last value in silence.
func parseObject(text []byte) (object jsonLine, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, errNoObject
	}
	seen := map[string]bool{}
	for decoder.More() {
		token, _ := decoder.Token()
		key, isKey := token.(string)
		m := jsonMember{key: key}
		if !isKey || decoder.Decode(&m.value) != nil {
			return nil, errNoObject
		}
		if seen[key] {
			return nil, fmt.Errorf("the key %.40q is given twice", key)
		}
		seen[key] = true
		object = append(object, m)
	}
	return object, nil
}

// value returns nil for a key that is missing.
func (l jsonLine) value(key string) json.RawMessage {
	for _, m := range l {
		if m.key == key {
			return m.value
		}
	}
	return nil
}

// has reports whether a key has a value other than null.
func (l jsonLine) has(key string) bool { return l.value(key) != nil && string(l.value(key)) != "null" }

// text returns a key's value as text, or the usual text if it has none.
func (l jsonLine) text(key, usual string) string {
	if !l.has(key) {
		return usual
	}
	return textOf(l.value(key))
}

// textOf takes the quotes off a string. Scripts write 11346, "11346" and [1,1,3,4,6] alike, so all are read as text.
func textOf(value json.RawMessage) (text string) {
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// list returns a key's texts, or the usual ones if it has no value. A single value stands for a list of one.
func (l jsonLine) list(key string, usual []string) (texts []string) {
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
func (l jsonLine) count(key string, usual uint64) (uint64, error) {
	if !l.has(key) {
		return usual, nil
	}
	n, err := typed.ParseCount(l.text(key, ""))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", key, err)
	}
	return n, nil
}

// isTrue returns a key's true or false, and false if it has no value.
func (l jsonLine) isTrue(key string) (bool, error) {
	text := l.text(key, "false")
	if text != "true" && text != "false" {
		return false, fmt.Errorf("%s: %s is neither true nor false", key, typed.Quote(text))
	}
	return text == "true", nil
}
