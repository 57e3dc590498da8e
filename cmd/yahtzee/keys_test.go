package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	heading    = regexp.MustCompile(`(?m)^#+ `)
	codeBlock  = regexp.MustCompile("(?ms)^```.*?^```$")
	unspoken   = regexp.MustCompile(`[^\w -]`)
	codeWord   = regexp.MustCompile("`([a-z]\\w*)`")
	aboutJSON  = regexp.MustCompile(`The JSON has|\| JSON key`)
	everywhere = strings.Fields("null true false yahtzee advise odds guide solve simulate compare match distribution merge env play review optimal greedy tips win")
)

// sections returns the manual's text outside its code blocks, by names such as "commands.md#advise".
func sections(t *testing.T) map[string]string {
	found := map[string]string{}
	for _, path := range manualPages(t) {
		prose := codeBlock.ReplaceAllString(string(readFile(t, path)), "")
		for _, section := range heading.Split(prose, -1) {
			title, text, _ := strings.Cut(section, "\n")
			anchor := strings.ReplaceAll(unspoken.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
			found[filepath.Base(path)+"#"+anchor] = text
		}
	}
	return found
}

// Every word that a section shows as code must be a key or a value in the requests of its topic, or in their answers.
func TestDocumentedKeysAreReal(t *testing.T) {
	site := serve(t)
	manual := sections(t)
	for _, topic := range readTopics(t) {
		known := wordsOf(t, site, topic)
		for _, name := range topic.sections {
			text, ok := manual[name]
			if !ok {
				t.Errorf("testdata/requests.txt names %s, which the manual lacks", name)
			}
			delete(manual, name)
			for _, shown := range codeWord.FindAllStringSubmatch(text, -1) {
				if !known[shown[1]] {
					t.Errorf("%s shows %s, which no answer has: add a request to testdata/requests.txt", name, shown[0])
				}
			}
		}
	}
	for name, text := range manual {
		if aboutJSON.MatchString(text) {
			t.Errorf("%s describes JSON: give it requests in testdata/requests.txt", name)
		}
	}
}

func wordsOf(t *testing.T, site server, topic *topic) map[string]bool {
	known := map[string]bool{}
	for _, name := range append(topic.notKeys, everywhere...) {
		known[name] = true
	}
	for _, request := range topic.requests {
		answer := ask(t, site, request).(map[string]any)
		found := leaves(answer)
		if answer["status"] == 200.0 { // a route, whose request has keys too
			_, body, _ := strings.Cut(strings.TrimPrefix(request, onlyKeys), " ")
			for path, value := range leaves(decode(t, body)) {
				found["/request"+path] = value
			}
		}
		for path, value := range found {
			known[filepath.Base(path)] = true
			if text, ok := value.(string); ok {
				known[text] = true
			}
		}
	}
	return known
}
