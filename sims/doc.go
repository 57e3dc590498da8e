// Package sims plays strategies over many games. [Simulate] gives the statistics of one, [Compare]
// plays several on the same dice and has the solver grade every move, and [Match] seats them at one table.
//
// A [Strategy] is one method. The solver's policies are strategies, and so are [Tips] and [Random].
// Results depend only on the [Config]'s card, seed and game numbers, never on workers or the processor.
package sims
