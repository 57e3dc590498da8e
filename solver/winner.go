package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
)

// Winner plays each turn for the best chance of winning, against one to seven opponents whose cards it
// sees. It is a sims.TableStrategy, and safe for concurrent use. The zero value serves no card.
//
// It knows, for every state, the best chance of each number of points to come, and takes that for how
// each player's game will end. That flatters all alike. Its chances are estimates: for exact ones see [Duel].
type Winner struct {
	solutions []*Solution // one of them has each player's state
}

// NewWinner solves for all games that can follow a card. From a new card that takes about as long as two
// targets, and 350 MB.
func NewWinner(ctx context.Context, card engine.Card, o Options) (*Winner, error) {
	s, err := Solve(ctx, card, Goal{kind: forReach}, o)
	if err != nil {
		return nil, err
	}
	return &Winner{[]*Solution{s}}, nil
}

// Memory returns about how many bytes the winner holds.
func (w *Winner) Memory() (bytes int64) {
	for _, s := range w.solutions {
		bytes += s.Memory()
	}
	return bytes
}

var errNoOpponent = errors.New("play to win needs an opponent")

// Move refuses, since it is told of no opponent.
func (w *Winner) Move(engine.Position, uint64) (engine.Move, error) {
	return engine.Move{}, errNoOpponent
}

var winTurns = sync.Pool{New: func() any { return new(WinTurn) }}

// TableMove returns the move in one position. The order of the opponents and the number of the game make
// no difference.
func (w *Winner) TableMove(p engine.Position, opponents []engine.Card, _ uint64) (engine.Move, error) {
	if err := p.Check(); err != nil {
		return engine.Move{}, err
	}
	turn := winTurns.Get().(*WinTurn)
	defer winTurns.Put(turn)
	if err := w.Weigh(turn, p.Card, opponents); err != nil {
		return engine.Move{}, err
	}
	return turn.Move(p.Roll, p.Dice), nil
}

func (w *Winner) solutionFor(state engine.State) (*Solution, error) {
	for _, s := range w.solutions {
		if s.serves(state) {
			return s, nil
		}
	}
	return nil, fmt.Errorf("the winner was not solved for %s under %s", state.Card(), state.Rules)
}

// Weigh works out the coming turn on a card, into a WinTurn that may have been used before.
func (w *Winner) Weigh(turn *WinTurn, card engine.Card, opponents []engine.Card) error {
	switch {
	case len(opponents) == 0:
		return errNoOpponent
	case len(opponents) >= engine.MaxPlayers:
		return fmt.Errorf("%d opponents: a game has 1 to %d", len(opponents), engine.MaxPlayers-1)
	}
	if err := card.CheckPlayable(); err != nil {
		return err
	}
	own, err := w.solutionFor(card.State())
	if err != nil {
		return err
	}
	turn.prospects = turn.prospects[:0]
	if err := w.addProspect(turn, &card); err != nil {
		return err
	}
	for i := range opponents {
		if err := w.addProspect(turn, &opponents[i]); err != nil {
			return err
		}
	}
	turn.weigh(own, card)
	return nil
}

func (w *Winner) addProspect(turn *WinTurn, card *engine.Card) error {
	state := card.State()
	if !card.HasTotal() {
		return errNoTotal
	}
	toCome := nothingToCome
	if !state.Done() {
		s, err := w.solutionFor(state)
		if err != nil {
			return err
		}
		toCome = s.reach.curve(state)
	}
	turn.prospects = append(turn.prospects, prospect{state.Total, toCome})
	return nil
}

// WinMove returns a [Winner]'s move in a single game, within about a second. For that it solves from the
// cards at hand, and plays for points while they have too many open boxes: between two players under the
// usual rules, more than seven or eight.
func (c *Cache) WinMove(ctx context.Context, p engine.Position, opponents []engine.Card) (engine.Move, error) {
	if err := cmp.Or(p.Check(), Win(opponents...).check(p.Card)); err != nil {
		return engine.Move{}, err
	}
	cards := append([]engine.Card{p.Card}, opponents...)
	if reachWork(cards) > quickWork {
		s, err := c.Solve(ctx, p.Card, Goal{})
		if err != nil {
			return engine.Move{}, err
		}
		choices, err := s.Advise(p)
		if err != nil {
			return engine.Move{}, err
		}
		return choices[0].Move, nil
	}
	var winner Winner
	for _, card := range cards {
		if card.State().Done() {
			continue
		}
		s, err := c.Solve(ctx, card, Goal{kind: forReach})
		if err != nil {
			return engine.Move{}, err
		}
		winner.solutions = append(winner.solutions, s)
	}
	return winner.TableMove(p, opponents, 0)
}
