package report

import (
	"os/exec"
	"testing"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
)

func TestShellWordsReachTheProgramAsTheyWere(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("no bash to read the words")
	}
	for _, word := range []string{"", "ones=3,twos=4", "my game.txt", "it's", `"$HOME"`, "`id`;*", "~", "#1", `a\b`, "{a,b}", "Łódź", "a\x1b[2J\n'1", "\xff"} {
		quoted := shellWord(word, false)
		got, err := exec.CommandContext(t.Context(), "bash", "-c", "printf '<%s>' "+quoted).Output()
		if err != nil || string(got) != "<"+word+">" || words.Safe(quoted) != quoted {
			t.Errorf("%q is printed as %s, and read as %q, %v", word, quoted, got, err)
		}
	}
}

func TestWindowsWords(t *testing.T) {
	for word, want := range map[string]string{`C:\games\a.txt`: `C:\games\a.txt`, "my game.txt": `"my game.txt"`, "@card.csv": `"@card.csv"`, "it's $5": "'it''s $5'"} {
		if got := shellWord(word, true); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
