package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/yahtzee/yahtzee/cmd/internal/outfile"
	"github.com/yahtzee/yahtzee/engine"
)

// A recordFile is where a game is saved. With no path, it saves nothing.
type recordFile struct {
	path string
	seen []byte // what the file held when it was last read or written
}

// read returns what the file holds, up to just past the limit. One that is not there holds nothing.
func (r *recordFile) read() ([]byte, error) {
	if info, err := os.Stat(r.path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, nil
	}
	file, err := os.Open(r.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, engine.MaxText+1))
}

// open returns the game in the file, or nil if there is none yet.
func (r *recordFile) open() (game *engine.Game, err error) {
	if r.seen, err = r.read(); err != nil || len(r.seen) == 0 {
		return nil, err
	}
	if game, err = engine.ReadGame(bytes.NewReader(r.seen)); err != nil {
		return nil, fmt.Errorf("%s is left as it is, since it holds no game to resume: %w", r.path, err)
	}
	return game, nil
}

// save replaces the file, unless something else has written to it.
func (r *recordFile) save(game *engine.Game) error {
	text := game.String()
	if r.path == "" || text == string(r.seen) {
		return nil
	}
	now, err := r.read()
	if err == nil && len(now) > 0 && !bytes.Equal(now, r.seen) {
		err = fmt.Errorf("%s was changed by another program, and is left as it is", r.path)
	}
	if err == nil {
		err = outfile.Replace(r.path, text)
	}
	if err != nil && r.seen != nil {
		return failed(fmt.Errorf("%w\nthe record of this game so far:\n%s", err, text))
	}
	r.seen = []byte(text)
	return failed(err)
}
