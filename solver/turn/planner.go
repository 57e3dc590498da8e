package turn

import "github.com/yahtzee/yahtzee/engine"

// A Planner has a [Plan] for each state. That makes it quick to simulate, and lets the distribution of its scores be
// worked out exactly.
type Planner interface {
	// Plans returns the plan for each state. The states must all have the same rules. The caller must not change the
	// plans, which are valid only until the workspace is asked for plans again. It is fastest when states with the same
	// marks are adjacent, and sorted by upper subtotal.
	Plans(w *Workspace, states []engine.State) ([]*Plan, error)
	// Style says what the plans depend on, and what they cost.
	Style() Style
}

// Style describes a [Planner] to its callers. The zero value means that plans are quick to make, and depend on the
// marks and on which dice are still needed for the upper bonus.
type Style struct {
	// ByMarks is whether the plans ignore the upper subtotal.
	ByMarks bool
	// BySubtotal is whether plans may differ even between upper subtotals that need the same dice for the bonus.
	BySubtotal bool
	// ByTotal is whether its plans depend on the total, as those for a target do.
	ByTotal bool
	// ByMove is whether making a plan takes as long as asking for each of its moves. A caller who needs only a few
	// moves should then ask for just those.
	ByMove bool
	// Optimal is whether its moves are the best for points, so that none needs grading.
	Optimal bool
}
