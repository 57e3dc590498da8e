package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/reach"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Winner plays each turn for the best chance of winning, against one to seven opponents whose cards it
// sees. It is a sims.TableStrategy, and safe for concurrent use. The zero value serves no card.
//
// It plays by the estimate that [Win] gives. It does so even in the last turns, where [Win] is exact but too slow for
// millions of games.
type Winner struct {
	table *reach.Table
}

// NewWinner solves for all games that can follow a card.
func NewWinner(ctx context.Context, card engine.Card, o Options) (*Winner, error) {
	if err := card.CheckPlayable(); err != nil {
		return nil, err
	}
	tables := order{cache: NewCache(o)}
	w := &Winner{tables.reachTables([]engine.Card{card})[0]}
	if err := tables.solvePlanned(ctx); err != nil {
		return nil, err
	}
	return w, nil
}

// WinnerMemory returns the bytes that [NewWinner] needs, without solving.
func WinnerMemory(card engine.Card) int64 {
	o := order{cache: new(Cache)}
	if card.CheckPlayable() == nil {
		o.reachTables([]engine.Card{card})
	}
	return o.bytes()
}

// Memory returns about how many bytes the winner holds.
func (w *Winner) Memory(engine.Card) int64 {
	if w == nil || w.table == nil {
		return 0
	}
	return w.table.Bytes() + w.table.Points().Bytes()
}

var errNoOpponent = errors.New("play to win needs an opponent")

// Move always returns an error, since play to win needs the opponents' cards. Use [Winner.TableMove].
func (w *Winner) Move(engine.Position, uint64) (engine.Move, error) {
	return engine.Move{}, errNoOpponent
}

// TableMove returns the move in one position. The number of the game makes no difference.
func (w *Winner) TableMove(p engine.Position, opponents []engine.Card, _ uint64) (engine.Move, error) {
	if err := p.Check(); err != nil {
		return engine.Move{}, err
	}
	workspace := turn.Borrow(p.Card.Rules().Cup())
	defer workspace.Return()
	worths, _, err := w.Weigh(workspace, p.Card, opponents)
	if err != nil {
		return engine.Move{}, err
	}
	return worths.Move(p.Roll, p.Dice), nil
}

// Advise returns every legal move in a position with the estimated chance of winning after it, the best first.
func (w *Winner) Advise(p engine.Position, opponents []engine.Card) ([]Choice, error) {
	goal := Win(opponents...)
	err := cmp.Or(goal.check(p.Card), w.check(&p.Card))
	for i := range opponents {
		err = cmp.Or(err, w.check(&opponents[i]))
	}
	if err != nil {
		return nil, err
	}
	tables := slices.Repeat([]*reach.Table{w.table}, 1+len(opponents))
	return newSolution(p.Card, goal, w.table.Points(), newContest(p.Card.State(), goal, tables)).Advise(p)
}

// A weighing is the scratch memory of one call of Weigh.
type weighing struct {
	reach.Contest
	opponents []reach.Prospect
}

var weighings = sync.Pool{New: func() any { return new(weighing) }}

// Weigh works out what each roll and move of the next turn does to the chance of winning. When the player's chance
// rises, the opponents' chances fall: stakes has each opponent's share of that fall.
func (w *Winner) Weigh(workspace *turn.Workspace, card engine.Card, opponents []engine.Card) (worths *turn.Worths, stakes [engine.MaxPlayers - 1]float64, err error) {
	if err := cmp.Or(checkCount(len(opponents)), card.CheckPlayable(), w.check(&card)); err != nil {
		return nil, stakes, err
	}
	c := weighings.Get().(*weighing)
	defer weighings.Put(c)
	c.opponents = c.opponents[:0]
	for i := range opponents {
		if err := w.check(&opponents[i]); err != nil {
			return nil, stakes, err
		}
		c.opponents = append(c.opponents, w.table.Prospect(opponents[i].State()))
	}
	c.Set(w.table, card.State(), c.opponents)

	// Break ties by the expected score. A point counts for just enough to outweigh the rounding in the chances.
	const pointChance = 1e-6
	expected := w.table.Points()
	v := c.Valuation()
	v.Worth = func(after engine.State) float64 { return c.Chance(after) + float64(pointChance*expected.Value(after)) }
	return workspace.Weigh(v, card), c.Stakes(), nil
}

func (w *Winner) check(card *engine.Card) error {
	state := card.State()
	switch {
	case !card.HasTotal():
		return errNoTotal
	case w == nil || w.table == nil || !state.Done() && !w.table.Space().Covers(state):
		return fmt.Errorf("the winner was not solved for %s under %s: solve one from the start of that game", card, state.Rules)
	}
	return nil
}
