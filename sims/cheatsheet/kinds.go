package cheatsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/guide"
)

// A span is the faces from low to high.
type span struct{ low, high int }

var anyFace = span{1, 6}

func (s span) has(d engine.Dice) bool {
	inside := 0
	for face := s.low; face <= s.high; face++ {
		inside += d.Count(face)
	}
	return inside > 0 && inside == d.Len()
}

// String returns the suffix for the name of a kind of dice, as in "a pair (4s to 6s)".
func (s span) String() string {
	switch {
	case s == anyFace:
		return ""
	case s.low == s.high:
		return fmt.Sprintf(" (only %ds)", s.low)
	case s.low+1 == s.high:
		return fmt.Sprintf(" (%ds or %ds)", s.low, s.high)
	}
	return fmt.Sprintf(" (%ds to %ds)", s.low, s.high)
}

// A vocabulary collects kinds of dice.
type vocabulary struct {
	cup   engine.Cup
	steps []guide.Step
}

// kindsOfDice returns a step for each kind of dice that a line can name, such as "two pairs" or "a run of four". Kinds of a
// single face, such as "a pair", are repeated for each of the spans.
func kindsOfDice(cup engine.Cup, spans []span) []guide.Step {
	v := vocabulary{cup: cup}
	for _, s := range spans {
		v.addAlike(s)
	}
	v.addGroups()
	v.addRuns()
	v.add("all 4s, 5s and 6s", span{4, 6}.has)
	v.add("all 5s and 6s", span{5, 6}.has)
	for n := 2; n <= 4; n++ {
		v.add("all 5s and 6s ("+number(n)+" or more)", func(d engine.Dice) bool { return span{5, 6}.has(d) && d.Len() >= n })
	}
	v.add("nothing", func(d engine.Dice) bool { return d.Len() == 0 })
	return v.steps
}

// add adds a kind, unless no hold is of that kind. Its holds are in order of preference: more dice first, then higher dice.
func (v *vocabulary) add(name string, isOfKind func(engine.Dice) bool) {
	var holds []engine.Dice
	for d := range v.cup.Sets() {
		if isOfKind(d) {
			holds = append(holds, d)
		}
	}
	if len(holds) > 0 {
		v.steps = append(v.steps, guide.Step{Holds: holds, Kind: name, ByName: true})
	}
}

func (v *vocabulary) addAlike(s span) {
	alike := func(fewest, most int) func(engine.Dice) bool {
		return func(d engine.Dice) bool {
			return fewest <= d.Len() && d.Len() <= most && soleFace(d) > 0 && s.has(d)
		}
	}
	all := v.cup.Len()
	v.add("all dice of one face"+s.String(), alike(1, all))
	for n := 2; n < all; n++ {
		v.add(number(n)+" or more alike"+s.String(), alike(n, all))
	}
	v.add("one die"+s.String(), alike(1, 1))
	v.add("a pair"+s.String(), alike(2, 2))
	for n := 3; n <= all; n++ {
		v.add(number(n)+" alike"+s.String(), alike(n, n))
	}
}

func (v *vocabulary) addGroups() {
	for _, group := range []struct {
		name    string
		pattern engine.Pattern
	}{{"two pairs", "aabb"}, {"a full house", "aaabb"}, {"three pairs", "aabbcc"}, {"two triples", "aaabbb"}, {"four alike and a pair", "aaaabb"}} {
		fits := group.pattern.Fits(v.cup)
		v.add(group.name, func(d engine.Dice) bool { return d.Len() == len(group.pattern) && fits(d) })
	}
	v.add("all dice that match another", func(d engine.Dice) bool {
		return d.Len() > 0 && !slices.ContainsFunc(faces(d), func(face int) bool { return d.Count(face) == 1 })
	})
}

func (v *vocabulary) addRuns() {
	isRun := func(d engine.Dice) bool {
		f := faces(d)
		return len(f) == d.Len() && len(f) > 0 && f[len(f)-1]-f[0] == len(f)-1
	}
	for n := 3; n <= v.cup.Len(); n++ {
		v.add("a run of "+number(n), func(d engine.Dice) bool { return isRun(d) && d.Len() == n })
		if n < v.cup.Len() {
			v.add("a run of "+number(n)+" or more", func(d engine.Dice) bool { return isRun(d) && d.Len() >= n })
		}
	}
	for _, runs := range []string{"345", "2345", "3456", "12345", "23456", "123456", "234 or 345", "12345 or 23456"} {
		var all []engine.Dice
		for run := range strings.SplitSeq(runs, " or ") {
			dice, _ := engine.ParseDice(run)
			all = append(all, dice)
		}
		for n := 1; n <= all[0].Len() && all[0].Len() <= v.cup.Len(); n++ {
			part := number(n) + " or more of "
			switch n {
			case 1:
				part = "any part of "
			case all[0].Len():
				part = ""
			}
			v.add(part+"the run "+runs, func(d engine.Dice) bool {
				return d.Len() >= n && slices.ContainsFunc(all, func(run engine.Dice) bool { return run.Contains(d) })
			})
		}
	}
}

func number(n int) string { return engine.Cup(n).String() }

func faces(d engine.Dice) []int { return slices.Compact(d.Faces()) }

// soleFace returns the face that all the dice show. It returns 0 if they differ, or there are none.
func soleFace(d engine.Dice) int {
	if mean := d.Sum() / max(d.Len(), 1); d.Count(mean) == d.Len() {
		return mean
	}
	return 0
}

// holdsOneFace reports whether each of a step's holds is dice of a single face, and so belongs to one upper box.
func holdsOneFace(step guide.Step) bool {
	return step.Holds != nil && !slices.ContainsFunc(step.Holds, func(d engine.Dice) bool { return soleFace(d) == 0 })
}
