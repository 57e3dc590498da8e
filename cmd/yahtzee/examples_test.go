package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func manualPages(t *testing.T) []string {
	pages, err := filepath.Glob("../../docs/*.md")
	check(t, err)
	return append(pages, "../../README.md")
}

var (
	goBlock     = regexp.MustCompile("(?ms)^```go\n(.*?)^```$")
	declaration = regexp.MustCompile(`(?m)^(func|type) `)
	assignment  = regexp.MustCompile(`(?m)^([\w, ]+) :=`)
	output      = regexp.MustCompile(`// Output:(.*(\n\s*//.*)*)`)
)

// Each Go block of the manual is built and run in a module of its own, as a user's program would be.
// A block is a whole program, or statements, or declarations that the statements of any page may use.
// It must succeed, and print what its "// Output:" comment says, if it has one.
func TestManualsGoExamplesRun(t *testing.T) {
	shared := string(readFile(t, "testdata/examples/surroundings.go.txt"))
	programs := map[string]string{}
	for _, page := range manualPages(t) {
		for i, block := range goBlock.FindAllStringSubmatch(string(readFile(t, page)), -1) {
			if code := block[1]; isProgram(code) || !declaration.MatchString(code) {
				programs[fmt.Sprintf("%s-%d", strings.TrimSuffix(filepath.Base(page), ".md"), i+1)] = code
			} else {
				shared += code
			}
		}
	}
	if len(programs) == 0 {
		t.Fatal("the manual has no Go example")
	}
	packages := strings.Fields(goCommand(t, ".", "list", "context", "errors", "fmt", "log", "os", "slices", "strings", module+"..."))
	for name, code := range programs {
		if !isProgram(code) {
			programs[name] = withImports(t, shared+mainOf(code), packages)
		}
	}
	runPrograms(t, programs)
}

// The program has the Go blocks of the released manual, and uses each name that its prose and tables show.
func TestReleasedGoExamplesRun(t *testing.T) {
	runPrograms(t, map[string]string{"released": string(readFile(t, "testdata/examples/released.go.txt"))})
}

func isProgram(code string) bool { return strings.Contains("\n"+code, "\npackage main\n") }

// mainOf makes a function of statements. It uses what they define, and fails if that is an error.
func mainOf(statements string) string {
	var names []string
	for _, match := range assignment.FindAllStringSubmatch(statements, -1) {
		names = append(names, strings.Split(match[1], ", ")...)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "_" || strings.Contains(name, " ") })
	return fmt.Sprintf("func main() {\n%s\nuse(%s)\n}\n", statements, strings.Join(names, ", "))
}

// withImports makes a file of declarations. It imports those of the packages whose names they leave undefined.
func withImports(t *testing.T, declarations string, packages []string) string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "main.go", "package main\n"+declarations, 0)
	check(t, err)
	undefined := map[string]bool{}
	config := types.Config{Error: func(err error) {
		_, name, _ := strings.Cut(err.Error(), "undefined: ")
		undefined[name] = true
	}}
	_, _ = config.Check("main", files, []*ast.File{file}, nil) // which reports to Error

	var imports strings.Builder
	for _, p := range packages {
		if undefined[path.Base(p)] && !strings.Contains(p, "/cmd/") && !strings.Contains(p, "/internal/") {
			fmt.Fprintf(&imports, "import %q\n", p)
		}
	}
	return "package main\n" + imports.String() + declarations
}

func runPrograms(t *testing.T, programs map[string]string) {
	root, err := filepath.Abs("../..")
	check(t, err)
	dir := t.TempDir()
	goCommand(t, dir, "mod", "init", "user")
	goCommand(t, dir, "work", "init", ".", root)
	for name, code := range programs {
		t.Run(name, func(t *testing.T) {
			check(t, os.Mkdir(filepath.Join(dir, name), 0o700))
			check(t, os.WriteFile(filepath.Join(dir, name, "main.go"), []byte(code), 0o600))
			got := goCommand(t, dir, "run", "./"+name)
			if shown := output.FindStringSubmatch(code); shown != nil {
				want := strings.ReplaceAll(shown[1], "//", "")
				if !slices.Equal(strings.Fields(got), strings.Fields(want)) {
					t.Errorf("it printed:\n%s\nbut shows:%s", got, want)
				}
			}
		})
	}
}

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = dir
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", cmd, err)
	}
	return string(out)
}
