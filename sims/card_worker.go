package sims

import (
	"context"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A dealer is one worker at a table. It plays one turn for a round of games.
type cardWorker struct {
	*cardRun
	tally
	turns     []slotTurn
	decisions []engine.Decision // for the grader
}

// A turn is one game's part in a round.
type slotTurn struct {
	*gameSlot
	digits uint64 // of the next roll
	rolls  int
	dice   [engine.LastRoll]engine.Dice
	moves  [engine.LastRoll]engine.Move
}

func (t *slotTurn) position(roll int) engine.Position {
	return engine.Position{Card: t.card, Dice: t.dice[roll-1], Roll: roll}
}

// over reports whether the turn has been scored, and where.
func (t *slotTurn) over() (engine.Box, bool) { return t.moves[max(t.rolls, 1)-1].Box() }

// roll rolls the dice that the last move left.
func (t *slotTurn) roll() {
	held, _ := t.moves[max(t.rolls, 1)-1].Held()
	t.dice[t.rolls] = rolls[land(held, t.digits)]
	t.rolls, t.digits = t.rolls+1, t.digits*nextRoll
}

// seat moves a round's games to their new seats.
func (d *cardWorker) seat(round []uint64, seats []gameSlot) {
	d.turns = d.turns[:0]
	for i, entry := range round {
		seats[i] = d.slots[entry%cardBatch]
	}
	for i := range round {
		d.turns = append(d.turns, slotTurn{gameSlot: &seats[i]})
	}
}

// deal makes the moves of the round's turns.
func (d *cardWorker) deal(ctx context.Context, s Strategy, firstGame uint64) error {
	stream := d.stream.from(firstGame, d.turns[0].card.State().Filled.Len())
	for i := range d.turns {
		d.turns[i].digits = stream.draw(uint64(d.turns[i].game), 0)
	}
	if policy, ok := s.(*solver.Policy); ok {
		return d.follow(policy)
	}
	return d.ask(ctx, s, firstGame)
}

// follow plays the turns by a policy's plans.
func (d *cardWorker) follow(policy *solver.Policy) error {
	const atOnce = 128 // states, whose plans then fit in the cache
	for turns := d.turns; len(turns) > 0; {
		var states []engine.State
		var places []int
		for i := range turns {
			s := turns[i].card.State()
			if !policy.UsesTotal() {
				s.Total = 0
			}
			if i == 0 || s != states[len(states)-1] {
				if len(states) == atOnce {
					break
				}
				states = append(states, s)
			}
			places = append(places, len(states)-1)
		}
		err := policy.Plans(states, func(plans []*solver.Plan) {
			for i, place := range places {
				for t, over := &turns[i], false; !over; _, over = t.over() {
					t.roll()
					t.moves[t.rolls-1] = plans[place][t.rolls-1][t.dice[t.rolls-1].Index()]
				}
			}
		})
		if err != nil {
			return err
		}
		turns = turns[len(places):]
	}
	return nil
}

// ask plays the turns by asking a strategy, one roll at a time for all that are still rolling.
func (d *cardWorker) ask(ctx context.Context, s Strategy, firstGame uint64) error {
	rolling := make([]*slotTurn, 0, len(d.turns))
	positions, games := make([]engine.Position, 0, len(d.turns)), make([]uint64, 0, len(d.turns))
	for roll := 1; roll <= engine.LastRoll; roll++ {
		rolling, positions, games = rolling[:0], positions[:0], games[:0]
		for i := range d.turns {
			t := &d.turns[i]
			if _, over := t.over(); !over {
				t.roll()
				rolling, positions, games = append(rolling, t), append(positions, t.position(roll)), append(games, firstGame+uint64(t.game))
			}
		}
		moves, err := movesOf(ctx, s, positions, games)
		if err != nil {
			return err
		}
		for i, m := range moves {
			if err := positions[i].CheckMove(m); err != nil {
				return fmt.Errorf("game %d: illegal move %q with %s: %w", games[i], m, positions[i], err)
			}
			rolling[i].moves[roll-1] = m
		}
	}
	return nil
}

func movesOf(ctx context.Context, s Strategy, positions []engine.Position, games []uint64) (moves []engine.Move, err error) {
	if batch, ok := s.(BatchStrategy); ok && len(positions) > 0 {
		if moves, err = batch.Moves(ctx, positions, games); err == nil && len(moves) != len(positions) {
			err = fmt.Errorf("the strategy gave %d moves for %d positions", len(moves), len(positions))
		}
		return moves, err
	}
	moves = make([]engine.Move, len(positions))
	for i, p := range positions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if moves[i], err = s.Move(p, games[i]); err != nil {
			return nil, fmt.Errorf("game %d, with %s: %w", games[i], p, err)
		}
	}
	return moves, nil
}

// write enters the finished turns on their cards.
func (d *cardWorker) write() (err error) {
	for i := 0; i < len(d.turns) && err == nil; i++ {
		t := &d.turns[i]
		b, _ := t.over()
		state, dice := t.card.State(), t.dice[t.rolls-1]
		score := state.Score(dice, b)
		d.points[b][score.Points]++
		t.total += int32(state.After(score).Total - state.Total)
		for roll := 0; d.Each != nil && roll < t.rolls; roll++ {
			step := &d.logs[t.game][state.Filled.Len()][roll]
			step.dice, step.move = t.dice[roll], t.moves[roll]
		}
		t.card, err = t.card.Fill(dice, b)
	}
	return err
}
