package engine

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// Move is a player's choice after a roll: hold some dice and roll the rest, or score in a box.
// The zero value holds no dice.
type Move struct {
	code uint16 // a Dice.id, or firstScore + a Box
}

const firstScore = numSets

// Hold returns the move that keeps these dice and rolls the others.
func Hold(d Dice) Move { return Move{d.id} }

// ScoreIn returns the move that ends the turn in a box.
func ScoreIn(b Box) Move { return Move{firstScore + uint16(b)} }

// ParseMove reads "hold 34", "hold none" or "score full-house". "keep" means "hold". The digits are faces, not positions:
// "hold 34" keeps a 3 and a 4.
func ParseMove(text string) (Move, error) { return parseMove(text, ParseBox) }

// ParseMove is like the function [ParseMove], but reads a box as [Rules.ParseBox] does.
func (r Rules) ParseMove(text string) (Move, error) { return parseMove(text, r.ParseBox) }

func parseMove(text string, parseBox func(string) (Box, error)) (Move, error) {
	line := strings.TrimSpace(typed.Plain(text))
	rest := strings.TrimLeftFunc(line, unicode.IsLetter)
	switch strings.ToLower(line[:len(line)-len(rest)]) {
	case "hold", "keep":
		rest = strings.TrimSpace(rest)
		if rest == "" {
			return Move{}, fmt.Errorf(`%s: name the faces to hold, as in "hold 34", or "hold none"`, typed.Quote(text))
		}
		d, err := ParseDice(rest)
		return Hold(d), err
	case "score":
		b, err := parseBox(rest)
		return ScoreIn(b), err
	}
	return Move{}, fmt.Errorf(`%s is not a move: write "hold 34", "hold none" or "score full-house"`, typed.Quote(text))
}

// Held returns the dice that the move holds. ok is false for a move that scores.
func (m Move) Held() (held Dice, ok bool) {
	if m.code >= firstScore {
		return Dice{}, false
	}
	return Dice{m.code}, true
}

// Box returns the box that the move fills. ok is false for a move that holds.
func (m Move) Box() (b Box, ok bool) {
	if m.code < firstScore {
		return 0, false
	}
	return Box(m.code - firstScore), true
}

// NumMoves is the number of holds and boxes.
const NumMoves = firstScore + NumBoxes

// Index returns a unique index for the move, for use in tables. It is below [NumMoves], unless the move names a box that
// does not exist.
func (m Move) Index() int { return int(m.code) }

// Compare orders moves, and so breaks ties between equally good ones. Moves that score come first, in card order. Holds
// follow: those with more dice first, and among those, higher dice first.
func (m Move) Compare(other Move) int {
	if m.code >= firstScore && other.code >= firstScore {
		return cmp.Compare(m.code, other.code)
	}
	return cmp.Compare(other.code, m.code)
}

// String returns the form that [ParseMove] reads.
func (m Move) String() string {
	if int(m.code) < len(moveText) {
		return moveText[m.code]
	}
	return "score " + Box(m.code-firstScore).String()
}

var moveText = func() (text [NumMoves]string) {
	for d := range Cup(MaxDice).Sets() {
		text[Hold(d).code] = "hold " + d.String()
	}
	for b := range Box(NumBoxes) {
		text[ScoreIn(b).code] = "score " + b.String()
	}
	return text
}()
