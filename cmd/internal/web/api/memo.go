package api

import (
	"context"
	"sync"

	"github.com/yahtzee/yahtzee/solver/parallel"
)

// mostMemos keeps a memo of forecasts, the largest answers, to a few megabytes.
const mostMemos = 256

// A memo works out one slow answer at a time, and keeps recent ones. Its keys are text, since a value
// such as a card would keep its rules' tables alive.
type memo[Answer any] struct {
	queue parallel.Queue[Answer]

	mu    sync.Mutex
	known map[string]*Answer
}

func (m *memo[Answer]) get(ctx context.Context, key string, work func() (*Answer, error)) (*Answer, error) {
	find := func() *Answer {
		m.mu.Lock()
		defer m.mu.Unlock()
		return m.known[key]
	}
	return m.queue.FindOrMake(ctx, find, func() (*Answer, error) {
		answer, err := work()
		if err != nil {
			return nil, err
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.known == nil || len(m.known) >= mostMemos {
			m.known = map[string]*Answer{}
		}
		m.known[key] = answer
		return answer, nil
	})
}
