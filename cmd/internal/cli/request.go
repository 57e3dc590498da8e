package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// A request is one line of a batch.
type request struct {
	Dice, Roll, Card, Rules, Target field
	Vs, Obey                        fields
	exact                           bool // from the flag, for the lines that have opponents
}

// A field is a JSON value as text. Scripts write 11346, "11346" and [1,1,3,4,6] alike, so all are read.
type field struct {
	text  string
	given bool
}

func (f *field) UnmarshalJSON(value []byte) error {
	if string(value) == "null" {
		return nil
	}
	*f = field{string(value), true}
	if value[0] == '"' {
		return json.Unmarshal(value, &f.text)
	}
	return nil
}

// fields is a list, or a single value in its place.
type fields []field

func (f *fields) UnmarshalJSON(value []byte) error {
	var list []field
	if value[0] != '[' && string(value) != "null" {
		value = []byte("[" + string(value) + "]")
	}
	err := json.Unmarshal(value, &list)
	*f = list
	return err
}

// defaults returns what the flags say about the keys that a line leaves out.
func (o *adviseOptions) defaults(s *streams) (request, error) {
	asked := o.question
	asked.exact = o.exact && len(o.vs) > 0 // or else it waits for a line's own opponent
	card, goal, err := asked.read(s)
	usual := request{
		Roll: field{text: strconv.Itoa(cmp.Or(o.roll, 1))}, Card: field{text: card.String()}, Rules: field{text: o.rules.String()},
		exact: o.exact,
	}
	if target, ok := goal.Target(); ok {
		usual.Target = field{strconv.Itoa(target), true}
	}
	for _, opponent := range goal.Opponents() {
		usual.Vs = append(usual.Vs, field{opponent.String(), true})
	}
	for _, rule := range goal.RulesOfThumb().List() {
		usual.Obey = append(usual.Obey, field{rule, true})
	}
	return usual, err
}

const requestForm = `a line is one JSON object, as in {"dice":"11346","roll":2,"card":"ones=3"}`

func decodeRequest(line []byte, usual request) (request, error) {
	r := request{Roll: usual.Roll, Card: usual.Card, Rules: usual.Rules, exact: usual.exact}
	if !bytes.HasPrefix(line, []byte("{")) {
		return r, errors.New(requestForm)
	}
	if err := json.Unmarshal(line, &r); err != nil {
		return r, fmt.Errorf("%w: %s", err, requestForm)
	}
	return r, nil
}

var straighten = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "\u00a0", " ")

// mend undoes what editors and spreadsheets do to a line of JSON: curly quotes, empty cells after it, and
// quotes around it.
func mend(line []byte) []byte {
	text := strings.TrimRight(straighten.Replace(string(line)), ",; \t")
	if strings.HasPrefix(text, `"{`) {
		text = strings.ReplaceAll(strings.Trim(text, `"`), `""`, `"`)
	}
	return []byte(text)
}

// parseRequest reads a line, and gives a line that fails the benefit of two doubts: that an editor has
// changed it, and that some of its keys only look like those of a request.
func parseRequest(line []byte, usual request) (engine.Position, solver.Goal, error) {
	r, err := decodeRequest(line, usual)
	if err != nil {
		line = mend(line)
		r, err = decodeRequest(line, usual)
	}
	if err != nil {
		return engine.Position{}, solver.Goal{}, err
	}
	position, goal, err := r.read(usual)
	if err == nil {
		return position, goal, nil
	}
	r, err = decodeRequest(withoutForeignKeys(line), usual)
	if err != nil {
		return position, goal, err
	}
	return r.read(usual)
}

// attempts tells, for the keys that scripts also use for their own ends, a value that is meant for the solver.
var attempts = sync.OnceValue(func() map[string]*regexp.Regexp {
	number := regexp.MustCompile(`^"?\s*[-+]?\d[^\pL]*\pL?"?$`)
	card := regexp.MustCompile(`(?i)=|^\W*(@|empty)|\pL[: ]+\d`)
	rule := regexp.MustCompile(`(?i)\b(take|no)\s`)
	return map[string]*regexp.Regexp{"roll": number, "target": number, "card": card, "vs": card, "obey": rule}
})

// withoutForeignKeys drops a key such as "Target":"warm-up". Keys are read in any letter case, but one
// that is not written as documented, and has nothing like the right value, is the script's own.
func withoutForeignKeys(line []byte) []byte {
	var keys map[string]json.RawMessage
	if json.Unmarshal(line, &keys) != nil {
		return line
	}
	for key, value := range keys {
		documented := strings.ToLower(key)
		attempt := attempts()[documented]
		isShadow := keys[documented] != nil
		if key != documented && (isShadow || attempt != nil && !attempt.Match(value)) {
			delete(keys, key)
		}
	}
	kept, _ := json.Marshal(keys) // it has just been read as JSON
	return kept
}

func (r request) read(usual request) (p engine.Position, goal solver.Goal, err error) {
	if !r.Dice.given {
		return p, goal, errors.New(`"dice" is missing: ` + requestForm)
	}
	p.Dice, err = engine.ParseDice(r.Dice.text)
	if err != nil {
		return p, goal, err
	}
	rules, err := engine.ParseRules(r.Rules.text)
	if err != nil {
		return p, goal, err
	}
	roll, err := typed.ParseCount(r.Roll.text)
	if err != nil {
		return p, goal, fmt.Errorf("roll: %w", err)
	}
	p.Roll = int(min(roll, math.MaxInt32)) // which Position.Check holds against the rules
	p.Card, err = engine.ParseCard(rules, r.Card.text)
	if err != nil {
		return p, goal, err
	}
	if !r.Target.given && len(r.Vs) == 0 && r.Obey == nil {
		r.Target = usual.Target
		r.Vs = usual.Vs
		r.Obey = usual.Obey
	}
	goal, err = r.goal(rules)
	return p, goal, err
}

func (r request) goal(rules engine.Rules) (goal solver.Goal, err error) {
	flags := goalFlags{exact: r.exact && len(r.Vs) > 0}
	if r.Target.given {
		flags.target, err = optional(strategy.ParseScore)(r.Target.text)
		if err != nil {
			return goal, fmt.Errorf("target: %w", err)
		}
	}
	for _, opponent := range r.Vs {
		flags.vs = append(flags.vs, opponent.text)
	}
	for _, rule := range r.Obey {
		flags.obey = append(flags.obey, rule.text)
	}
	return flags.goal(rules, engine.ParseCard)
}
