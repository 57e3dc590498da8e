package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/outfile"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A recordFile is where a game is saved. With no path, it saves nothing.
type recordFile struct {
	path string
	seen string // what the file held when it was last read or written
}

func parseRecordPath(path string) (string, error) {
	if path == "-" {
		return "", errors.New("a record is saved after every move, so it needs a file: give a name such as game.txt instead of -")
	}
	return parsePath(path)
}

// open returns the game in the file, or nil if there is none yet.
func (r *recordFile) open() (*record.Game, error) {
	if r.path == "" {
		return nil, nil
	}
	info, err := os.Stat(r.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		_, err := textFile.parsePath(r.path) // A game that was saved under any name opens again.
		return nil, err
	}
	file, err := os.Open(r.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var seen strings.Builder
	game, err := record.Read(io.TeeReader(file, &seen))
	r.seen = seen.String()
	if err != nil {
		return nil, fmt.Errorf("%s is left as it is, since it holds no game to resume: %w", r.path, err)
	}
	return game, nil
}

// save replaces the file, unless something else has written to it. If that fails, the error
// includes the moves, so that they are not lost.
func (r *recordFile) save(game *record.Game) error {
	text := game.String()
	if r.path == "" || text == r.seen {
		return nil
	}
	err := r.write(text)
	if err != nil && r.seen != "" {
		err = fmt.Errorf("%w\nthe record of this game so far:\n%s", err, withoutComments(text))
	}
	return failed(err)
}

func (r *recordFile) write(text string) error {
	if len(text) > typed.MaxFile {
		return fmt.Errorf("%s is left as it is, since it would pass the limit of 1 MiB and not open again: shorten its comments", r.path)
	}
	err := outfile.Update(r.path, r.seen, text)
	if errors.Is(err, outfile.ErrChanged) {
		return fmt.Errorf("%s was changed by another program, and is left as it is", r.path)
	}
	if err != nil {
		return err
	}
	r.seen = text
	return nil
}

// withoutComments shortens a record for an error message. The comments are in the file already, and may be very long.
func withoutComments(record string) string {
	var moves strings.Builder
	for line := range strings.Lines(record) {
		if !strings.HasPrefix(line, "#") {
			moves.WriteString(line)
		}
	}
	return moves.String()
}
