package main

import (
	"slices"
	"strings"
	"testing"
)

const module = "github.com/yahtzee/yahtzee/"

// Imports run one way, from cmd down to engine, which needs nothing but the standard library and x/text.
// Card files alone also need the decoder of x/net.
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
			if paths[0] == module+"engine/cardfile" && imported == "golang.org/x/net/html/charset" {
				continue
			}
			if level(imported) > level(paths[0]) || level(paths[0]) == 0 && foreign {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

// The decoder of card files brings tables for every encoding, which each visitor of the site would have to download.
func TestTheSiteLeavesOutCardFiles(t *testing.T) {
	t.Setenv("GOOS", "js")
	t.Setenv("GOARCH", "wasm")
	needed := strings.Fields(goCommand(t, ".", "list", "-deps", module+"cmd/internal/web/site/solver"))
	if !slices.Contains(needed, module+"solver") {
		t.Fatalf("go list gave %q", needed)
	}
	for _, heavy := range []string{module + "engine/cardfile", "golang.org/x/net/html"} {
		if slices.Contains(needed, heavy) {
			t.Errorf("the site's solver imports %s", heavy)
		}
	}
}
