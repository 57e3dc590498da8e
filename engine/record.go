package engine

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// recordFormat is the newest format of game records that this release knows.
const recordFormat = 1

var headerNames = []string{"format", "rules", "seed", "dice", "card", "player"}

// String returns the game's record, which [ReadGame] reads.
func (g *Game) String() string {
	var text strings.Builder
	s := g.setup
	fmt.Fprintf(&text, "format: %d\nrules: %s\n", recordFormat, s.Card.Rules())
	switch s.Source {
	case SeededDice:
		fmt.Fprintf(&text, "seed: %d\n", s.Seed)
	case RealDice:
		text.WriteString("dice: real\n")
	}
	if s.Card.state.Filled != 0 {
		fmt.Fprintf(&text, "card: %s\n", s.Card)
	}
	for _, p := range s.Players {
		if p.Name != "" {
			fmt.Fprintf(&text, "player: %s\n", strings.TrimSuffix(p.Name+"="+p.Strategy, "="))
		}
	}
	comments, turn := g.comments, 0
	writeComments := func(upTo int) {
		for ; len(comments) > 0 && comments[0].turn <= upTo; comments = comments[1:] {
			text.WriteString("#" + comments[0].text + "\n")
		}
	}
	writeRoll := func(seat int, p Position) {
		if p.Roll > 1 {
			text.WriteString(" " + p.Dice.String())
			return
		}
		writeComments(turn)
		if turn++; len(s.Players) > 1 {
			text.WriteString(s.Players[seat].Name + ": ")
		}
		text.WriteString(p.Dice.String())
	}
	for i, d := range g.decisions {
		writeRoll(g.seats[i], d.Position)
		text.WriteString(" " + d.Move.String())
		if _, scores := d.Move.Box(); scores {
			text.WriteString("\n")
		}
	}
	if p, ok := g.Position(); ok {
		writeRoll(g.seat, p)
	}
	if g.roll > 0 {
		text.WriteString("\n")
	}
	writeComments(math.MaxInt)
	return text.String()
}

// A comment is kept with the turn that it stands in or before, so that saving a game loses no notes.
type comment struct {
	turn int
	text string
}

// A recordLine is a header ("rules: official") or a turn ("Ann: 22244 score full-house").
type recordLine struct {
	number      int
	label, text string
}

func (l recordLine) refuse(err error) error { return fmt.Errorf("line %d: %w", l.number, err) }

// ReadGame replays a game record: optional headers, then one turn a line, as in
// "11346 hold 34 23445 hold 2345 23456 score large-straight". A record may stop anywhere.
// An error names the line and the cause.
func ReadGame(record io.Reader) (*Game, error) {
	text, err := typed.ReadFile(record)
	if err != nil {
		return nil, err
	}
	var headers, turns []recordLine
	var comments []comment
	for i, line := range typed.Lines(text) {
		line, note, noted := strings.Cut(typed.UnquoteRow(line), "#")
		if noted {
			comments = append(comments, comment{len(turns), note})
		}
		label, rest, labelled := strings.Cut(line, ":")
		if !labelled {
			label, rest = "", line
		}
		l := recordLine{i + 1, cleanName(label), strings.TrimSpace(strings.Trim(rest, typed.Padding))}
		switch name := strings.ToLower(l.label); {
		case l.label == "" && l.text == "":
		case !slices.Contains(headerNames, name):
			turns = append(turns, l)
		case name == "format" && !slices.Contains([]string{"1", "1.0"}, l.text):
			return nil, l.refuse(fmt.Errorf("the record has format %s, but this release reads format %d: upgrade to open it", typed.Quote(l.text), recordFormat))
		default:
			l.label = name
			headers = append(headers, l)
		}
	}
	if len(turns) > 0 && len(headers) > 0 && headers[len(headers)-1].number > turns[0].number {
		if _, err := ParseDice(strings.Fields(turns[0].text + " ?")[0]); err != nil {
			return nil, turns[0].refuse(fmt.Errorf("this is neither a turn nor a header (%s): start a comment with #", typed.OneOf(headerNames)))
		}
		return nil, headers[len(headers)-1].refuse(errors.New("headers come before the first turn, and a file holds one game"))
	}
	g, err := startGame(headers, turns)
	if err != nil {
		return nil, err
	}
	g.comments = comments
	for _, l := range turns {
		if err := g.replay(l); err != nil {
			return nil, l.refuse(err)
		}
	}
	return g, nil
}

