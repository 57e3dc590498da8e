package solver

import (
	"context"
	"errors"
	"math"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Policy is a way to play that has a plan of moves for each state. That makes it quick to simulate, and lets
// [Distribute] follow it exactly. It is a sims.Strategy and a [turn.Planner], and is safe for concurrent use. The zero
// value returns an error when asked for a move.
type Policy struct {
	planner planner
}

// A planner is one kind of policy.
type planner interface {
	turn.Planner
	// move returns the plan's move in a legal position.
	move(engine.Position) (engine.Move, error)
	// bytes returns about the most memory that it holds when it plays from a state.
	bytes(engine.State) int64
}

// way returns the policy's planner. For a nil or zero policy, that is one that always returns an error.
func (p *Policy) way() planner {
	if p == nil || p.planner == nil {
		return new(asked)
	}
	return p.planner
}

// Optimal solves a card and returns the best policy for the rest of its game. The goal is the expected score or a
// target. For a target, the policy plays for points wherever that does not lower its chance.
func Optimal(ctx context.Context, card engine.Card, goal Goal, o Options) (*Policy, error) {
	if goal.kind == forWin {
		return nil, errors.New("play to win depends on the opponents' turns, so it has no policy: use a Winner")
	}
	s, err := (&order{cache: NewCache(o), keep: math.MaxInt64}).solve(ctx, card, goal)
	if err != nil {
		return nil, err
	}
	return &Policy{solved{s}}, nil
}

// OptimalMemory returns the bytes that [Optimal] needs, without solving. It is 0 if Optimal would refuse the goal.
func OptimalMemory(card engine.Card, goal Goal) int64 {
	o := order{cache: new(Cache), keep: math.MaxInt64}
	if goal.kind != forWin && goal.check(card) == nil {
		o.gather(card, goal)
	}
	return o.bytes()
}

// Greedy returns the policy that plays for the most expected points in this turn alone. It counts the
// Yahtzee bonus, and ignores the upper bonus.
func Greedy() *Policy { return &Policy{new(greedy)} }

// Tabulate turns a function into a policy. It calls choose once for each move of a plan, and remembers the answer. The
// cards that choose sees have no points on them, so it can decide only by the dice and the open boxes. choose may be
// called concurrently.
func Tabulate(choose func(engine.Position) engine.Move) *Policy {
	return &Policy{&remembered{asked: asked{choose: choose}}}
}

// TabulateWithUpper is like [Tabulate], for a strategy that also looks at the upper subtotal. The cards that choose
// sees have that subtotal, capped at the upper goal, and no points in the lower boxes. There are too many such moves to
// remember, so choose may be asked the same question again, and must give the same answer.
func TabulateWithUpper(choose func(engine.Position) engine.Move) *Policy {
	return &Policy{&asked{choose: choose, seesUpper: true}}
}

// Planned returns the policy that follows a planner's plans. The planner's memory is not counted against any limit, so
// it should be small.
func Planned(p turn.Planner) *Policy { return &Policy{planned{p}} }

type planned struct{ turn.Planner }

func (p planned) move(at engine.Position) (engine.Move, error) { return plannedMove(p, at) }

func (planned) bytes(engine.State) int64 { return 0 }

// Move returns the policy's move in one position. The number of the game makes no difference.
func (p *Policy) Move(position engine.Position, _ uint64) (engine.Move, error) {
	if err := position.Check(); err != nil {
		return engine.Move{}, err
	}
	return p.way().move(position)
}

// Plans implements [turn.Planner].
func (p *Policy) Plans(w *turn.Workspace, states []engine.State) ([]*turn.Plan, error) {
	for _, s := range states {
		if s.Done() {
			return nil, s.Card().CheckPlayable()
		}
	}
	return p.way().Plans(w, states)
}

// Style implements [turn.Planner].
func (p *Policy) Style() turn.Style { return p.way().Style() }

// Memory estimates the most bytes that the policy will hold when it plays from a card.
func (p *Policy) Memory(card engine.Card) int64 { return p.way().bytes(card.State()) }

// Follow plays the rest of a turn by the policy, from a position. It calls visit with each roll that the turn
// can end on, its score, and the chance of that. One roll may be visited several times.
func (p *Policy) Follow(position engine.Position, visit func(dice engine.Dice, score engine.Score, chance float64)) error {
	if err := position.Check(); err != nil {
		return err
	}
	return p.follow(position.Card.State(), position.Roll-1, position.Dice, visit)
}

// follow is like Follow, but starts from the dice that were kept after a roll.
func (p *Policy) follow(state engine.State, roll int, kept engine.Dice, visit func(engine.Dice, engine.Score, float64)) error {
	w := turn.Borrow(state.Rules.Cup())
	defer w.Return()
	plans, err := p.Plans(w, []engine.State{state})
	if err != nil {
		return err
	}
	plans[0].Follow(state, roll, kept, func(roll int, dice engine.Dice, m engine.Move, chance float64) {
		if b, scores := m.Box(); scores {
			visit(dice, state.ScoreAt(roll, dice, b), chance)
		}
	})
	return nil
}
