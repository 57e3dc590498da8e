package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// MaxPlayers is the most players that a game can have.
const MaxPlayers = 8

const longestName = 40

// Player is a seat at the table.
type Player struct {
	// Name may be empty only for someone who plays alone.
	Name string
	// Strategy names the computer strategy that plays this seat. It is empty for a person.
	Strategy string
}

// Setup is all that is settled before the first roll.
type Setup struct {
	// Card is the card that play starts from, and gives the rules. With several players it must be empty.
	Card Card
	// Players take turns in this order. None at all means one person without a name.
	Players []Player
	// Source says where the dice come from, and Seed which they are if that is [SeededDice].
	Source DiceSource
	Seed   uint64
}

// DiceSource tells a program that resumes a game where its dice come from.
type DiceSource uint8

// The sources of dice.
const (
	UnstatedDice DiceSource = iota
	SeededDice
	RealDice
)

// Game is a game in progress or finished. It alternates between waiting for [Game.Roll] and for [Game.Play].
type Game struct {
	setup     Setup
	cards     []Card
	decisions []Decision
	seats     []int // who made each decision
	seat      int
	roll      int  // how many rolls this turn has had
	dice      Dice // the roll that waits for a move, or else the held dice
	comments  []comment
}

// NewGame starts a game. It refuses players that a record could not hold.
func NewGame(s Setup) (*Game, error) {
	if s.Players = slices.Clone(s.Players); len(s.Players) == 0 {
		s.Players = []Player{{}}
	}
	switch {
	case len(s.Players) > MaxPlayers:
		return nil, fmt.Errorf("%d players are too many: the limit is %d", len(s.Players), MaxPlayers)
	case s.Card.Short():
		return nil, errors.New("a game needs the points of each box: give the card in full, as in ones=3,chance=22")
	case len(s.Players) > 1 && s.Card.state.Filled != 0:
		return nil, errors.New("only a game of one player can start from a card")
	}
	for i := range s.Players {
		p := &s.Players[i]
		p.Name, p.Strategy = cleanName(p.Name), strings.ToLower(strings.TrimSpace(p.Strategy))
		if err := p.check(len(s.Players) == 1); err != nil {
			return nil, err
		}
		if seatOf(s.Players, p.Name) < i {
			return nil, fmt.Errorf("two players are called %s", typed.Quote(p.Name))
		}
	}
	if err := s.Card.CheckPlayable(); err != nil {
		return nil, err
	}
	return &Game{setup: s, cards: slices.Repeat([]Card{s.Card}, len(s.Players))}, nil
}

func cleanName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '\t' || unicode.Is(unicode.Zs, r) })
	return strings.Trim(norm.NFC.String(strings.Join(words, " ")), typed.Padding)
}

func seatOf(players []Player, name string) int {
	return slices.IndexFunc(players, func(p Player) bool { return strings.EqualFold(p.Name, name) })
}

func (p Player) check(alone bool) error {
	unfit := func(r rune) bool {
		return !unicode.IsGraphic(r) && r != '\u200d' || r == '#' || r == '=' || r == utf8.RuneError
	}
	switch {
	case p.Name == "" && (!alone || p.Strategy != ""):
		return errors.New("a player's name is missing")
	case utf8.RuneCountInString(p.Name) > longestName:
		return fmt.Errorf("the name %s is longer than %d letters", typed.Quote(p.Name), longestName)
	case strings.ContainsFunc(p.Name, unfit) || strings.Contains(p.Name, ":"):
		return fmt.Errorf("the name %s would break the game's record: leave out : = # and control characters", typed.Quote(p.Name))
	case slices.Contains(headerNames, strings.ToLower(p.Name)):
		return fmt.Errorf("the name %s would break the game's record, which has a header of that name", typed.Quote(p.Name))
	case strings.HasPrefix(p.Strategy, "bot:"):
		return fmt.Errorf("%s: a game's record never starts a bot: command", typed.Quote(p.Strategy))
	case strings.ContainsFunc(p.Strategy, unfit):
		return fmt.Errorf("the strategy %s would break the game's record", typed.Quote(p.Strategy))
	}
	return nil
}

// Setup returns how the game began.
func (g *Game) Setup() Setup {
	s := g.setup
	s.Players = slices.Clone(s.Players)
	return s
}

// SetDice changes where the dice come from.
func (g *Game) SetDice(source DiceSource, seed uint64) { g.setup.Source, g.setup.Seed = source, seed }

// Cards returns each player's card as it stands.
func (g *Game) Cards() []Card { return slices.Clone(g.cards) }

// Seat returns whose turn it is, from 0.
func (g *Game) Seat() int { return g.seat }

// Over reports whether every card is finished.
func (g *Game) Over() bool { return g.cards[g.seat].state.Done() }

// Winners returns the seats with the highest total, once the game is over. Equal totals share the win.
func (g *Game) Winners() []int {
	if !g.Over() {
		return nil
	}
	best := slices.MaxFunc(g.cards, func(a, b Card) int { return a.state.Total - b.state.Total })
	var winners []int
	for seat, c := range g.cards {
		if c.state.Total == best.state.Total {
			winners = append(winners, seat)
		}
	}
	return winners
}

// Position returns the position that waits for a move. If the game waits for a roll instead, it is not ok,
// and has the held dice and the number of rolls so far.
func (g *Game) Position() (p Position, ok bool) {
	return Position{g.cards[g.seat], g.dice, g.roll}, g.dice.Len() == 5
}

// Decisions returns one player's moves so far, in order.
func (g *Game) Decisions(seat int) []Decision {
	var own []Decision
	for i, d := range g.decisions {
		if g.seats[i] == seat {
			own = append(own, d)
		}
	}
	return own
}

// Roll puts five dice on the table. They must include those that are held.
func (g *Game) Roll(d Dice) error {
	switch {
	case g.Over():
		return errors.New("the game is over")
	case g.dice.Len() == 5:
		return fmt.Errorf("the dice %s wait for a move", g.dice)
	case d.Len() != 5:
		return checkRoll(d)
	case !d.Contains(g.dice):
		return fmt.Errorf("the roll %s lacks the held dice %s", d, g.dice)
	}
	g.dice = d
	g.roll++
	return nil
}

// Play makes a move with the dice on the table.
func (g *Game) Play(m Move) error {
	p, ok := g.Position()
	if !ok {
		return fmt.Errorf("%s: the dice must be rolled first", m)
	}
	if err := p.CheckMove(m); err != nil {
		return fmt.Errorf("%s: %w", m, err)
	}
	g.decisions, g.seats = append(g.decisions, Decision{p, m}), append(g.seats, g.seat)
	g.dice, _ = m.Held()
	if b, scores := m.Box(); scores {
		g.cards[g.seat].write(p.Card.state.Score(p.Dice, b))
		g.seat, g.roll = (g.seat+1)%len(g.cards), 0
	}
	return nil
}

// Undo takes back the last move and any roll after it, so that its position waits for a move again.
// It reports whether there was a move.
func (g *Game) Undo() bool {
	last := len(g.decisions) - 1
	if last < 0 {
		return false
	}
	p := g.decisions[last].Position
	g.seat, g.roll, g.dice = g.seats[last], p.Roll, p.Dice
	g.cards[g.seat] = p.Card
	g.decisions, g.seats = g.decisions[:last], g.seats[:last]
	return true
}
