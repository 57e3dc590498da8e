package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const answersFile = "testdata/answers.jsonl"

// An exchange is a line of the answers file.
type exchange struct {
	Request string `json:"request"`
	Answer  any    `json:"answer"`
}

// The stored answers come from the released program. After a release, store them anew:
//
//	go test ./cmd/yahtzee -run ReleasedAnswers -release /path/to/released/yahtzee
func TestReleasedAnswersHold(t *testing.T) {
	site := serve(t)
	if *release != "" {
		storeAnswers(t, site)
	}
	for line := range strings.Lines(string(readFile(t, answersFile))) {
		var released exchange
		check(t, json.Unmarshal([]byte(line), &released))
		free := mayChange
		if strings.HasPrefix(released.Request, onlyKeys) {
			free = allButStatus
		}
		found := breaks(released.Answer, ask(t, site, released.Request), free)
		if reviewsSeveral(released.Answer) {
			found = slices.DeleteFunc(found, judgedByTheWin.MatchString)
		}
		if len(found) > 0 {
			t.Errorf("%s\nhas %d breaks, starting with:\n%s", released.Request, len(found), strings.Join(found[:min(len(found), 5)], "\n"))
		}
	}
}

func storeAnswers(t *testing.T, site server) {
	var text []byte
	for _, topic := range readTopics(t) {
		for _, request := range topic.requests {
			line, err := json.Marshal(exchange{request, ask(t, site, request)})
			check(t, err)
			text = append(append(text, line...), '\n')
		}
	}
	check(t, os.WriteFile(answersFile, text, 0o644))
}

// Paths that match these keep their keys, but not their values.
var (
	allButStatus = regexp.MustCompile(`^/(stdout|body|out\.\w+)/`)
	mayChange    = regexp.MustCompile(strings.Join([]string{
		`/(seconds|kernel)$`,
		// Sentences. "joker" is one at the top of a route's answer, and the name of a rule elsewhere.
		`/(error|headline|reason|habit|values|for|pays|action|outcome|tip|meaning)$`,
		`/(reasons|remarks|sentences|mistake/best|mistake/played)/`,
		`^/body/(\d+/verdict|opponents/\d+/title)$`,
		`^/body/joker$`,
		// What rests on an estimate of the chance of winning.
		`/(for_win|win_gain|forWin)$`,
	}, "|"))
)

// The release picked the mistakes of a game against others by points. The changelog has this break.
var judgedByTheWin = regexp.MustCompile(`^/stdout/0/habits/|^/body/\d+/decisions/\d+/mistake\b`)

func reviewsSeveral(answer any) bool {
	found := leaves(answer)
	return found["/stdout/0/games/0/players/1"] != nil || found["/body/1/decisions"] != nil
}

// breaks lists where a JSON value does not give what the released one did. It may have more keys.
func breaks(released, answer any, free *regexp.Regexp) []string {
	got := leaves(answer)
	keys := map[string]bool{}
	for path, value := range got {
		keys[typedKey(path, value)] = true
	}
	var found []string
	for path, want := range leaves(released) {
		value, present := got[path]
		switch {
		case free.MatchString(path) && keys[typedKey(path, want)]:
		case !present:
			found = append(found, path+" is missing")
		case !same(value, want):
			found = append(found, fmt.Sprintf("%s is %#v, and was %#v", path, value, want))
		}
	}
	slices.Sort(found)
	return found
}

var index = regexp.MustCompile(`/\d+\b`)

// typedKey returns a path without its places in lists, and with the type of its value.
func typedKey(path string, value any) string {
	return fmt.Sprintf("%s %T", index.ReplaceAllString(path, "/*"), value)
}

func same(a, b any) bool {
	x, aNumber := a.(float64)
	y, bNumber := b.(float64)
	return a == b || aNumber && bNumber && math.Abs(x-y) <= 1e-9
}

func decode(t *testing.T, text string) any {
	var value any
	check(t, json.Unmarshal([]byte(text), &value))
	return value
}

func TestWhatCountsAsABreak(t *testing.T) {
	for _, c := range []struct {
		released, now string
		broken        bool
	}{
		{`{"value":1}`, `{"value":1.0000000001,"new":2}`, false},
		{`{"value":1}`, `{"value":1.00000001}`, true},
		{`{"value":1}`, `{"value":"1"}`, true},
		{`{"advice":null}`, `{}`, true},
		{`{"moves":["a","b"]}`, `{"moves":["b","a"]}`, true},
		{`{"moves":["a"]}`, `{"moves":["a","b"]}`, true},
		{`{"moves":[]}`, `{"moves":["a"]}`, true},
		{`{"moves":[]}`, `{"moves":null}`, true},
		{`{"error":"a"}`, `{"error":"b"}`, false},
		{`{"error":"a"}`, `{"error":["a"]}`, true},
		{`{"error":"a"}`, `{}`, true},
		{`[{"for_win":true},{}]`, `[{},{"for_win":true}]`, false},
		{`{"body":{"joker":"a"}}`, `{"body":{"joker":"b"}}`, false},
		{`{"body":{"rules":{"joker":"free"}}}`, `{"body":{"rules":{"joker":"none"}}}`, true},
		{`{"games":[{"game":"a"}]}`, `{"games":[{"game":"b"},{"game":"a"}]}`, false},
		{`{"games":[{"game":"a"}]}`, `{"games":[{"game":"b"}]}`, true},
		{`{"games":[{"game":"a","bonus":35}]}`, `{"games":[{"game":"a","bonus":50}]}`, true},
		{`{"games":[{"file":"a"}]}`, `{"games":[{"file":"a"},{"file":"b"}]}`, true},
	} {
		found := breaks(decode(t, c.released), decode(t, c.now), mayChange)
		if (len(found) > 0) != c.broken {
			t.Errorf("from %s to %s: found %q", c.released, c.now, found)
		}
	}
}
