// Package record holds a game of one to eight players, and reads and writes it as a text file.
package record

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Game is a game in progress or finished. It alternates between waiting for [Game.Roll] and for [Game.Play].
// The zero value is a new official game for one player.
type Game struct {
	setup    Setup
	cards    [engine.MaxPlayers]engine.Card
	steps    []step
	seat     int
	roll     int         // how many rolls this turn has had
	dice     engine.Dice // the roll that waits for a move, or else the held dice
	comments []comment
}

// A step is a move, or as much as is known of one.
type step struct {
	engine.Decision
	kind  stepKind
	seat  int
	score engine.Score // if the step ends a turn
}

type stepKind uint8

const (
	decision    stepKind = iota // a roll, and the move that was made with it
	unknownHold                 // a roll, of which nobody noted what was held
	result                      // a score from unknown dice. Its position has the dice that were last held, if any.
)

func (s step) endsTurn() bool {
	_, scores := s.Move.Box()
	return scores
}

var errOver = errors.New("the game is over: every box is filled")

// New starts a game. It refuses a setup that a record could not hold.
func New(s Setup) (*Game, error) {
	s, err := s.tidy()
	if err != nil {
		return nil, err
	}
	g := &Game{setup: s}
	for seat := range s.Players {
		g.cards[seat] = s.Card
	}
	for seat, card := range s.Cards {
		g.cards[seat] = card
		if card.State().Filled.Len() < g.cards[g.seat].State().Filled.Len() {
			g.seat = seat
		}
	}
	return g, nil
}

func (g *Game) cup() engine.Cup { return g.setup.Card.Rules().Cup() }

// rolled reports whether a whole roll waits for a move.
func (g *Game) rolled() bool { return g.dice.Len() == g.cup().Len() }

func (g *Game) seats() int { return max(1, len(g.setup.Players)) }

// Setup returns how the game began.
func (g *Game) Setup() Setup { return g.setup.clone() }

// SetDice changes where the dice come from.
func (g *Game) SetDice(source DiceSource, seed uint64) {
	g.setup.Source = source
	g.setup.Seed = seed
}

// SetAvatars changes the names of the players' pictures.
func (g *Game) SetAvatars(avatars []string) error {
	s := g.Setup()
	s.Avatars = slices.Clone(avatars)
	if err := s.checkAvatars(); err != nil {
		return err
	}
	g.setup = s
	return nil
}

// Cards returns each player's card as it stands.
func (g *Game) Cards() []engine.Card { return slices.Clone(g.cards[:g.seats()]) }

// History returns one player's card at the start and after each of their turns.
// It panics if there is no such seat.
func (g *Game) History(seat int) []engine.Card {
	var cards []engine.Card
	for _, s := range g.steps {
		if s.seat == seat && s.endsTurn() {
			cards = append(cards, s.Position.Card)
		}
	}
	return append(cards, g.Cards()[seat])
}

// Seat returns whose turn it is, from 0.
func (g *Game) Seat() int { return g.seat }

// Over reports whether every card is finished.
func (g *Game) Over() bool { return g.cards[g.seat].State().Done() }

// Winners returns the seats with the highest total, once the game is over. Equal totals share the win.
func (g *Game) Winners() []int {
	if !g.Over() {
		return nil
	}
	cards := g.Cards()
	best := slices.MaxFunc(cards, func(a, b engine.Card) int { return a.State().Total - b.State().Total })
	var winners []int
	for seat, c := range cards {
		if c.State().Total == best.State().Total {
			winners = append(winners, seat)
		}
	}
	return winners
}

// Position returns the position that waits for a move. If the game waits for a roll instead, it is not ok,
// and has the held dice and the number of rolls so far.
func (g *Game) Position() (p engine.Position, ok bool) {
	return engine.Position{Card: g.cards[g.seat], Dice: g.dice, Roll: g.roll}, g.rolled()
}

// Decisions returns one player's moves so far, in order. Only moves with known dice are among them, so
// the decisions of a turn may skip a roll, or stop before it is scored.
func (g *Game) Decisions(seat int) []engine.Decision {
	var own []engine.Decision
	for _, s := range g.steps {
		if s.seat == seat && s.kind == decision {
			own = append(own, s.Decision)
		}
	}
	return own
}

// Roll puts a whole roll on the table. They must include those that are held.
func (g *Game) Roll(d engine.Dice) error {
	switch {
	case g.Over():
		return errOver
	case g.rolled():
		return fmt.Errorf("the dice %s wait for a move", g.dice)
	case d.Len() != g.cup().Len():
		return g.cup().CheckRoll(d)
	case !d.Contains(g.dice):
		return fmt.Errorf("the roll %s lacks the held dice %s", d, g.dice)
	}
	g.dice = d
	g.roll++
	return nil
}

// Play makes a move with the dice on the table.
func (g *Game) Play(m engine.Move) error {
	p, ok := g.Position()
	if !ok {
		return fmt.Errorf("%s: the dice must be rolled first", m)
	}
	if err := p.CheckMove(m); err != nil {
		return fmt.Errorf("%s: %w", m, err)
	}
	made := step{Decision: engine.Decision{Position: p, Move: m}, seat: g.seat}
	if b, scores := m.Box(); scores {
		made.score = p.Card.State().Score(p.Dice, b)
	}
	g.take(made)
	return nil
}

func (g *Game) take(s step) {
	g.steps = append(g.steps, s)
	g.dice, _ = s.Move.Held()
	if s.endsTurn() {
		g.cards[g.seat] = g.cards[g.seat].With(s.score)
		g.seat = (g.seat + 1) % g.seats()
		g.roll = 0
	}
}

// turnStart returns where the steps of the turn under way begin.
func (g *Game) turnStart() int {
	start := len(g.steps)
	for start > 0 && !g.steps[start-1].endsTurn() {
		start--
	}
	return start
}

// waitForRoll goes back to just after the turn's last hold, or to its start if it has had none.
func (g *Game) waitForRoll() {
	g.dice, g.roll = engine.Dice{}, 0
	if g.turnStart() < len(g.steps) {
		last := g.steps[len(g.steps)-1]
		g.dice, _ = last.Move.Held()
		g.roll = last.Position.Roll
	}
}

// Undo takes back the last move and any roll after it, so that its position waits for a move again.
// After [Game.Fill], the game goes back to where it stood before that. Undo reports whether there was a move.
func (g *Game) Undo() bool {
	if len(g.steps) == 0 {
		return false
	}
	last := g.steps[len(g.steps)-1]
	g.steps = g.steps[:len(g.steps)-1]
	g.seat = last.seat
	g.roll = last.Position.Roll
	g.dice = last.Position.Dice
	g.cards[g.seat] = last.Position.Card
	g.undoUnknownHold()
	return true
}

// UndoRoll takes back the roll that waits for a move, and reports whether there was one. Held dice stay held.
// If it is not known which those were, the roll before comes back.
func (g *Game) UndoRoll() bool {
	if !g.rolled() {
		return false
	}
	g.waitForRoll()
	g.undoUnknownHold()
	return true
}

// undoUnknownHold keeps the game from waiting for a roll when nobody knows how many dice to roll.
func (g *Game) undoUnknownHold() {
	if g.roll > 0 && !g.rolled() && g.steps[len(g.steps)-1].kind == unknownHold {
		g.Undo()
	}
}
