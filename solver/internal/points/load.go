package points

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// padding is the number of unused values after the end of a table. Any uint8 is then a valid index from any block's
// start, so gather needs no bounds check for each lane.
const padding = 256

// A route says, for each lane of a vector, which lane of the next block an exit leads to.
type route [turn.Lanes]uint8

// routes has, for each set of filled upper boxes, a route for every vector of every upper exit, in the order in which
// load uses them.
type routes [engine.UpperBoxes + 1][]route

func newRoutes(space *states.Space) *routes {
	all := new(routes)
	for filled := range engine.UpperBoxes {
		state := engine.State{Rules: space.Start.Rules, Marks: states.Block{Filled: filled}}
		subtotals := space.Lanes(state.Marks).Low
		for b := range (state.Choices(engine.Dice{}) & engine.UpperBoxes).All() {
			next := space.Lanes(states.Block{Filled: filled | 1<<b})
			for count := range state.Rules.Cup().Len() + 1 {
				for lane, subtotal := range subtotals {
					if lane%turn.Lanes == 0 {
						all[filled] = append(all[filled], route{})
					}
					all[filled][len(all[filled])-1][lane%turn.Lanes] = next.Of[int(subtotal)+count*b.Face()]
				}
			}
		}
	}
	return all
}

// load copies what each exit of a block is worth from the next layer to the workspace.
func (t *Table) load(w *turn.Workspace, b states.Block, next stretch) {
	state, lanes, routes := t.State(b, 0), len(t.Lanes(b).Low), t.routes[b.Filled&engine.UpperBoxes]
	var values []float64
	var nextLanes int
	for _, o := range w.LayOutExits(lanes) {
		rows, fewest := w.ExitRows(o)
		isLower := o.Box.Face() == 0
		if isLower || o.Points == 0 { // The other exits of an upper box lead to the same block as its first.
			after := state.After(o.Score()).Marks
			nextLanes = len(t.Lanes(after).Low)
			values = next.values[t.First(after)-next.first+(fewest-next.fewest)*nextLanes:]
		}
		if isLower {
			copy(rows, values)
			continue
		}
		vectors := (lanes + turn.Lanes - 1) / turn.Lanes
		for at, from := 0, 0; at < len(rows); at, from = at+lanes, from+nextLanes {
			gather(rows[at:at+vectors*turn.Lanes], (*[padding]float64)(values[from:from+padding]), routes[:vectors])
		}
		routes = routes[vectors:]
	}
}

// gather fills one vector of row for each route, with the values of from that the route selects.
func gather(row []float64, from *[padding]float64, routes []route) {
	for i := range routes {
		to, at := (*[turn.Lanes]float64)(row[i*turn.Lanes:]), &routes[i]
		to[0], to[1], to[2], to[3] = from[at[0]], from[at[1]], from[at[2]], from[at[3]]
		to[4], to[5], to[6], to[7] = from[at[4]], from[at[5]], from[at[6]], from[at[7]]
	}
}
