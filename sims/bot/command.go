package bot

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// splitCommand splits a command at spaces outside quotes. A backslash is an ordinary character, so Windows paths work.
func splitCommand(command string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range command + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
			inWord = true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words = append(words, word.String())
			inWord = false
			word.Reset()
		}
	}
	switch {
	case quote != 0:
		return nil, fmt.Errorf("bad bot command %q: a %c is not closed", command, quote)
	case len(words) == 0:
		return nil, errors.New("bad bot command: name a program, as in 'bot:python3 bot.py'")
	}
	return words, nil
}
