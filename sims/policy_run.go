package sims

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// A policyRun is the fast way to play a policy. All games of a large batch take each turn together, sorted by the boxes
// that they have filled. Each plan is then worked out once and never stored. A game takes only eight bytes, and the
// games are read in order, which suits the processor's cache.
type policyRun struct {
	*run
	buffers [2][]packedGame // each turn moves the games from one to the other
}

const (
	policyBatch     = 10_000_000
	policyGameBytes = 2 * 8
	policyTaskSize  = 1 << 16 // games in one task
)

// play plays a batch of games and adds them to counts. If graded is not nil, every move is graded and added to it, and
// each game's score and loss are written to results.
func (p *policyRun) play(who *player, firstGame uint64, games int, counts *tally, graded *grades, results *gameResults) error {
	crew := parallel.NewCrew(func() *policyWorker { return newPolicyWorker(p.run, who, firstGame, graded, results) })
	start := p.Card.State()
	if p.buffers[0] == nil {
		p.buffers = [2][]packedGame{make([]packedGame, games), make([]packedGame, games)}
	}
	fresh := p.buffers[0][:games]
	for game := range fresh {
		fresh[game] = packGame(game, 0, start.Upper)
	}
	groups := slices.Values([]gameGroup{{start.Marks, fresh}})
	for turn := range start.Open().Len() {
		tasks := makeTasks(groups, p.buffers[1-turn%2])
		err := crew.Each(p.job(0), len(tasks), func(_ context.Context, w *policyWorker, i int) error {
			defer p.played(tasks[i].size)
			return w.play(tasks[i])
		})
		if err != nil {
			return err
		}
		groups = groupsOf(tasks)
	}
	for _, w := range crew.Workers() {
		w.workspace.Return()
		counts.add(&w.tally)
		if graded != nil {
			graded.add(&w.grader.grades)
		}
	}
	return nil
}

// A gameGroup is games that have the same marks.
type gameGroup struct {
	marks engine.Marks
	games []packedGame
}

// A policyTask is one turn for games with the same marks. It writes them to out, sorted by the mark of that turn.
type policyTask struct {
	marks engine.Marks
	in    [][]packedGame
	size  int
	out   []packedGame
	// leaving is how many games of out added each mark.
	leaving [numMarks]int32
}

// makeTasks merges the groups with the same marks into tasks, and gives each task a part of space for its output.
func makeTasks(groups iter.Seq[gameGroup], space []packedGame) (tasks []*policyTask) {
	filling := map[engine.Marks]*policyTask{}
	for group := range groups {
		for games := group.games; len(games) > 0; {
			t := filling[group.marks]
			if t == nil || t.size == policyTaskSize {
				t = &policyTask{marks: group.marks, in: make([][]packedGame, 0, group.marks.Filled.Len()+1)}
				filling[group.marks] = t
				tasks = append(tasks, t)
			}
			n := min(len(games), policyTaskSize-t.size)
			t.in = append(t.in, games[:n])
			t.size += n
			games = games[n:]
		}
	}
	// Tasks with the same lower boxes then share a menu, and read neighbouring parts of a table.
	slices.SortStableFunc(tasks, func(a, b *policyTask) int { return cmp.Compare(a.marks.Filled, b.marks.Filled) })
	for _, t := range tasks {
		t.out = space[:t.size]
		space = space[t.size:]
	}
	return tasks
}

// groupsOf yields the games of finished tasks, grouped by their new marks.
func groupsOf(tasks []*policyTask) iter.Seq[gameGroup] {
	return func(yield func(gameGroup) bool) {
		for _, t := range tasks {
			games := t.out
			for mark, n := range t.leaving {
				marks := engine.Marks{Filled: t.marks.Filled | 1<<boxOf(mark), Fifty: t.marks.Fifty || mark == fiftyMark}
				if n > 0 && !yield(gameGroup{marks, games[:n]}) {
					return
				}
				games = games[n:]
			}
		}
	}
}

// uppers returns which upper subtotals the games have.
func (t *policyTask) uppers() (occurs [256]bool) {
	for _, games := range t.in {
		for _, g := range games {
			occurs[g.upper()] = true
		}
	}
	return occurs
}

// sort moves the games, which have played their turn, to out in the order of their marks.
func (t *policyTask) sort() {
	var next [markLimit]int
	for mark := 1; mark < numMarks; mark++ {
		next[mark] = next[mark-1] + int(t.leaving[mark-1])
	}
	place := func(g packedGame) int {
		at := next[g.mark()]
		next[g.mark()] = at + 1
		return at
	}
	out := t.out
	for _, games := range t.in {
		// Four at a time, so that fewer loads wait for the addresses of earlier stores: see playChunk.
		for ; len(games) >= 4; games = games[4:] {
			a, b, c, d := games[0], games[1], games[2], games[3]
			atA, atB, atC, atD := place(a), place(b), place(c), place(d)
			out[atA] = a
			out[atB] = b
			out[atC] = c
			out[atD] = d
		}
		for _, g := range games {
			out[place(g)] = g
		}
	}
}
