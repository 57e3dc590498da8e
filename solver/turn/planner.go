package turn

import "github.com/yahtzee/yahtzee/engine"

// A Planner has a [Plan] for each state. That makes it quick to simulate, and lets its scores be followed exactly.
type Planner interface {
	// Plans returns the plan for each state, all under the same rules. The caller must not change them, and they are
	// valid until the workspace is asked for plans again. It is fastest when states with the same marks stand
	// together, by rising upper subtotal.
	Plans(w *Workspace, states []engine.State) ([]*Plan, error)
	// Style says what the plans depend on, and what they cost.
	Style() Style
}

// Style is what a caller must know of a planner. The zero value is one that computes its plans, from the marks
// and from how far the upper bonus is.
type Style struct {
	// ByMarks is whether it pays no heed to the upper subtotal.
	ByMarks bool
	// BySubtotal is whether it may tell apart upper subtotals that need the same dice for the bonus.
	BySubtotal bool
	// ByTotal is whether its plans depend on the total, as those for a target do.
	ByTotal bool
	// ByMove is whether a plan takes as long as all its moves one by one. A caller who needs only a few
	// should ask for those.
	ByMove bool
	// Optimal is whether its moves are the best for points, so that none needs grading.
	Optimal bool
}
