package record

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
)

// recordFormat is the newest format of game records that this release knows.
const recordFormat = 2

var (
	// firstHeaders are those of format 1. No player can have one of their names.
	firstHeaders = []string{"format", "rules", "seed", "dice", "card", "player"}
	// laterHeaders came with format 2, when players could already have their names.
	laterHeaders = []string{"date", "avatars"}
)

// unseen stands in a record for a roll or a hold that nobody noted.
const unseen = "?"

// A comment is the notes that stand in or before one turn. It is kept, so that saving a game loses none.
type comment struct {
	turn  int
	lines []byte
}

// String returns the game's record, which [Read] reads. It has the oldest format that can hold the game.
func (g *Game) String() string {
	w := recordWriter{players: g.setup.Players, comments: g.comments}
	w.headers(g.setup, g.format())
	for _, s := range g.steps {
		w.step(s)
	}
	if p, rolled := g.Position(); rolled {
		w.roll(g.seat, p)
	}
	if w.rolls > 0 {
		w.WriteString("\n")
	}
	w.commentsUpTo(math.MaxInt)
	return w.String()
}

// format returns the oldest format that can hold the game.
func (g *Game) format() int {
	s := g.setup
	if len(s.Cards) > 0 || len(s.Avatars) > 0 || s.Date != "" {
		return 2
	}
	next := 1 // the roll that follows if every one is known
	for _, made := range g.steps {
		if made.kind != decision || made.Position.Roll != next {
			return 2
		}
		next++
		if made.endsTurn() {
			next = 1
		}
	}
	if g.roll > next {
		return 2
	}
	return 1
}

type recordWriter struct {
	strings.Builder
	players  []Player
	comments []comment // those still to be written
	turns    int
	rolls    int // how many the turn that is being written has had
}

func (w *recordWriter) header(name string, value any) {
	fmt.Fprintf(&w.Builder, "%s: %v\n", name, value)
}

func (w *recordWriter) headers(s Setup, format int) {
	w.header("format", format)
	// These come before the players, of whom one may have the same name.
	if s.Date != "" {
		w.header("date", s.Date)
	}
	if len(s.Avatars) > 0 {
		w.header("avatars", strings.Join(s.Avatars, ","))
	}
	w.header("rules", s.Card.Rules())
	switch s.Source {
	case SeededDice:
		w.header("seed", s.Seed)
	case RealDice:
		w.header("dice", "real")
	}
	if s.Card.State().Filled != 0 {
		w.header("card", s.Card)
	}
	for _, p := range s.Players {
		if p.Name != "" {
			w.header("player", strings.TrimSuffix(p.Name+"="+p.Strategy, "="))
		}
	}
	for seat, card := range s.Cards {
		w.header("card", w.label(seat)+card.String())
	}
}

// label returns what stands before a player's turn or card.
func (w *recordWriter) label(seat int) string {
	if len(w.players) < 2 {
		return ""
	}
	return w.players[seat].Name + ": "
}

func (w *recordWriter) commentsUpTo(turn int) {
	for len(w.comments) > 0 && w.comments[0].turn <= turn {
		w.Write(w.comments[0].lines)
		w.comments = w.comments[1:]
	}
}

func (w *recordWriter) startTurn(seat int) {
	w.commentsUpTo(w.turns)
	w.WriteString(w.label(seat))
	w.turns++
}

func (w *recordWriter) roll(seat int, p engine.Position) {
	skipped := unseen + " "
	if w.rolls == 0 {
		w.startTurn(seat)
	} else {
		w.WriteString(" ")
		// Its hold is written too, since older readers would take "hold none ?" for "hold none", and miscount the rolls.
		skipped += "hold " + unseen + " "
	}
	w.WriteString(strings.Repeat(skipped, p.Roll-w.rolls-1) + p.Dice.String())
	w.rolls = p.Roll
}

func (w *recordWriter) step(s step) {
	switch {
	case s.kind == decision:
		w.roll(s.seat, s.Position)
		w.WriteString(" " + s.Move.String())
	case s.kind == unknownHold:
		w.roll(s.seat, s.Position)
		w.WriteString(" hold " + unseen)
	case w.rolls > 0:
		w.WriteString(" " + unseen + " " + s.score.String())
	default:
		w.startTurn(s.seat)
		w.WriteString(s.score.String())
	}
	if s.endsTurn() {
		w.WriteString("\n")
		w.rolls = 0
	}
}

func headerNames() []string { return slices.Concat(firstHeaders, laterHeaders) }
