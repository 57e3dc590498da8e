package record

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// mostRecordLines is far more headers and turns than any game has. Reading stops there.
const mostRecordLines = 1000

// A recordLine is a header ("rules: official") or a turn ("Red: 22244 score full-house").
type recordLine struct {
	number      int
	label, text string
}

func newRecordLine(number int, line string) recordLine {
	label, text, labelled := strings.Cut(line, ":")
	if !labelled {
		label = ""
		text = line
	}
	return recordLine{number, cleanName(label), strings.TrimSpace(strings.Trim(text, typed.Padding))}
}

func (l recordLine) refuse(err error) error { return fmt.Errorf("line %d: %w", l.number, err) }

// A document is the lines of a game record, sorted by kind.
type document struct {
	headers, turns []recordLine
	comments       []comment
	declared       []Player // by the headers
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
	g, err := r.replay()
	if err != nil && len(r.headers) == 0 && !slices.ContainsFunc(r.turns, recordLine.resemblesTurn) {
		return nil, r.turns[0].refuse(errors.New(`this is not a game record, which has one turn a line, as in "22244 score full-house"`))
	}
	return g, err
}

func (r *document) add(number int, line string) error {
	line, note, noted := strings.Cut(typed.UnquoteRow(line), "#")
	if noted {
		r.addComment(note)
	}
	if line == "" {
		return nil
	}
	l := newRecordLine(number, line)
	switch {
	case l.label == "" && l.text == "":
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
	if len(r.comments) == 0 || r.comments[len(r.comments)-1].turn != len(r.turns) {
		r.comments = append(r.comments, comment{turn: len(r.turns)})
	}
	last := &r.comments[len(r.comments)-1]
	last.lines = append(last.lines, '#')
	last.lines = append(last.lines, note...)
	last.lines = append(last.lines, '\n')
}

func (r *document) isHeader(l recordLine) bool {
	name := strings.ToLower(l.label)
	if slices.Contains(laterHeaders, name) {
		return seatOf(r.declared, name) < 0 && l.text != "" && !l.resemblesTurn()
	}
	return slices.Contains(firstHeaders, name)
}

func (r *document) addHeader(l recordLine) error {
	l.label = strings.ToLower(l.label)
	if l.label == "format" && !slices.Contains([]string{"1", "2"}, strings.TrimSuffix(l.text, ".0")) {
		return l.refuse(fmt.Errorf("the record has format %s, but this release reads up to format %d: upgrade to open it", typed.Quote(l.text), recordFormat))
	}
	if l.label == "player" {
		name, strategy, _ := strings.Cut(l.text, "=")
		r.declared = append(r.declared, Player{cleanName(name), strategy})
	}
	r.headers = append(r.headers, l)
	return nil
}

func (r *document) replay() (*Game, error) {
	if err := r.checkOrder(); err != nil {
		return nil, err
	}
	if err := r.dropTurnNumbers(); err != nil {
		return nil, err
	}
	setup, err := r.setup()
	if err != nil {
		return nil, err
	}
	g, err := New(setup)
	if err != nil {
		return nil, err
	}
	g.comments = r.comments
	for _, l := range r.turns {
		if err := g.replayTurn(l); err != nil {
			return nil, l.refuse(err)
		}
	}
	return g, nil
}

func (r *document) checkOrder() error {
	if len(r.turns) == 0 || len(r.headers) == 0 {
		return nil
	}
	firstTurn := r.turns[0]
	lastHeader := r.headers[len(r.headers)-1]
	switch {
	case lastHeader.number < firstTurn.number:
		return nil
	case firstTurn.resemblesTurn():
		return lastHeader.refuse(errors.New("headers come before the first turn, and a file holds one game"))
	}
	return firstTurn.refuse(fmt.Errorf("this is neither a turn nor a header (%s): start a comment with #", series.Or(headerNames())))
}

// setup returns the game that the headers describe. Without player headers, the turns name the players.
func (r *document) setup() (Setup, error) {
	lines := slices.Concat(r.headers, r.impliedPlayers())
	// Cards and avatars depend on the rules and the players, wherever those stand.
	stage := map[string]int{"card": 1, "avatars": 1}
	slices.SortStableFunc(lines, func(a, b recordLine) int { return stage[a.label] - stage[b.label] })

	var s Setup
	var lastCard recordLine
	seen := map[string]bool{}
	for _, l := range lines {
		what := l.label
		if seat, _ := s.cardOwner(l); seat >= 0 {
			what = "the card of " + s.Players[seat].Name
			lastCard = l
		}
		if seen[what] && what != "player" {
			return s, l.refuse(fmt.Errorf("%s is given twice", what))
		}
		seen[what] = true
		if seen["seed"] && seen["dice"] {
			return s, l.refuse(errors.New("a game has a seed or real dice, not both"))
		}
		if err := s.apply(l); err != nil {
			return s, l.refuse(err)
		}
		// Several cards can be checked only once all are there.
		soFar := s
		soFar.Cards = nil
		if _, err := soFar.tidy(); err != nil {
			return s, l.refuse(err)
		}
	}
	if _, err := s.tidy(); err != nil {
		return s, lastCard.refuse(err)
	}
	return s, nil
}

// impliedPlayers returns a player header for each name in the first round, if the record has none.
func (r *document) impliedPlayers() []recordLine {
	var lines []recordLine
	var players []Player
	for _, l := range r.turns {
		if len(r.declared) > 0 || l.label == "" || seatOf(players, l.label) >= 0 {
			break
		}
		players = append(players, Player{Name: l.label})
		lines = append(lines, recordLine{l.number, "player", l.label})
	}
	return lines
}

// cardOwner returns whose card a header such as "card: Red: ones=3" gives, or -1 if it is no such header.
func (s *Setup) cardOwner(l recordLine) (seat int, card string) {
	switch {
	case l.label != "card":
		return -1, ""
	case len(s.Players) < 2:
		return -1, l.text
	}
	owned := newRecordLine(l.number, l.text)
	return seatOf(s.Players, owned.label), owned.text
}

// apply adds one header to the setup.
func (s *Setup) apply(l recordLine) (err error) {
	switch l.label {
	case "rules":
		var rules engine.Rules
		rules, err = engine.ParseRules(l.text)
		s.Card = engine.NewCard(rules)
	case "seed":
		s.Source = SeededDice
		s.Seed, err = typed.ParseCount(l.text)
	case "dice":
		s.Source = RealDice
		if typed.Fold(l.text) != "real" {
			err = fmt.Errorf(`dice %s: the header is "dice: real", or else a seed`, typed.Quote(l.text))
		}
	case "player":
		name, strategy, _ := strings.Cut(l.text, "=")
		s.Players = append(s.Players, Player{cleanName(name), strategy})
	case "card":
		err = s.applyCard(l)
	case "avatars":
		s.Avatars = strings.FieldsFunc(strings.ToLower(l.text), func(r rune) bool { return strings.ContainsRune(typed.Padding+`"`, r) })
	case "date":
		s.Date = l.text
	}
	return err
}

func (s *Setup) applyCard(l recordLine) error {
	seat, text := s.cardOwner(l)
	card, err := engine.ParseCard(s.Card.Rules(), text)
	switch {
	case err != nil:
		return err
	case seat >= 0:
		if s.Cards == nil {
			s.Cards = slices.Repeat([]engine.Card{s.Card}, len(s.Players))
		}
		s.Cards[seat] = card
	case len(s.Players) > 1 && card.State().Filled != 0:
		return fmt.Errorf(`only a game of one player can start from a card without a name: write "card: %s: %s"`, s.Players[0].Name, card)
	case card.State().Done() && !card.Short():
		s.Cards = []engine.Card{card}
	default:
		s.Card = card
	}
	return nil
}
