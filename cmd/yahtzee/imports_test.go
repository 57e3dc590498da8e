package main

import (
	"slices"
	"strings"
	"testing"
)

const module = "github.com/yahtzee/yahtzee/"

// Imports run one way, from cmd down to engine, which needs nothing but the standard library and x/text.
func TestImportsRunOneWay(t *testing.T) {
	out := goCommand(t, ".", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...")
	if !strings.Contains(out, module+"engine ") {
		t.Fatalf("go list gave %q", out)
	}
	level := func(path string) int {
		return slices.IndexFunc([]string{"engine", "solver", "sims", "cmd"}, func(top string) bool { return strings.HasPrefix(path, module+top) })
	}
	for line := range strings.Lines(out) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			standard := !strings.Contains(strings.Split(imported, "/")[0], ".")
			foreign := !standard && !strings.HasPrefix(imported, module) && !strings.HasPrefix(imported, "golang.org/x/text")
			if level(imported) > level(paths[0]) || level(paths[0]) == 0 && foreign {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
