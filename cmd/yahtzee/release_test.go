package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	requestsFile = "testdata/requests.txt"
	answersFile  = "testdata/answers.jsonl"
)

// An exchange is a line of the answers file.
type exchange struct {
	Request string         `json:"request"`
	Answer  map[string]any `json:"answer"`
}

// The stored answers come from the released program. After a release, or to add a request, store them anew:
//
//	go test ./cmd/yahtzee -run ReleasedAnswers -release /path/to/released/yahtzee
func TestReleasedAnswersHold(t *testing.T) {
	site := serve(t)
	if *release != "" {
		storeAnswers(t, site)
	}
	released := map[string]map[string]any{}
	for line := range strings.Lines(string(readFile(t, answersFile))) {
		var e exchange
		check(t, json.Unmarshal([]byte(line), &e))
		released[e.Request] = e.Answer
	}
	for i, request := range requests(t) {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Log(request)
			want, stored := released[request]
			if !stored {
				t.Fatal("no answer is stored: run this test with -release")
			}
			found := breaks("", want, ask(t, site, request))
			if len(found) > 0 {
				t.Errorf("%d breaks, starting with:\n%s", len(found), strings.Join(found[:min(len(found), 5)], "\n"))
			}
		})
	}
}

func requests(t *testing.T) []string {
	lines := strings.Split(string(readFile(t, requestsFile)), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" || line[0] == '#' })
}

func ask(t *testing.T, site server, request string) map[string]any {
	first, rest, _ := strings.Cut(request, " ")
	if first == "yahtzee" {
		return run(t, rest)
	}
	answer := site.post(t, first, rest)
	body, _ := answer["body"].(map[string]any)
	if record, ok := body["record"].(string); ok && strings.HasPrefix(rest, `{"new":`) {
		body["record"] = drawnSeed.ReplaceAllString(record, "seed: any")
	}
	return answer
}

// A new game draws its own seed.
var drawnSeed = regexp.MustCompile(`seed: \d+`)

func storeAnswers(t *testing.T, site server) {
	var text []byte
	for _, request := range requests(t) {
		line, err := json.Marshal(exchange{request, ask(t, site, request)})
		check(t, err)
		text = append(text, line...)
		text = append(text, '\n')
	}
	check(t, os.WriteFile(answersFile, text, 0o644))
}

// mayChange matches the paths of timings, the kernel's name and sentences for people, which keep only their type.
// "joker" is a sentence at the top of a route's answer, and the name of a rule elsewhere.
var mayChange = regexp.MustCompile(
	`/(seconds|kernel|error|headline|reasons|remarks|habit|values|for|pays|action|outcome|verdict|forWin)$|^/body/joker$`)

// catalogues are the lists that may grow, each with the key that names an entry.
var catalogues = map[string]string{"games": "game", "switches": "switch"}

// breaks lists where a JSON value no longer gives what the released one did.
func breaks(path string, released, got any) []string {
	differs := []string{fmt.Sprintf("%s is %.200s, and was %.200s", path, fmt.Sprint(got), fmt.Sprint(released))}
	if reflect.TypeOf(released) != reflect.TypeOf(got) {
		return differs
	}
	if mayChange.MatchString(path) {
		return nil
	}
	switch released := released.(type) {
	case map[string]any:
		return objectBreaks(path, released, got.(map[string]any))
	case []any:
		return listBreaks(path, released, got.([]any))
	case float64:
		if math.Abs(released-got.(float64)) <= 1e-9 {
			return nil
		}
	default:
		if released == got {
			return nil
		}
	}
	return differs
}

func objectBreaks(path string, released, got map[string]any) []string {
	var found []string
	for _, key := range slices.Sorted(maps.Keys(released)) {
		value, present := got[key]
		if present {
			found = append(found, breaks(path+"/"+key, released[key], value)...)
		} else {
			found = append(found, path+"/"+key+" is missing")
		}
	}
	return found
}

func listBreaks(path string, released, got []any) []string {
	listName := path[strings.LastIndex(path, "/")+1:]
	if key, grows := catalogues[listName]; grows {
		named := byName(released, key)
		if len(named) > 0 { // a review's "games" have no names, and are no catalogue
			return objectBreaks(path, named, byName(got, key))
		}
	}
	if len(got) != len(released) {
		return []string{fmt.Sprintf("%s has %d entries, and had %d", path, len(got), len(released))}
	}
	var found []string
	for i := range released {
		found = append(found, breaks(fmt.Sprint(path, "/", i), released[i], got[i])...)
	}
	return found
}

func byName(entries []any, key string) map[string]any {
	named := map[string]any{}
	for _, entry := range entries {
		object, _ := entry.(map[string]any)
		if name, ok := object[key].(string); ok {
			named[name] = entry
		}
	}
	return named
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
		{`{"error":"a"}`, `{"error":"b"}`, false},
		{`{"error":"a"}`, `{"error":["a"]}`, true},
		{`{"body":{"joker":"a"}}`, `{"body":{"joker":"b"}}`, false},
		{`{"body":{"rules":{"joker":"free"}}}`, `{"body":{"rules":{"joker":"none"}}}`, true},
		{`{"games":[{"game":"a"}]}`, `{"games":[{"game":"b"},{"game":"a"}]}`, false},
		{`{"games":[{"game":"a"}]}`, `{"games":[{"game":"b"}]}`, true},
		{`{"games":[{"game":"a","bonus":35}]}`, `{"games":[{"game":"a","bonus":50}]}`, true},
		{`{"games":[{"file":"a"}]}`, `{"games":[{"file":"a"},{"file":"b"}]}`, true},
	} {
		found := breaks("", decode(t, c.released), decode(t, c.now))
		if (len(found) > 0) != c.broken {
			t.Errorf("from %s to %s: found %q", c.released, c.now, found)
		}
	}
}
