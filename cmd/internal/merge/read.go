package merge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// maxFile holds some ten thousand answers.
const maxFile = 256 << 20

const wanted = "merge joins the answers that simulate, compare and match give with --json"

// Read returns the answers in a file: one after another in any layout, or in a JSON list.
// The name is what later errors call the file.
func Read(name string, file io.Reader) ([]*Part, error) {
	text, err := readText(file)
	if err != nil {
		return nil, err
	}
	answers, err := splitAnswers(text)
	if err != nil {
		return nil, err
	}
	switch len(answers) {
	case 0:
		return nil, errors.New("the file has no answer: its run failed, or has not finished")
	case 1:
		part, err := parsePart(name, answers[0])
		return []*Part{part}, err
	}
	parts := make([]*Part, len(answers))
	for i, answer := range answers {
		if parts[i], err = parsePart(fmt.Sprintf("%s (answer %d)", name, i+1), answer); err != nil {
			return nil, fmt.Errorf("answer %d: %w", i+1, err)
		}
	}
	return parts, nil
}

func readText(file io.Reader) ([]byte, error) {
	limited := &io.LimitedReader{R: file, N: maxFile + 1}
	text, err := io.ReadAll(typed.Decode(limited))
	if limited.N == 0 {
		return nil, errors.New("the file is larger than the limit of 256 MiB")
	}
	if err == nil {
		err = typed.CheckText(text)
	}
	// Files that were joined keep their byte-order marks, and Windows's copy ends them with a Ctrl-Z.
	text = bytes.ReplaceAll(text, []byte("\ufeff"), nil)
	return bytes.ReplaceAll(text, []byte("\x1a"), nil), err
}

func splitAnswers(text []byte) (answers []json.RawMessage, err error) {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimRight(text, "\r\n")))
	for {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return answers, nil
		}
		if err != nil {
			return nil, notJSON(text, decoder.InputOffset(), err)
		}
		var list []json.RawMessage
		if value[0] != '[' || json.Unmarshal(value, &list) != nil {
			list = append(list, value)
		}
		answers = append(answers, list...)
	}
}

// notJSON names the line on which the value after an offset starts.
func notJSON(text []byte, offset int64, cause error) error {
	rest := bytes.TrimLeft(text[offset:], " \t\r\n")
	line := 1 + bytes.Count(text[:len(text)-len(rest)], []byte("\n"))
	switch {
	case rest[0] != '{' && rest[0] != '[':
		return fmt.Errorf("line %d is not JSON: %s", line, wanted)
	case errors.Is(cause, io.ErrUnexpectedEOF):
		return fmt.Errorf("the answer from line %d is cut short", line)
	}
	return fmt.Errorf("the answer from line %d is damaged: %w", line, cause)
}