// startGame sets up the game that the headers describe. Without player headers, the turns name the players.
func startGame(headers, turns []recordLine) (*Game, error) {
	var s Setup
	seen := map[string]bool{}
	// The card depends on the rules, wherever they stand.
	slices.SortStableFunc(headers, func(a, b recordLine) int { return when(b.label == "rules", 1) - when(a.label == "rules", 1) })
	for _, l := range headers {
		if seen[l.label] && l.label != "player" {
			return nil, l.refuse(fmt.Errorf("%s is given twice", l.label))
		}
		if seen[l.label] = true; seen["seed"] && seen["dice"] {
			return nil, l.refuse(errors.New("a game has a seed or real dice, not both"))
		}
		if err := s.apply(l.label, l.text); err != nil {
			return nil, l.refuse(err)
		}
	}
	for _, l := range turns {
		if seen["player"] || l.label == "" || seatOf(s.Players, l.label) >= 0 {
			break
		}
		if err := s.apply("player", l.label); err != nil {
			return nil, l.refuse(err)
		}
	}
	return NewGame(s)
}

// apply adds one header to the setup, and checks the setup so far.
func (s *Setup) apply(header, value string) (err error) {
	switch header {
	case "rules":
		s.Card.state.Rules, err = ParseRules(value)
	case "seed":
		s.Seed, err = ParseCount(value)
		s.Source = SeededDice
	case "dice":
		if s.Source = RealDice; typed.Fold(value) != "real" {
			err = fmt.Errorf(`dice %s: the header is "dice: real", or else a seed`, typed.Quote(value))
		}
	case "card":
		s.Card, err = ParseCard(s.Card.Rules(), value)
	case "player":
		name, strategy, _ := strings.Cut(value, "=")
		s.Players = append(s.Players, Player{name, strategy})
	}
	if err == nil {
		_, err = NewGame(*s)
	}
	return err
}

var moveWord = typed.Pattern(`(?i)hold|keep|score`)

// replay plays one line of a record.
func (g *Game) replay(l recordLine) error {
	players := g.setup.Players
	switch name := players[g.seat].Name; {
	case g.Over():
		return errors.New("the game is over: every box is filled")
	case g.roll > 0:
		return errors.New("the turn before this one is not finished: it must end by scoring")
	case l.label == "" && len(players) > 1:
		return fmt.Errorf(`with several players a turn starts with the name, here "%s:"`, name)
	case l.label != "" && seatOf(players, l.label) < 0:
		return fmt.Errorf("%s is neither a player nor a header (%s)", typed.Quote(l.label), typed.OneOf(headerNames))
	case l.label != "" && seatOf(players, l.label) != g.seat:
		return fmt.Errorf("it is the turn of %s, not of %s", name, l.label)
	}
	text := typed.Plain(l.text)
	for {
		words := moveWord().FindAllStringIndex(text, 2)
		words = append(words, []int{len(text)}, []int{len(text)})
		roll, move, rest := text[:words[0][0]], text[words[0][0]:words[1][0]], text[words[1][0]:]
		if strings.TrimSpace(roll) != "" {
			d, err := ParseDice(roll)
			if err == nil {
				err = g.Roll(d)
			}
			if err != nil {
				return err
			}
		}
		if move == "" {
			return nil
		}
		move, roll = splitHold(move)
		m, err := ParseMove(move)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			return err
		}
		if text = roll + rest; g.roll == 0 && text != "" {
			return errors.New("a line holds one turn, and this one goes on after scoring")
		}
	}
}

// splitHold parts "hold 34 23445" into the move and the roll that follows it.
func splitHold(text string) (move, roll string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(typed.Padding+`"`, r) })
	if strings.HasPrefix(strings.ToLower(text), "score") {
		return text, ""
	}
	// The roll is the last five dice, however they are spaced.
	count, last := 0, len(words)
	for last > 2 && count < 5 {
		last--
		faces, _ := parseFaces(words[last])
		count += len(faces)
	}
	if count != 5 {
		// There is no whole roll: either the record stops at the hold, or the last word is a wrong roll.
		if last = len(words); last > 2 && len([]rune(words[last-1])) > 2 {
			last--
		}
	}
	return strings.Join(words[:last], " "), strings.Join(words[last:], " ") + " "
}
