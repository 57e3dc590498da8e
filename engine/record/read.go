package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// mostRecordLines is far more headers and turns than any game has. Reading stops there.
const mostRecordLines = 1000

// A recordLine is a header ("rules: official") or a turn ("Red: 22244 score full-house").
type recordLine struct {
	number      int
	label, text string
	count       string // the turn's number, if it has one
	isRound     bool   // whether the label calls it a round, as in "Round 2"
}

func newRecordLine(number int, line string) recordLine {
	label, text, labelled := strings.Cut(line, ":")
	if !labelled {
		label = ""
		text = line
	}
	return recordLine{number: number, label: cleanName(label), text: strings.TrimSpace(strings.Trim(text, typed.Padding))}
}

// isBlank reports whether the line has nothing but a turn's number, as the heading "Round 2:" does.
func (l recordLine) isBlank() bool { return l.label == "" && l.text == "" }

func (l recordLine) refuse(err error) error { return fmt.Errorf("line %d: %w", l.number, err) }

// A document is the lines of a game record, sorted by kind.
type document struct {
	headers, turns []recordLine
	comments       [][]byte // see Game.comments
	declared       []Player // the players that the headers name
}

// Read replays a game record: optional headers, then one turn a line, as in
// "11346 hold 34 23445 hold 2345 23456 score large-straight" or just "large-straight=40".
// A record may stop anywhere. An error names the line and the cause.
func Read(file io.Reader) (*Game, error) {
	text, err := typed.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var r document
	for i, line := range typed.Lines(text) {
		if err := r.add(i+1, line); err != nil {
			return nil, err
		}
	}
	r.takeTurnNumbers()
	setup, err := r.setup()
	if err := cmp.Or(r.checkOrder(), err, r.checkNoCounting(setup.Players)); err != nil {
		return nil, err
	}
	g := &Game{setup: setup, comments: r.comments}
	var numbers numbering
	for _, l := range r.turns {
		if err := cmp.Or(g.checkTurnStart(l), numbers.check(g, l), g.replayTurn(l.text)); err != nil {
			return nil, l.refuse(err)
		}
	}
	return g, nil
}

// numberedTurn matches a comment that was probably meant as a numbered turn, as in "#1: 22244 score full-house".
var numberedTurn = typed.Pattern(`(?i)^\d\d?[:.) ].*(?:[1-6]{5} (?:hold|keep|score)|=\d)`)

func (r *document) add(number int, line string) error {
	line, note, noted := strings.Cut(typed.UnquoteRow(line), "#")
	if noted && line == "" && len(r.headers) == 0 && numberedTurn().MatchString(note) {
		return recordLine{number: number}.refuse(errors.New(`# starts a comment: number a turn as in "1: 22244 score full-house"`))
	}
	if noted {
		r.addComment(note)
	}
	l := newRecordLine(number, line)
	switch {
	case l.isBlank():
	case len(r.headers)+len(r.turns) == mostRecordLines:
		return l.refuse(fmt.Errorf("this is not a game record: no game has more than %d lines", mostRecordLines))
	case r.isHeader(l):
		return r.addHeader(l)
	default:
		r.turns = append(r.turns, l)
	}
	return nil
}

func (r *document) addComment(note string) {
	turn := len(r.turns)
	for len(r.comments) <= turn {
		r.comments = append(r.comments, nil)
	}
	r.comments[turn] = append(r.comments[turn], "#"+note+"\n"...)
}

// checkOrder refuses a document with a header after a turn, or one that does not look like a record at all.
func (r *document) checkOrder() error {
	last := len(r.headers) - 1
	switch {
	case len(r.turns) == 0:
	case last < 0 && !slices.ContainsFunc(r.turns, recordLine.resemblesTurn):
		return r.turns[0].refuse(errors.New(`this is not a game record, which has one turn a line, as in "22244 score full-house"`))
	case last < 0 || r.headers[last].number < r.turns[0].number:
	case r.turns[0].resemblesTurn():
		return r.headers[last].refuse(errors.New("headers come before the first turn, and a file holds one game"))
	default:
		return r.turns[0].refuse(fmt.Errorf("this is neither a turn nor a header (%s): start a comment with #", series.Or(allHeaders)))
	}
	return nil
}
