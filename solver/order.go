package solver

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/duel"
	"github.com/yahtzee/yahtzee/solver/internal/points"
	"github.com/yahtzee/yahtzee/solver/internal/reach"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/internal/target"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// A table holds solved values for one goal. Creating one only plans it, which is quick and tells its size. It is solved
// once all the tables for a question are known to fit in memory.
type table interface {
	Bytes() int64
	// Work is in proportion to the time that solving takes.
	Work() int
	Solve(parallel.Job) error
}

// An order collects the tables that one question needs. It takes those that the cache has, and plans the others.
type order struct {
	cache *Cache
	// brief is whether the table for the expected score may drop everything but its first turn.
	brief bool
	// keep is the size in bytes up to which a table for a target or a duel keeps its later turns too.
	keep int64
	// looksAhead is whether to solve a whole game once it seems that more of it will be asked about.
	looksAhead bool
	// With onlyLooks, the order plans no tables. It sets incomplete if one is missing.
	onlyLooks, incomplete bool

	found, planned []table
}

// need returns a table that fits accepts, from the order or the cache. If there is none, it calls plan for a new one.
func need[T table](o *order, fits func(T) bool, plan func() T) (t T) {
	isFit := func(candidate table) bool {
		one, ok := candidate.(T)
		return ok && fits(one)
	}
	own := slices.Concat(o.found, o.planned)
	if i := slices.IndexFunc(own, isFit); i >= 0 {
		return own[i].(T)
	}
	if found := o.cache.pick(isFit); found != nil {
		o.found = append(o.found, found)
		return found.(T)
	}
	if o.onlyLooks {
		o.incomplete = true
		return t
	}
	t = plan()
	o.planned = append(o.planned, t)
	return t
}

// gather collects the tables for a goal. It returns a function that makes the solution, to call once they are solved.
func (o *order) gather(card engine.Card, goal Goal) func() *Solution {
	state := card.State()
	if goal.isEstimate(card) {
		tables := o.reachTables(append([]engine.Card{card}, goal.Opponents()...))
		return func() *Solution { return newSolution(card, goal, tables[0].Points(), newContest(state, goal, tables)) }
	}
	expected := o.pointsTable(state, goal.obey)
	switch {
	case goal.kind == forScore:
		return func() *Solution { return newSolution(card, goal, expected, expected) }
	case goal.isDuel(card):
		view := o.duelView(state, goal.opponents[0].State())
		return func() *Solution { return newSolution(card, goal, expected, view) }
	}
	mark := goal.mark()
	chances := need(o,
		func(t *target.Table) bool { return t.Mark == mark && t.Serves(state) },
		func() *target.Table { return target.New(state, mark, o.keep) })
	return func() *Solution { return newSolution(card, goal, expected, chances) }
}

// size is roughly proportional to the number of states that can follow s.
func size(s engine.State) int {
	fewest, most := s.SpareIn(s.Open().Len() / 2)
	return (most - fewest + 1) << s.Open().Len()
}

// quickSize is the size of a game whose expected score is solved in about a second.
const quickSize = 1 << 16

// pointsTable returns the table for the expected score. An order that looksAhead plans the whole game, and not just the
// rest of it, when the cache already has a table for the same rules and either the whole game is quick or the partial
// tables add up to as much work.
func (o *order) pointsTable(state engine.State, obey engine.RulesOfThumb) *points.Table {
	sameRules := func(t table) bool {
		p, ok := t.(*points.Table)
		return ok && p.Start.Rules == state.Rules && p.Menus.Obey() == obey
	}
	serves := func(t *points.Table) bool { return t.Serves(state) && sameRules(t) && (t.IsWhole() || o.brief) }
	return need(o, serves, func() *points.Table {
		start, spent := engine.State{Rules: state.Rules}, 0
		for _, t := range o.cache.tables() {
			if sameRules(t) {
				spent += size(t.(*points.Table).Start)
			}
		}
		if o.looksAhead && spent > 0 && size(start) <= max(quickSize, spent+size(state)) {
			if whole := states.New(start, states.ByProspects); whole.Covers(state) {
				return points.New(whole, obey, true)
			}
		}
		return points.New(states.New(state, states.ByProspects), obey, !o.brief)
	})
}

func (o *order) duelView(mover, waiting engine.State) (view duel.View) {
	sees := func(t *duel.Table) (ok bool) {
		view, ok = t.View(mover, waiting)
		return ok
	}
	if t := need(o, sees, func() *duel.Table { return duel.New(mover, waiting, o.keep) }); t != nil {
		sees(t)
	}
	return view
}

// reachTables returns the table that estimates the win for each card. Several cards may share one. A finished card
// needs no table, so it is given the first card's.
func (o *order) reachTables(cards []engine.Card) []*reach.Table {
	tables := make([]*reach.Table, len(cards))
	for i, card := range cards {
		start := card.State()
		if start.Done() {
			tables[i] = tables[0]
			continue
		}
		tables[i] = need(o, func(t *reach.Table) bool { return t.Space().Covers(start) }, func() *reach.Table {
			space := states.NewWide(o.reachStart(start, cards))
			return reach.New(space, need(o,
				func(t *points.Table) bool { return t.IsWhole() && t.Includes(space) && t.Menus.Obey().Len() == 0 },
				func() *points.Table { return points.New(space, engine.RulesOfThumb{}, true) }))
		})
	}
	return tables
}

// reachStart returns the state to solve a player's table from. That is normally the player's own. It is the empty card
// if separate tables for all players, plus those already in the cache, would be as much work as the whole game.
func (o *order) reachStart(own engine.State, cards []engine.Card) engine.State {
	const mostTables = 8
	whole := engine.State{Rules: own.Rules}
	spent := 0
	for _, card := range cards {
		spent += size(card.State())
	}
	for _, t := range o.cache.tables() {
		if solved, ok := t.(*reach.Table); ok && o.looksAhead && solved.Space().Start.Rules == own.Rules {
			spent += max(size(solved.Space().Start), min(size(whole), quickSize)/mostTables)
		}
	}
	if spent >= size(whole) {
		return whole
	}
	return own
}

// bytes returns the memory of all the tables.
func (o *order) bytes() int64 { return bytesOf(o.found) + bytesOf(o.planned) }

func bytesOf(tables []table) (bytes int64) {
	for _, t := range tables {
		bytes += t.Bytes()
	}
	return bytes
}

func (o *order) solve(ctx context.Context, card engine.Card, goal Goal) (*Solution, error) {
	if err := goal.check(card); err != nil {
		return nil, err
	}
	solution := o.gather(card, goal)
	if err := o.solvePlanned(ctx); err != nil {
		return nil, err
	}
	return solution(), nil
}

// solvePlanned solves the planned tables in their order, if all fit.
func (o *order) solvePlanned(ctx context.Context) error {
	job, err := o.cache.options.Job(ctx, o.bytes())
	if err != nil {
		return err
	}
	o.cache.makeRoom(bytesOf(o.planned))
	ends := []float64{0} // where each table's part of the progress bar ends
	for i, t := range o.planned {
		ends = append(ends, ends[i]+float64(t.Work()))
	}
	for i, t := range o.planned {
		if err := t.Solve(job.Part(ends[i]/ends[len(o.planned)], ends[i+1]/ends[len(o.planned)])); err != nil {
			return err
		}
		o.cache.add(t)
	}
	return nil
}
