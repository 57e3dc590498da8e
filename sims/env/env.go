// Package env keeps the games that another program drives move by move, as a learning agent does.
package env

import (
	"context"
	"fmt"
	"strconv"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/bot"
	"github.com/yahtzee/yahtzee/solver"
)

// maxGames is the most games that may be under way.
const maxGames = 100_000

// Env holds the games under way, each identified by a number. A call that fails changes nothing.
type Env struct {
	card     engine.Card
	solution *solver.Solution
	games    map[uint64]game
}

// A game is a position that waits for a move. Once the game is over, the position has no dice and its Roll is 0.
type game struct {
	engine.Position
	number uint64
	dice   sims.Stream
}

// Step is a game's position after a move, with the points that the move scored and the expected points that it lost against
// the best move.
type Step struct {
	game
	reward int
	loss   float64
}

// New returns an environment whose games all start from card, which must not be a short card. It solves the game first, so
// that it can grade moves.
func New(ctx context.Context, card engine.Card, o solver.Options) (*Env, error) {
	solution, err := solver.NewCache(o).SolveWhole(ctx, card)
	if err != nil {
		return nil, err
	}
	return &Env{card: card, solution: solution, games: map[uint64]game{}}, nil
}

// Start starts a game, or restarts it. The game gets the same dice as the game with that number and seed in a simulation.
func (e *Env) Start(number, seed uint64) (Step, error) {
	if err := (sims.Config{Games: 1, FirstGame: number}).Check(); err != nil {
		return Step{}, err
	}
	_, again := e.games[number]
	if !again && len(e.games) == maxGames {
		return Step{}, fmt.Errorf(`100,000 games are under way, which is the limit: finish one, or "quit" it, before game %d`, number)
	}
	g := game{number: number, dice: sims.NewStream(e.card.Rules(), seed)}
	g.startTurn(e.card)
	e.games[number] = g
	return Step{game: g}, nil
}

// Move makes a move and rolls the dice for the next one. If the move finishes the game, the game is removed.
func (e *Env) Move(number uint64, m engine.Move) (Step, error) {
	before, err := e.find(number)
	if err != nil {
		return Step{}, err
	}
	after, err := before.after(m)
	if err != nil {
		return Step{}, fmt.Errorf("illegal move %q in game %d: %w", m, number, err)
	}
	losses, err := e.solution.Losses([]engine.Decision{{Position: before.Position, Move: m}})
	if err != nil {
		return Step{}, err
	}
	if after.over() {
		delete(e.games, number)
	} else {
		e.games[number] = after
	}
	reward := after.Card.State().Total - before.Card.State().Total
	return Step{game: after, reward: reward, loss: losses[0]}, nil
}

// Quit abandons a game and removes it.
func (e *Env) Quit(number uint64) (Step, error) {
	g, err := e.find(number)
	if err != nil {
		return Step{}, err
	}
	delete(e.games, number)
	g.Position = engine.Position{Card: g.Card}
	return Step{game: g}, nil
}

// HasOtherSeed reports whether a game is under way with the dice of another seed.
func (e *Env) HasOtherSeed(number, seed uint64) bool {
	g, ok := e.games[number]
	return ok && g.dice != sims.NewStream(e.card.Rules(), seed)
}

func (e *Env) find(number uint64) (game, error) {
	g, ok := e.games[number]
	if !ok {
		return g, fmt.Errorf(`game %d is unknown: it was never started, or is finished; start it with {"game":%[1]d}`, number)
	}
	return g, nil
}

func (g game) over() bool { return g.Roll == 0 }

func (g game) after(m engine.Move) (game, error) {
	if err := g.CheckMove(m); err != nil {
		return g, err
	}
	if held, holds := m.Held(); holds {
		g.roll(held)
		return g, nil
	}
	box, _ := m.Box()
	g.startTurn(g.Card.With(g.Score(box)))
	return g, nil
}

func (g *game) startTurn(card engine.Card) {
	g.Position = engine.Position{Card: card}
	if !card.State().Done() {
		g.roll(engine.Dice{})
	}
}

func (g *game) roll(held engine.Dice) {
	g.Roll++
	g.Dice = g.dice.Roll(g.number, g.Card.State().Filled.Len(), g.Roll, held)
}

// AppendJSON appends the step as a line of JSON: the keys that a bot receives, followed by "reward", "loss" and "done".
func (s Step) AppendJSON(line []byte) []byte {
	line = bot.AppendMoves(bot.AppendPosition(line, s.number, s.Position), s.Position)
	loss := strconv.FormatFloat(s.loss, 'f', -1, 64)
	return fmt.Appendf(line, `,"reward":%d,"loss":%s,"done":%t}`+"\n", s.reward, loss, s.over())
}
