package api

import (
	"context"
	"sync"
)

// mostMemos keeps a memo of small answers to about a megabyte.
const mostMemos = 1024

// A memo works out one slow answer at a time, and keeps recent ones. Its keys are text, since a value
// such as a card would keep its rules' tables alive.
type memo[Answer any] struct {
	turn chan struct{}

	mu    sync.Mutex
	known map[string]Answer
}

func newMemo[Answer any]() *memo[Answer] {
	return &memo[Answer]{turn: make(chan struct{}, 1), known: map[string]Answer{}}
}

func (m *memo[Answer]) find(key string) (Answer, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	answer, ok := m.known[key]
	return answer, ok
}

func (m *memo[Answer]) get(ctx context.Context, key string, work func() (Answer, error)) (Answer, error) {
	answer, ok := m.find(key)
	if ok {
		return answer, nil
	}
	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-ctx.Done():
		return answer, ctx.Err()
	}
	answer, ok = m.find(key)
	if ok {
		return answer, nil
	}
	answer, err := work()
	if err != nil {
		return answer, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.known) >= mostMemos {
		clear(m.known)
	}
	m.known[key] = answer
	return answer, nil
}
