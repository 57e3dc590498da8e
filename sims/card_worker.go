package sims

import (
	"context"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A cardWorker plays the tasks of a cardRun: one turn for some games.
type cardWorker struct {
	*cardRun
	boxCounts boxCounts
	grades    grades

	// For the task at hand:
	turns     []slotTurn
	rolling   []*slotTurn
	positions []engine.Position
	games     []uint64
	decisions []engine.Decision
}

// A slotTurn is one game's turn in progress.
type slotTurn struct {
	*gameSlot
	turnLog
	draw uint64
}

func (t *slotTurn) position(roll int) engine.Position {
	return engine.Position{Card: t.card, Dice: t.dice[roll-1], Roll: roll}
}

// take moves a task's games to their new slots.
func (w *cardWorker) take(task []uint64, slots []gameSlot) {
	for i, entry := range task {
		slots[i] = w.slots[entry%cardBatch]
	}
	w.turns = resized(w.turns, len(task))
	for i := range w.turns {
		w.turns[i] = slotTurn{gameSlot: &slots[i]}
	}
}

// move makes the moves of the task's turns.
func (w *cardWorker) move(ctx context.Context, s Strategy, firstGame uint64) error {
	stream := w.stream.from(firstGame, w.turns[0].card.State().Filled.Len())
	for i := range w.turns {
		w.turns[i].draw = stream.draw(uint64(w.turns[i].game), 0)
	}
	if policy, ok := s.(*solver.Policy); ok && !policy.MoveByMove() {
		return w.follow(policy)
	}
	return w.ask(ctx, s, firstGame)
}

// follow plays the turns by a policy's plans.
func (w *cardWorker) follow(policy *solver.Policy) error {
	const atOnce = 128 // states, whose plans then fit in the cache
	states := make([]engine.State, 0, atOnce)
	places := make([]uint8, 0, len(w.turns)) // by turn: where its state stands
	usesTotal := policy.UsesTotal()
	for turns := w.turns; len(turns) > 0; turns = turns[len(places):] {
		states, places = states[:0], places[:0]
		for i := range turns {
			s := turns[i].card.State()
			if !usesTotal {
				s.Total = 0
			}
			if i == 0 || s != states[len(states)-1] {
				if len(states) == atOnce {
					break
				}
				states = append(states, s)
			}
			places = append(places, uint8(len(states)-1))
		}
		err := policy.TurnPlans(states, func(plans []*solver.TurnPlan) {
			for i, place := range places {
				turns[i].follow(plans[place], turns[i].draw)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// ask plays the turns by asking a strategy, one roll at a time for all that are still rolling.
func (w *cardWorker) ask(ctx context.Context, s Strategy, firstGame uint64) error {
	for roll := 1; roll <= w.Card.Rules().Rolls(); roll++ {
		w.rolling, w.positions, w.games = w.rolling[:0], w.positions[:0], w.games[:0]
		for i := range w.turns {
			t := &w.turns[i]
			if _, over := t.box(); over {
				continue
			}
			t.roll(t.draw)
			w.rolling = append(w.rolling, t)
			w.positions = append(w.positions, t.position(roll))
			w.games = append(w.games, firstGame+uint64(t.game))
		}
		moves, err := movesOf(ctx, s, w.positions, w.games)
		if err != nil {
			return err
		}
		for i, m := range moves {
			w.rolling[i].moves[roll-1] = m
		}
	}
	return nil
}

// movesOf returns a strategy's moves, once it has checked them.
func movesOf(ctx context.Context, s Strategy, positions []engine.Position, games []uint64) (moves []engine.Move, err error) {
	if batch, ok := s.(BatchStrategy); ok && len(positions) > 0 {
		// A strategy may keep what it is given.
		moves, err = batch.Moves(ctx, slices.Clone(positions), slices.Clone(games))
	} else {
		moves, err = oneByOne(ctx, positions, games, func(i int) (engine.Move, error) { return s.Move(positions[i], games[i]) })
	}
	if err != nil {
		return nil, err
	}
	return moves, checkMoves(positions, games, moves)
}

func oneByOne(ctx context.Context, positions []engine.Position, games []uint64, move func(i int) (engine.Move, error)) (moves []engine.Move, err error) {
	moves = make([]engine.Move, len(positions))
	for i := range positions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if moves[i], err = move(i); err != nil {
			return nil, fmt.Errorf("game %d, with %s: %w", games[i], positions[i], err)
		}
	}
	return moves, nil
}

func checkMoves(positions []engine.Position, games []uint64, moves []engine.Move) error {
	if len(moves) != len(positions) {
		return fmt.Errorf("the strategy gave %d moves for %d positions", len(moves), len(positions))
	}
	for i, m := range moves {
		if err := positions[i].CheckMove(m); err != nil {
			return fmt.Errorf("game %d: illegal move %q with %s: %w", games[i], m, positions[i], err)
		}
	}
	return nil
}

// write enters the finished turns on their cards.
func (w *cardWorker) write() (err error) {
	for i := range w.turns {
		t := &w.turns[i]
		b, _ := t.box()
		state := t.card.State()
		score := state.Score(t.lastDice(), b)
		w.boxCounts[b][score.Points]++
		t.gain += int32(state.After(score).Total - state.Total)
		if w.logged {
			w.logs[t.game][state.Filled.Len()] = t.turnLog
		}
		if t.card, err = t.card.Fill(t.lastDice(), b); err != nil {
			return err
		}
	}
	return nil
}
