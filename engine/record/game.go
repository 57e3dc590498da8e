// Package record holds a game of one to eight players, and reads and writes it as a text file.
package record

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Game is a game in progress or finished. It alternates between waiting for [Game.Roll] and for [Game.Play].
// The zero value is a new official game for one player.
type Game struct {
	setup    Setup
	turns    []turn   // the finished turns
	rolls    []roll   // of the turn that is under way
	comments [][]byte // comments[i] is the comment lines before turn i, kept so that saving a game loses none
}

// A turn is one player's rolls, as far as they were recorded, and the score that ended them.
type turn struct {
	seat  int
	card  engine.Card // before the turn
	rolls []roll
	score engine.Score
}

// A roll is the dice on the table, and which of them were held. The zero value is a roll that was not recorded.
type roll struct {
	dice, held engine.Dice
	fate       fate
}

type fate uint8

const (
	unknownHold fate = iota // the player rolled again, but the hold was not recorded
	knownHold
	onTable // the dice wait for a move or, in a finished turn, were scored
)

// lastRoll returns the turn's last roll, or the zero roll if it has none.
func (t turn) lastRoll() roll {
	if len(t.rolls) == 0 {
		return roll{}
	}
	return t.rolls[len(t.rolls)-1]
}

// position returns the turn's last position before it is scored. The results are as for [Game.Position].
func (t turn) position() (p engine.Position, rolled bool) {
	last := t.lastRoll()
	p = engine.Position{Card: t.card, Dice: last.held, Roll: len(t.rolls)}
	if last.fate == onTable {
		p.Dice = last.dice
	}
	return p, last.fate == onTable
}

// New starts a game. It refuses a setup that could not be written to a record and read back.
func New(s Setup) (*Game, error) {
	s, err := s.tidy()
	if err != nil {
		return nil, err
	}
	return &Game{setup: s}, nil
}

func (g *Game) rules() engine.Rules { return g.setup.Card.Rules() }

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
func (g *Game) Cards() []engine.Card {
	cards := slices.Repeat([]engine.Card{g.setup.Card}, max(1, len(g.setup.Players)))
	copy(cards, g.setup.Cards)
	lastRound := g.turns[max(0, len(g.turns)-len(cards)):]
	for _, t := range lastRound {
		cards[t.seat] = t.card.With(t.score)
	}
	return cards
}

// History returns one player's card at the start and after each of their turns.
// It panics if there is no such seat.
func (g *Game) History(seat int) []engine.Card {
	var cards []engine.Card
	for _, t := range g.turnsOf(seat) {
		cards = append(cards, t.card)
	}
	return append(cards, g.Cards()[seat])
}

// Since returns the game from the start of a round on, counted from 1. The turns of earlier rounds become part of the
// starting cards.
func (g *Game) Since(round int) *Game {
	early := 0
	for early < len(g.turns) && g.turns[early].card.State().Filled.Len()+1 < round {
		early++
	}
	if early == 0 {
		return g
	}
	later := &Game{setup: g.Setup(), turns: slices.Clone(g.turns[early:]), rolls: g.rolls}
	later.setup.Card = engine.NewCard(g.rules())
	later.setup.Cards = (&Game{setup: g.setup, turns: g.turns[:early]}).Cards()
	return later
}

// turnsOf returns one player's finished turns.
func (g *Game) turnsOf(seat int) []turn {
	return slices.DeleteFunc(slices.Clone(g.turns), func(t turn) bool { return t.seat != seat })
}

// openTurn returns the turn that is under way. It belongs to the first player among those with the fewest filled boxes.
func (g *Game) openTurn() turn {
	cards := g.Cards()
	card := slices.MinFunc(cards, func(a, b engine.Card) int { return a.State().Filled.Len() - b.State().Filled.Len() })
	return turn{seat: slices.Index(cards, card), card: card, rolls: g.rolls}
}

// Seat returns whose turn it is, from 0.
func (g *Game) Seat() int { return g.openTurn().seat }

// Over reports whether every card is finished.
func (g *Game) Over() bool { return g.openTurn().card.State().Done() }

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

// Position returns the position in which the current player must move. If the game is waiting for a roll instead, ok is
// false, and p has the held dice and the number of rolls made so far.
func (g *Game) Position() (p engine.Position, ok bool) { return g.openTurn().position() }

// Decisions returns one player's moves so far, in order. It leaves out moves whose dice were not recorded, so a turn's
// decisions may skip a roll, or lack the move that scored.
func (g *Game) Decisions(seat int) (own []engine.Decision) {
	for _, t := range g.turnsOf(seat) {
		own = append(own, t.holds()...)
		if p, rolled := t.position(); rolled {
			own = append(own, engine.Decision{Position: p, Move: engine.ScoreIn(t.score.Box)})
		}
	}
	if open := g.openTurn(); open.seat == seat {
		own = append(own, open.holds()...)
	}
	return own
}

func (t turn) holds() (known []engine.Decision) {
	for i, r := range t.rolls {
		if r.fate == knownHold {
			p := engine.Position{Card: t.card, Dice: r.dice, Roll: i + 1}
			known = append(known, engine.Decision{Position: p, Move: engine.Hold(r.held)})
		}
	}
	return known
}
