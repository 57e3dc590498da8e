// Package bot runs a strategy in another process, written in any language.
//
// The program reads one position a line as JSON, and answers each, in order, with one move a line:
//
//	{"game":7,"rules":"official","card":"ones=3","boxes":{"ones":3,"twos":null,…},"upper":3,"total":3,
//	 "dice":"11346","roll":2,"rolls":3,"legal":["score twos",…,"hold 1","hold none"],"points":{"score twos":0,…}}
//	hold 34
//
// Games interleave, and positions are sent ahead. A program that holds all the dice is asked again at
// the last roll with the same dice, which are then scored at the roll that they really are. example.py, beside
// this package, is a whole bot.
package bot

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/yahtzee/yahtzee/engine"
)

// DefaultTimeout is how long a bot may be silent unless told otherwise.
const DefaultTimeout = 10 * time.Second

// firstAnswerFactor leaves a bot time to load a model.
const firstAnswerFactor = 12

// Error is a failure of the bot's program, as opposed to a mistake in what it was to be asked.
type Error struct{ error }

// Unwrap returns the cause.
func (e Error) Unwrap() error { return e.error }

// Bot is a running program that plays. It is a sims.BatchStrategy, and safe for concurrent use.
type Bot struct {
	command string
	timeout time.Duration

	// name is sent with each position, if several bots share the process.
	name string

	process  *process // whose lock also guards the fields below
	answered bool
	err      error // after which the bot is stopped
}

// Start starts a program without a shell. Spaces part the words of the command, and quotes group them.
// The timeout is the longest silence, or 0 for [DefaultTimeout]; the first answer may take twelve times
// as long. Cancelling the context kills the program. The caller must call [Bot.Close].
func Start(ctx context.Context, command string, timeout time.Duration) (*Bot, error) {
	words, err := splitCommand(command)
	if err != nil {
		return nil, err
	}
	p, err := startProcess(ctx, words)
	if err != nil {
		return nil, Error{fmt.Errorf("bot %q did not start: %w", command, err)}
	}
	return &Bot{command: command, timeout: cmp.Or(timeout, DefaultTimeout), process: p}, nil
}

// Move asks for one move.
func (b *Bot) Move(p engine.Position, game uint64) (engine.Move, error) {
	moves, err := b.Moves(context.Background(), []engine.Position{p}, []uint64{game})
	if err != nil {
		return engine.Move{}, err
	}
	return moves[0], nil
}

// Moves sends all the positions, and returns a legal move for each. Their cards must be full ones.
// An error has the cause, the position and the end of the program's standard error, and stops the program.
func (b *Bot) Moves(ctx context.Context, positions []engine.Position, games []uint64) ([]engine.Move, error) {
	return b.TableMoves(ctx, positions, make([][]engine.Card, len(positions)), games)
}

// TableMoves is [Bot.Moves] against opponents. Each position comes with the others' cards, in the order in which
// they play next, and the program finds them under "vs".
func (b *Bot) TableMoves(ctx context.Context, positions []engine.Position, opponents [][]engine.Card, games []uint64) ([]engine.Move, error) {
	if b.process == nil {
		return nil, errors.New("the bot was never started")
	}
	b.process.Lock()
	defer b.process.Unlock()
	switch {
	case b.err != nil:
		return nil, b.err
	case len(games) != len(positions):
		return nil, fmt.Errorf("%d game numbers for %d positions", len(games), len(positions))
	case len(opponents) != len(positions):
		return nil, fmt.Errorf("%d lists of opponents for %d positions", len(opponents), len(positions))
	}
	questions := make([]question, len(positions))
	moves := make([]engine.Move, len(positions))
	for i, p := range positions {
		if err := p.Check(); err != nil {
			return nil, err
		}
		if p.Card.Short() {
			return nil, errors.New("a bot is told the points of each box, which a short card lacks: give it in full, as in ones=3,chance=22")
		}
		questions[i] = question{Position: p, scoredAt: p.Roll, game: games[i], opponents: opponents[i], bot: b.name, move: &moves[i]}
	}
	for len(questions) > 0 && b.err == nil {
		questions, b.err = b.ask(ctx, questions)
	}
	if b.err != nil {
		return nil, b.err
	}
	return moves, nil
}

// ask puts the questions, and returns those that must be put again because all the dice were held.
func (b *Bot) ask(ctx context.Context, questions []question) (again []question, err error) {
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		b.send(questions)
	}()
	for _, q := range questions {
		m, err := b.answer(ctx, q.Card.Rules())
		held, _ := m.Held()
		last := q.Card.State().Rolls()
		if err == nil && held == q.Dice && q.Roll < last {
			q.Roll = last
			again = append(again, q)
			continue
		}
		if illegal := q.CheckMove(m); err == nil && illegal != nil {
			err = fmt.Errorf("played the illegal move %q: %w", m, illegal)
		}
		if err != nil {
			return nil, b.fail(ctx, q, err)
		}
		*q.move = m
	}
	if err := b.finishRound(ctx, sent); err != nil {
		return nil, b.fail(ctx, questions[len(questions)-1], err)
	}
	return again, nil
}

// send writes the questions. If that fails the program has gone, which the wait for its answer reports.
func (b *Bot) send(questions []question) {
	in := bufio.NewWriterSize(b.process.stdin, 1<<15)
	for _, q := range questions {
		if _, err := in.Write(q.appendJSON(in.AvailableBuffer())); err != nil {
			return
		}
	}
	_ = in.Flush()
}

// finishRound checks that no answer is left over, and waits until every question has been sent. Answers from a file
// arrive before their questions, and nothing else may be written to the stream until those are out.
func (b *Bot) finishRound(ctx context.Context, sent <-chan struct{}) error {
	if len(b.process.lines) > 0 {
		return errors.New("wrote more lines than it was sent positions: messages belong on standard error")
	}
	select {
	case <-sent:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(b.timeout):
		return errors.New("answered without reading its positions")
	}
}

func (b *Bot) answer(ctx context.Context, rules engine.Rules) (engine.Move, error) {
	patience := b.timeout
	if !b.answered {
		patience = max(patience, patience*firstAnswerFactor)
	}
	line, err := b.process.readLine(ctx, patience)
	if err != nil {
		return engine.Move{}, err
	}
	b.answered = true
	m, err := rules.ParseMove(line)
	if err != nil {
		return m, fmt.Errorf("answered nonsense: %w", err)
	}
	return m, nil
}

// fail stops the program and says what went wrong.
func (b *Bot) fail(ctx context.Context, q question, cause error) error {
	b.process.stop(0)
	if err := cmp.Or(ctx.Err(), b.process.ctx.Err()); err != nil {
		return err
	}
	return Error{fmt.Errorf("bot %q %w\nin game %d, with %s%s", b.command, cause, q.game, q.Position, b.process.stderr.report())}
}

// Close ends the program's input, gives it a second to finish, and kills whatever is left of it and of
// the processes that it started.
func (b *Bot) Close() {
	if b.process == nil {
		return
	}
	b.process.Lock()
	defer b.process.Unlock()
	b.process.stop(time.Second)
	b.err = cmp.Or(b.err, errors.New("the bot is closed"))
}
