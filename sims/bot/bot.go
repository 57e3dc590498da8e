// Package bot runs a strategy in another process, written in any language.
//
// The program reads one position a line as JSON, and answers each, in order, with one move a line:
//
//	{"game":7,"rules":"official","card":"ones=3","boxes":{"ones":3,"twos":null,…},"upper":3,"total":3,
//	 "dice":"11346","roll":2,"rolls":3,"legal":["score twos",…,"hold 1","hold none"],"points":{"score twos":0,…}}
//	hold 34
//
// Positions of different games are interleaved, and many are sent before the first answer is read. If the program holds all
// the dice, it is asked again with the same dice, presented as the last roll so that it must pick a box. The dice are still
// scored as the roll on which they fell. example.py, in this package's folder, is a complete bot.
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

// firstAnswerFactor multiplies the timeout for the first answer, so that a bot has time to start up or load a model.
const firstAnswerFactor = 12

// Error is a failure of the bot's program, as opposed to invalid arguments from the caller.
type Error struct{ error }

// Unwrap returns the cause.
func (e Error) Unwrap() error { return e.error }

// Bot is a running program that plays. It is a sims.BatchStrategy, and safe for concurrent use.
type Bot struct {
	command string
	timeout time.Duration

	// name is sent with each position, if several bots share the process.
	name string

	process  *process // its mutex also guards the fields below
	answered bool
	err      error // once this is set, the bot is stopped and every call returns it
}

// Start starts a program without a shell. The command is split at spaces, except inside quotes. The timeout is how long to
// wait for each answer, or 0 for [DefaultTimeout]; the first answer may take twelve times as long. Cancelling the context
// kills the program. The caller must call [Bot.Close].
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

// Moves sends all the positions, and returns a legal move for each. Short cards are refused. If the program fails, it is
// stopped, and the error gives the cause, the position and the last lines of its standard error.
func (b *Bot) Moves(ctx context.Context, positions []engine.Position, games []uint64) ([]engine.Move, error) {
	return b.TableMoves(ctx, positions, make([][]engine.Card, len(positions)), games)
}

// TableMoves is [Bot.Moves] for games with opponents. opponents[i] has the other players' cards for position i, in the order
// in which they play next. The program receives them under the key "vs".
func (b *Bot) TableMoves(ctx context.Context, positions []engine.Position, opponents [][]engine.Card, games []uint64) ([]engine.Move, error) {
	if b.process == nil {
		return nil, errors.New("the bot was never started: create it with bot.Start")
	}
	b.process.Lock()
	defer b.process.Unlock()
	switch {
	case b.err != nil:
		return nil, b.err
	case len(games) != len(positions):
		return nil, fmt.Errorf("got %d game numbers for %d positions: give one for each", len(games), len(positions))
	case len(opponents) != len(positions):
		return nil, fmt.Errorf("got %d lists of opponents for %d positions: give one for each", len(opponents), len(positions))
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

// ask sends the questions and stores the answers. It returns the questions that must be asked again because the bot held all
// the dice.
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

// send writes the questions. It ignores errors: a write fails only if the program has gone, and the reader of the answers
// reports that.
func (b *Bot) send(questions []question) {
	in := bufio.NewWriterSize(b.process.stdin, 1<<15)
	for _, q := range questions {
		if _, err := in.Write(q.appendJSON(in.AvailableBuffer())); err != nil {
			return
		}
	}
	_ = in.Flush()
}

// finishRound checks that the bot wrote no extra lines, and waits until every question has been sent. The wait matters if
// the answers come from a file and so arrive early: nothing else may be written to the stream while send is using it.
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
		return m, fmt.Errorf("gave an answer that cannot be read: %w", err)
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
