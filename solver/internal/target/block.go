package target

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A worker solves one block at a time, lane by lane. At many totals the upper bonus cannot decide the game, so
// a lane has the same chance as the one before it. The worker copies those chances, and sweeps only for the others.
type worker struct {
	*turn.Workspace
	*Table
	// sources has, for each total, 1 plus the earlier lane whose chance can be copied, or 0 if there is none.
	sources  []uint8
	possible []states.TotalSet // by lane, unless the table is whole
	sweeps   []int             // the first total of each vector to sweep
}

func (w *worker) solveBlock(b states.Block) {
	if w.space.State(b, 0).Done() {
		for _, out := range w.of(b) {
			w.payoff.CopyTo(out.Values, out.Low)
		}
		return
	}
	w.BuildEach(w.menus, w.space.State(b, 0), w.space.Spares(b).Low)
	w.sources = append(w.sources[:0], make([]uint8, w.payoff.Span().High)...)
	w.possible = w.possible[:0]
	for lane := range w.space.Lanes(b).Low {
		if !w.whole {
			w.possible = append(w.possible, w.space.TotalSet(b, lane))
		}
		if lane > 0 {
			w.space.BonusDecides(b, lane, w.payoff.Span(), w.forgetSources)
		}
		w.solveLane(b, lane)
	}
}

// forgetSources stops the chances of earlier lanes from being copied at some totals. The span may be empty, or reach below 0.
func (w *worker) forgetSources(totals states.Span) {
	first := max(totals.Low, 0)
	clear(w.sources[first:max(first, totals.High+1)])
}

// solveLane fills a lane's window for each number of spare rolls. At totals that the state cannot have, the windows are
// left with meaningless values.
func (w *worker) solveLane(b states.Block, lane int) {
	state, totals := w.space.State(b, lane), w.of(b)[lane].Span()
	undecided := w.space.Undecided(state, w.payoff.Span())
	open := states.Span{Low: max(totals.Low, undecided.Low+1), High: min(totals.High, undecided.High-1)}
	w.copyOrList(b, lane, open)

	values := w.of(b)[lane].Values[:w.space.Spares(b).Len()*totals.Len()]
	if len(w.sweeps) > 0 {
		w.LoadShifted(state, totals.Low, min(w.sweeps[len(w.sweeps)-1]+w.Width-totals.Low, totals.Len()), w.copyChances)
	}
	for _, total := range w.sweeps {
		w.SweepEach(total-totals.Low, values, totals.Len())
	}
	for window := range slices.Chunk(values, totals.Len()) {
		if open.Low > totals.Low {
			window[0] = 0
		}
		if open.High < totals.High {
			window[len(window)-1] = 1
		}
	}
}

// copyOrList goes through a lane's undecided totals. Where an earlier lane has the same chance, it copies that. For the
// other totals, it adds a sweep to w.sweeps.
func (w *worker) copyOrList(b states.Block, lane int, open states.Span) {
	windows, lanes := w.of(b), len(w.space.Lanes(b).Low)
	w.sweeps = w.sweeps[:0]
	for total := w.next(lane, open.Low); total <= open.High; total = w.next(lane, total) {
		if source := int(w.sources[total]) - 1; source >= 0 && w.next(source, total) == total {
			for row := 0; row < len(windows); row += lanes {
				to := &windows[row+lane]
				to.Values[total-to.Low] = windows[row+source].At(total)
			}
			total++
			continue
		}
		w.sweeps = append(w.sweeps, total)
		for end := min(total+w.Width, open.High+1); total < end; total++ {
			w.sources[total] = uint8(lane + 1)
		}
	}
}

// next returns the lowest total, at or above the given one, that is solved in a lane. Impossible totals are skipped,
// except in a whole table, which may be asked about cards that were made by hand.
func (w *worker) next(lane, total int) int {
	if w.whole {
		return total
	}
	return w.possible[lane].Next(total)
}

func (w *worker) copyChances(after engine.State, row []float64, low int) {
	w.windows[w.space.Number(after)].CopyTo(row, low)
}
