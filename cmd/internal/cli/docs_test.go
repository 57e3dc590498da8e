//go:build unix

package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const top = "../../.."

var (
	fence    = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	link     = regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)`)
	unspoken = regexp.MustCompile(`[^\w -]`)
	prompt   = regexp.MustCompile(`(?m)^\$ `)
	fromRepo = strings.NewReplacer("go run ./cmd/yahtzee", "yahtzee")
)

func readAll(t *testing.T, patterns ...string) map[string]string {
	files := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(top, pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			check(t, err)
			files[path] = string(text)
		}
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
	}
	return files
}

// In the docs, a console block is run and must print what it shows, an sh block must have valid flags,
// and a link must lead to a file and its heading. The tests of cmd/yahtzee run the go blocks, those of cmd/python
// the python and pycon blocks, and the site's the js blocks.
func TestDocs(t *testing.T) {
	for path, text := range readAll(t, "README.md", "docs/*.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			for _, target := range link.FindAllStringSubmatch(text, -1) {
				checkLink(t, filepath.Join(filepath.Dir(path), cmp.Or(target[1], filepath.Base(path))), target[2])
			}
			for _, block := range fence.FindAllStringSubmatch(text, -1) {
				switch kind, code := block[1], fromRepo.Replace(block[2]); kind {
				case "console":
					checkConsole(t, code)
				case "sh":
					checkFlags(t, code)
				case "go", "python", "pycon", "js":
				default:
					t.Errorf("nothing tests this:\n%s", block[0])
				}
			}
		})
	}
}

func checkLink(t *testing.T, path, anchor string) {
	_, err := os.Stat(path)
	check(t, err)
	if anchor == "" {
		return
	}
	text, err := os.ReadFile(path)
	check(t, err)
	for _, title := range heading.FindAllStringSubmatch(string(text), -1) {
		if strings.ReplaceAll(unspoken.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == anchor {
			return
		}
	}
	t.Errorf("%s has no heading #%s", path, anchor)
}

func TestHelpExamples(t *testing.T) {
	for _, cmd := range newRoot(&streams{}).Commands() {
		if cmd.GroupID != "" && cmd.Example == "" {
			t.Errorf("%s has no example", cmd.Name())
		}
		checkFlags(t, cmd.Example)
	}
}

func shell(t *testing.T, dir, command string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func checkFlags(t *testing.T, code string) {
	for line := range strings.Lines(code) {
		if command, _, _ := strings.Cut(strings.TrimSpace(line), "  "); strings.HasPrefix(command, "yahtzee ") {
			if out, err := shell(t, t.TempDir(), command+" --help"); err != nil {
				t.Errorf("%s: %s", command, out)
			}
		}
	}
}

// missingTool returns a program that a command needs, and that only CI is sure to have.
func missingTool(t *testing.T, command string) string {
	for _, tool := range []string{"python3", "parallel"} {
		needed := os.Getenv("CI") == "" && strings.Contains(command, tool+" ")
		if needed && exec.CommandContext(t.Context(), tool, "--version").Run() != nil {
			return tool
		}
	}
	return ""
}

// checkConsole runs each command. "cat FILE" makes the file instead, and "..." stands for any text.
func checkConsole(t *testing.T, code string) {
	if testing.Short() {
		return
	}
	dir := t.TempDir()
	sims, err := filepath.Abs(filepath.Join(top, "sims"))
	check(t, err)
	check(t, os.Symlink(sims, filepath.Join(dir, "sims")))
	for _, step := range prompt.Split(code, -1)[1:] {
		command, want, _ := strings.Cut(step, "\n")
		if file, ok := strings.CutPrefix(command, "cat "); ok {
			check(t, os.WriteFile(filepath.Join(dir, file), []byte(want), 0o600))
			continue
		}
		if tool := missingTool(t, command); tool != "" {
			t.Logf("no %s, so this block is skipped from: %s", tool, command)
			return
		}
		got, _ := shell(t, dir, command) // some examples show a refusal
		if !regexp.MustCompile(`(?s)\A` + strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`, ".*") + `\z`).MatchString(got) {
			t.Errorf("%s printed:\n%s\nbut the docs show:\n%s", command, got, want)
		}
	}
}
