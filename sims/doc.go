// Package sims plays strategies over many games. [Simulate] gives the statistics of one, [Compare]
// plays several on the same dice and has the solver grade every move, and [Match] seats them at one table.
//
// A [Strategy] has one method, which picks a move. The solver's policies are strategies, and so are [Tips] and
// [Random]. Results depend only on the [Config]'s card, seed and game numbers, never on workers or the processor.
//
// A run is one call of Simulate, Compare or Match. It plays its games in batches, and all games of a batch take each
// turn together. A task is the part of one such turn that a worker takes at a time. To grade a move is to work out its
// loss: the expected points that it gave up against the best move. Package solver/turn defines states, marks and plans.
package sims
