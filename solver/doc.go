// Package solver says what a card or a position is worth with the best play, for one of three goals:
// the highest expected score, a target score, or the win. It also gives the exact distribution of
// final scores under a [Policy].
//
// [Advise] answers one question. [Solve] returns a [Solution] that answers many, and a [Cache] keeps
// recent ones. Nothing is read from disk or written to it.
//
// Values are float64, good to about 1e-12, and the same to the bit on every processor and for any
// number of workers. Scores count the upper bonus from the moment that it is earned.
package solver
