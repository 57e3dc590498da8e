package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/cardfile"
)

// readCard reads a card's text, or the file that "@FILE" names.
func (s *streams) readCard(rules engine.Rules, text string) (engine.Card, error) {
	path, isFile := strings.CutPrefix(text, "@")
	if !isFile {
		card, err := engine.ParseCard(rules, text)
		if err != nil && isRegularFile(text) {
			err = fmt.Errorf("%q is a file: to read the card from it, put @ before its name, as in %q", text, "@"+text)
		}
		return card, err
	}
	if path == "" {
		return engine.Card{}, errors.New(`a file's name must follow the @, as in "@card.csv"`)
	}
	card, err := readFile(s, expandHome(path), func(r io.Reader) (engine.Card, error) { return cardfile.Read(rules, r) })
	s.cardFiles = append(s.cardFiles, fmt.Sprintf("Read from %s: %s", words.Safe(inputName(path)), card))
	return card, err
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// showCardFiles shows once how each card file was read, so that the user can notice a mistake in it.
func (s *streams) showCardFiles(p *report.Page) {
	if len(s.cardFiles) > 0 {
		p.Gap()
	}
	for _, note := range s.cardFiles {
		p.Line("%s", note)
	}
	s.cardFiles = nil
}

// expandHome reads "~/" as the home folder, because shells do not expand it after an @.
func expandHome(path string) string {
	rest, atHome := strings.CutPrefix(path, "~/")
	home, err := os.UserHomeDir()
	if !atHome || err != nil {
		return path
	}
	return filepath.Join(home, rest)
}

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// takeInput returns standard input, but only once. A second reader would find it empty, and mistake that for an empty file.
func (s *streams) takeInput() (io.Reader, error) {
	if s.inTaken {
		return nil, errors.New(`standard input is needed twice, and can be read only once: replace one "-" with the name of a file`)
	}
	s.inTaken = true
	return s.in, nil
}

// readFile parses a file, or standard input for "-". An error names the file.
func readFile[T any](s *streams, path string, parse func(io.Reader) (T, error)) (value T, err error) {
	var in io.Reader
	if path == "-" {
		if in, err = s.takeInput(); err != nil {
			return value, err
		}
	} else {
		file, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			return value, failed(fmt.Errorf("cannot find the file %q: check its name and its folder", path))
		} else if err != nil {
			return value, err
		}
		defer file.Close()
		in = file
	}
	s.outputs.Protect(in)
	value, err = parse(in)
	_, named := errors.AsType[*fs.PathError](err)
	if err != nil && !named {
		err = fmt.Errorf("%s: %w", inputName(path), err)
	}
	return value, err
}
