package sims

import (
	"context"
	"math/bits"

	"github.com/yahtzee/yahtzee/engine"
)

// Strategy picks moves. Games interleave, and Move may be called concurrently.
// An error or an illegal move ends the run.
type Strategy interface {
	Move(p engine.Position, game uint64) (engine.Move, error)
}

// BatchStrategy is a strategy that is faster with many positions at once, such as another program or a neural net. A
// run never calls its Move. It calls Moves from one goroutine, with the same batches for any number of workers.
type BatchStrategy interface {
	Strategy
	// Moves returns a move for each position. games has the number of each position's game.
	Moves(ctx context.Context, positions []engine.Position, games []uint64) ([]engine.Move, error)
}

// TableStrategy is a strategy that looks at its opponents. A [Match] calls TableMove in place of Move.
type TableStrategy interface {
	Strategy
	// TableMove is also given the other players' cards, in the order in which they play next.
	TableMove(p engine.Position, opponents []engine.Card, game uint64) (engine.Move, error)
}

// BatchTableStrategy is the batch form of a [TableStrategy]: see [BatchStrategy].
type BatchTableStrategy interface {
	Strategy
	// TableMoves returns a move for each position, given the opponents and the number of its game.
	TableMoves(ctx context.Context, positions []engine.Position, opponents [][]engine.Card, games []uint64) ([]engine.Move, error)
}

// Random returns the strategy that plays any legal move, each as likely as the next. Its choices depend
// on the seed, the game, the turn and the roll alone, and have nothing to do with that seed's dice.
func Random(seed uint64) Strategy { return random{mix(^seed)} }

type random struct{ key uint64 }

func (r random) Move(p engine.Position, game uint64) (engine.Move, error) {
	moves := p.Moves()
	if len(moves) == 0 {
		return engine.Move{}, p.Check()
	}
	draw := newCounter(p.Card.Rules(), r.key).draw(game, p.Card.State().Filled.Len())
	pick, _ := bits.Mul64(mix(draw+uint64(p.Roll)*golden), uint64(len(moves)))
	return moves[pick], nil
}
