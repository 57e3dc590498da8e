package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/strategy"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A request is one line of a batch.
type request struct {
	Dice, Roll, Card, Rules, Target field
	Vs                              fields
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
	if *f = (field{string(value), true}); value[0] == '"' {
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
	card, goal, err := o.read(s)
	usual := request{
		Roll: field{text: strconv.Itoa(cmp.Or(o.roll, 1))}, Card: field{text: card.String()}, Rules: field{text: o.rules.String()},
	}
	if target, ok := goal.Target(); ok {
		usual.Target = field{strconv.Itoa(target), true}
	}
	for _, opponent := range goal.Opponents() {
		usual.Vs = append(usual.Vs, field{opponent.String(), true})
	}
	return usual, err
}

const requestForm = `a line is one JSON object, as in {"dice":"11346","roll":2,"card":"ones=3"}`

func decodeRequest(line []byte, usual request) (request, error) {
	r := request{Roll: usual.Roll, Card: usual.Card, Rules: usual.Rules}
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

func parseRequest(line []byte, usual request) (p engine.Position, goal solver.Goal, err error) {
	r, err := decodeRequest(line, usual)
	if err != nil {
		if r, err = decodeRequest(mend(line), usual); err != nil {
			return p, goal, err
		}
	}
	if !r.Dice.given {
		return p, goal, errors.New(`"dice" is missing: ` + requestForm)
	}
	if !r.Target.given && len(r.Vs) == 0 {
		r.Target, r.Vs = usual.Target, usual.Vs
	}
	if p.Dice, err = engine.ParseDice(r.Dice.text); err != nil {
		return p, goal, err
	}
	if p.Roll, err = parseRoll(r.Roll.text); err != nil {
		return p, goal, fmt.Errorf("roll: %w", err)
	}
	rules, err := engine.ParseRules(r.Rules.text)
	if err != nil {
		return p, goal, err
	}
	if p.Card, err = engine.ParseCard(rules, r.Card.text); err != nil {
		return p, goal, err
	}
	var flags goalFlags
	if r.Target.given {
		if flags.target, err = optional(strategy.ParseScore)(r.Target.text); err != nil {
			return p, goal, fmt.Errorf("target: %w", err)
		}
	}
	for _, opponent := range r.Vs {
		flags.vs = append(flags.vs, opponent.text)
	}
	goal, err = flags.goal(rules, engine.ParseCard)
	return p, goal, err
}
