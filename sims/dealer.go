package sims

import (
	"context"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A dealer is one worker at a table. It plays one turn for a round of games.
type dealer struct {
	*table
	tally
	turns     []turn
	decisions []engine.Decision // for the grader
}

// A turn is one game's part in a round.
type turn struct {
	seat  int
	card  engine.Card // before the turn
	rolls int
	dice  [engine.LastRoll]engine.Dice
	moves [engine.LastRoll]engine.Move
}

func (t *turn) position(roll int) engine.Position {
	return engine.Position{Card: t.card, Dice: t.dice[roll-1], Roll: roll}
}

// over reports whether the turn has been scored, and where.
func (t *turn) over() (engine.Box, bool) { return t.moves[max(t.rolls, 1)-1].Box() }

// roll rolls the dice that the last move left.
func (d *dealer) roll(t *turn, firstGame uint64) {
	held, _ := t.moves[max(t.rolls, 1)-1].Held()
	t.rolls++
	t.dice[t.rolls-1] = d.stream.Roll(firstGame+uint64(t.seat), t.card.State().Filled.Len(), t.rolls, held)
}

func (d *dealer) deal(ctx context.Context, s Strategy, firstGame uint64, round []uint64) (err error) {
	d.turns = d.turns[:0]
	for _, entry := range round {
		seat := int(entry % tableBatch)
		d.turns = append(d.turns, turn{seat: seat, card: d.seats[seat].card})
	}
	if policy, ok := s.(*solver.Policy); ok {
		err = d.follow(policy, firstGame)
	} else {
		err = d.ask(ctx, s, firstGame)
	}
	for i := 0; err == nil && i < len(d.turns); i++ {
		err = d.write(&d.turns[i])
	}
	return err
}

// follow plays the turns by a policy's plans.
func (d *dealer) follow(policy *solver.Policy, firstGame uint64) error {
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
					d.roll(t, firstGame)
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
func (d *dealer) ask(ctx context.Context, s Strategy, firstGame uint64) error {
	rolling := make([]*turn, 0, len(d.turns))
	positions, games := make([]engine.Position, 0, len(d.turns)), make([]uint64, 0, len(d.turns))
	for roll := 1; roll <= engine.LastRoll; roll++ {
		rolling, positions, games = rolling[:0], positions[:0], games[:0]
		for i := range d.turns {
			t := &d.turns[i]
			if _, over := t.over(); !over {
				d.roll(t, firstGame)
				rolling, positions, games = append(rolling, t), append(positions, t.position(roll)), append(games, firstGame+uint64(t.seat))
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

// write enters a finished turn on its card.
func (d *dealer) write(t *turn) (err error) {
	b, _ := t.over()
	seat, state, dice := &d.seats[t.seat], t.card.State(), t.dice[t.rolls-1]
	score := state.Score(dice, b)
	d.points[b][score.Points]++
	seat.total += state.After(score).Total - state.Total
	for roll := 0; d.Each != nil && roll < t.rolls; roll++ {
		step := &d.logs[t.seat][state.Filled.Len()][roll]
		step.dice, step.move = t.dice[roll], t.moves[roll]
	}
	seat.card, err = t.card.Fill(dice, b)
	return err
}
