package sims

import (
	"context"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A gameSlot is one player's whole card in one game.
type gameSlot struct {
	card engine.Card
	loss float64
	game int32 // within the batch
	gain int32 // the points scored in this run, since the starting card may have no total
}

// A slotTurn is a slot's turn in progress.
type slotTurn struct {
	*gameSlot
	turnLog
	draw uint64
}

// lendLogs gives each turn an empty log within a scratch buffer. It returns the buffer, to be passed in next time.
func lendLogs(turns []slotTurn, steps []step) []step {
	rolls := 0
	for i := range turns {
		rolls = max(rolls, turns[i].card.State().Rolls())
	}
	steps = resized(steps, rolls*len(turns))
	for i := range turns {
		turns[i].turnLog = steps[i*rolls:][:0:rolls]
	}
	return steps
}

// write enters a finished turn on its card. Its move has been checked.
func (t *slotTurn) write(counts *boxCounts) {
	b, _ := t.box()
	state := t.card.State()
	score := state.ScoreAt(len(t.turnLog), t.last().dice, b)
	counts[b][score.Points]++
	t.gain += int32(state.After(score).Total - state.Total)
	t.card = t.card.With(score)
}

// A turnPlayer has a strategy make the moves of many turns at once, and checks them.
type turnPlayer struct {
	workspace *turn.Workspace
	dice      *throws
	// opponentsOf returns the other cards of a turn's game, in a match.
	opponentsOf func(*slotTurn) []engine.Card

	// The turns that are still rolling:
	rolling   []*slotTurn
	positions []engine.Position
	games     []uint64
}

func (r *run) newTurnPlayer() turnPlayer {
	return turnPlayer{workspace: turn.New(r.Card.Rules().Cup()), dice: r.stream.throws}
}

func (p *turnPlayer) play(ctx context.Context, who *player, turns []slotTurn, firstGame uint64) error {
	if who.planner != nil {
		return p.follow(who, turns)
	}
	for p.rollOn(turns, firstGame); len(p.rolling) > 0; p.rollOn(turns, firstGame) {
		moves, err := p.ask(ctx, who.Strategy)
		if err != nil {
			return err
		}
		if len(moves) != len(p.positions) {
			return fmt.Errorf("the strategy gave %d moves for %d positions: it must give one for each", len(moves), len(p.positions))
		}
		for i, m := range moves {
			if err := p.positions[i].CheckMove(m); err != nil {
				return fmt.Errorf("game %d: illegal move %q with %s: %w", p.games[i], m, p.positions[i], err)
			}
			p.rolling[i].last().move = m
		}
	}
	return nil
}

// rollOn rolls the dice of each turn that is not over, and lists those turns.
func (p *turnPlayer) rollOn(turns []slotTurn, firstGame uint64) {
	p.rolling = p.rolling[:0]
	p.positions = p.positions[:0]
	p.games = p.games[:0]
	for i := range turns {
		t := &turns[i]
		if _, over := t.box(); over {
			continue
		}
		dice := t.roll(p.dice, t.draw).dice
		p.rolling = append(p.rolling, t)
		p.positions = append(p.positions, engine.Position{Card: t.card, Dice: dice, Roll: len(t.turnLog)})
		p.games = append(p.games, firstGame+uint64(t.game))
	}
}

// ask gets a strategy's moves for p.positions. It prefers the interfaces that see the opponents, and then those that
// take a batch. The strategy gets copies of the slices, so it may keep them.
func (p *turnPlayer) ask(ctx context.Context, s Strategy) ([]engine.Move, error) {
	atTable := p.opponentsOf != nil
	if batch, ok := s.(BatchTableStrategy); ok && atTable {
		opponents := make([][]engine.Card, len(p.rolling))
		for i, t := range p.rolling {
			opponents[i] = p.opponentsOf(t)
		}
		return batch.TableMoves(ctx, slices.Clone(p.positions), opponents, slices.Clone(p.games))
	}
	if seeing, ok := s.(TableStrategy); ok && atTable {
		return p.oneByOne(ctx, func(i int) (engine.Move, error) {
			return seeing.TableMove(p.positions[i], p.opponentsOf(p.rolling[i]), p.games[i])
		})
	}
	if batch, ok := s.(BatchStrategy); ok {
		return batch.Moves(ctx, slices.Clone(p.positions), slices.Clone(p.games))
	}
	return p.oneByOne(ctx, func(i int) (engine.Move, error) { return s.Move(p.positions[i], p.games[i]) })
}

func (p *turnPlayer) oneByOne(ctx context.Context, move func(i int) (engine.Move, error)) (moves []engine.Move, err error) {
	moves = make([]engine.Move, len(p.positions))
	for i := range moves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if moves[i], err = move(i); err != nil {
			return nil, fmt.Errorf("game %d, with %s: %w", p.games[i], p.positions[i], err)
		}
	}
	return moves, nil
}

// follow plays turns by a player's plans. It is fastest when they are sorted by state.
func (p *turnPlayer) follow(who *player, turns []slotTurn) error {
	const atOnce = 128 // states; few enough for their plans to fit in the processor's cache
	states := make([]engine.State, 0, atOnce)
	places := make([]uint8, 0, len(turns)) // by turn: the index of its state
	for ; len(turns) > 0; turns = turns[len(places):] {
		states = states[:0]
		places = places[:0]
		for i := range turns {
			s := turns[i].card.State()
			if !who.style.ByTotal {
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
		plans, err := who.planner.Plans(p.workspace, states)
		if err != nil {
			return err
		}
		for i, place := range places {
			t := &turns[i]
			for over := false; !over; _, over = t.box() {
				s := t.roll(p.dice, t.draw)
				s.move = plans[place].After(len(t.turnLog))[p.workspace.Cup.Index(s.dice)]
			}
		}
	}
	return nil
}
