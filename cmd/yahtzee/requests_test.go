package main

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

// A topic is some sections of the manual, and the requests whose answers they describe.
type topic struct {
	sections []string // as in "commands.md#advise"
	notKeys  []string
	requests []string
}

// readTopics reads the requests file, which explains its own format.
func readTopics(t *testing.T) []*topic {
	current := &topic{}
	topics := []*topic{current}
	for line := range strings.Lines(string(readFile(t, "testdata/requests.txt"))) {
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0] == "#":
		case words[0] == "==":
			current = &topic{sections: words[1:]}
			topics = append(topics, current)
		case strings.HasPrefix(line, "not keys:"):
			current.notKeys = words[2:]
		default:
			current.requests = append(current.requests, strings.TrimSpace(line))
		}
	}
	return topics
}

const onlyKeys = "~ "

// answers saves asking again what another test has asked.
var answers = map[string]any{}

func ask(t *testing.T, site server, request string) any {
	if answers[request] == nil {
		first, rest, _ := strings.Cut(strings.TrimPrefix(request, onlyKeys), " ")
		if first == "yahtzee" {
			answers[request] = run(t, rest)
		} else {
			answers[request] = site.post(t, first, rest)
		}
	}
	return answers[request]
}

// These stand for a whole object or list among the leaves.
type (
	object struct{}
	list   struct{}
)

// leaves lists a JSON value by path, as in "/moves/0/loss". The length of a list is at "/moves/#".
// The lists of games and switches may grow, so their entries go by name.
func leaves(value any) map[string]any {
	found := map[string]any{}
	var visit func(path string, value any)
	visit = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			found[path] = object{}
			for key, inner := range value {
				visit(path+"/"+key, inner)
			}
		case []any:
			found[path] = list{}
			for i, entry := range value {
				name := catalogueName(entry)
				if name == "" {
					found[path+"/#"] = len(value)
				}
				visit(path+"/"+cmp.Or(name, fmt.Sprint(i)), entry)
			}
			if len(value) == 0 {
				found[path+"/#"] = 0
			}
		default:
			found[path] = value
		}
	}
	visit("", value)
	return found
}

func catalogueName(entry any) string {
	keys, _ := entry.(map[string]any)
	game, _ := keys["game"].(string)
	name, _ := keys["switch"].(string)
	if _, isControl := keys["choices"]; isControl && name == "" { // a switch as /api/rules has it
		name, _ = keys["name"].(string)
	}
	return cmp.Or(name, game)
}
