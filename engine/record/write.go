package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
)

// unseen is what a record shows for a roll or a hold that was not recorded.
const unseen = "?"

// String returns the game's record, which [Read] reads. It uses the oldest format that can hold the game, so that older
// releases can read it where possible.
func (g *Game) String() string {
	var lines []string
	for _, t := range g.turns {
		lines = append(lines, g.label(t.seat)+strings.Join(append(t.words(), t.ending()), " "))
	}
	if open := g.openTurn(); len(open.rolls) > 0 {
		lines = append(lines, g.label(open.seat)+strings.Join(open.words(), " "))
	}
	var w strings.Builder
	g.writeHeaders(&w)
	for i := range max(len(lines), len(g.comments)) {
		if i < len(g.comments) {
			w.Write(g.comments[i])
		}
		if i < len(lines) {
			w.WriteString(lines[i] + "\n")
		}
	}
	return w.String()
}

// format returns the oldest format that can hold the game.
func (g *Game) format() int {
	s, rules := g.setup, g.rules()
	hasNewBoxes := rules.Boxes()>>engine.ThreePairs != 0
	isUnknown := func(r roll) bool { return r.fate == unknownHold }
	endsUnseen := func(t turn) bool { return len(t.rolls) > 0 && t.lastRoll().fate != onTable }
	hasGap := func(t turn) bool { return len(t.rolls) == 0 || slices.ContainsFunc(t.rolls, isUnknown) }
	switch {
	case rules.Cup() != 5, rules.HasSpare(), rules.FirstRollBonus() > 0, hasNewBoxes, slices.ContainsFunc(g.turns, endsUnseen):
		return 3
	case slices.ContainsFunc(g.turns, hasGap), slices.ContainsFunc(g.rolls, isUnknown), len(s.Cards) > 0, len(s.Avatars) > 0, s.Date != "":
		return 2
	}
	return 1
}

func (g *Game) writeHeaders(w *strings.Builder) {
	s := g.setup
	header := func(name string, value any, isStated bool) {
		if isStated {
			fmt.Fprintf(w, "%s: %v\n", name, value)
		}
	}
	header("format", g.format(), true)
	// These two must precede the players: after "player: Date", a line "date: ..." would be read as that player's turn.
	header("date", s.Date, s.Date != "")
	header("avatars", strings.Join(s.Avatars, ","), len(s.Avatars) > 0)
	header("rules", g.rules(), true)
	header("seed", s.Seed, s.Source == SeededDice)
	header("dice", "real", s.Source == RealDice)
	header("card", s.Card, s.Card.State().Filled != 0)
	for _, p := range s.Players {
		header("player", strings.TrimSuffix(p.Name+"="+p.Strategy, "="), p.Name != "")
	}
	for seat, card := range s.Cards {
		header("card", g.label(seat)+card.String(), true)
	}
}

// label returns the prefix of a player's turn or card, as in "Red: ". A game of one player has none.
func (g *Game) label(seat int) string {
	if len(g.setup.Players) < 2 {
		return ""
	}
	return g.setup.Players[seat].Name + ": "
}

// words returns the turn's rolls and holds.
func (t turn) words() (words []string) {
	hasDice := false
	for _, r := range t.rolls {
		switch {
		case r.fate == onTable:
			words = append(words, r.dice.String())
		case r.fate == knownHold:
			words = append(words, r.dice.String(), "hold", r.held.String())
		case r != roll{}:
			words = append(words, r.dice.String(), "hold", unseen)
		case hasDice: // Older releases would read "hold none ?" as "hold none", and miscount the rolls.
			words = append(words, unseen, "hold", unseen)
		default:
			words = append(words, unseen)
		}
		hasDice = hasDice || r != roll{}
	}
	return words
}

// ending returns the move that scored a finished turn or, if its dice are not known, the result.
func (t turn) ending() string {
	switch {
	case t.lastRoll().fate == onTable:
		return "score " + t.score.Box.String()
	case len(t.rolls) > 0:
		return unseen + " " + t.score.String()
	}
	return t.score.String()
}
