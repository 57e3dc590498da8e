// Package solver says what a card or a position is worth with the best play, for one of three goals:
// the highest expected score, a target score, or the win. It also gives the exact distribution of
// final scores under a [Policy].
//
// [Advise] answers one question. [Solve] returns a [Solution] that answers many about one card, and a [Cache] keeps
// what it has solved for later cards. Nothing is read from disk or written to it.
//
// A state is what matters about a card between two turns: see [engine.State]. A table has the solved value of every
// state that can follow a card, and is said to serve the cards that it can give advice on. A plan is the move for every
// roll of one turn, and a policy has a plan for each state. Packages turn and internal/states define the terms that are
// used inside the solver.
//
// Values are the same to the bit on every processor and for any number of workers. They are accurate to about 1e-12,
// unless [Solution.Exact] says that they are estimates. A chance is 0 or 1 only if the outcome is impossible or
// certain. Scores count the upper bonus from the moment that it is earned.
package solver
