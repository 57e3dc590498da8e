// Package engine holds the rules of Yahtzee, Yatzy, Yacht and their house rules: dice, boxes, cards,
// moves, positions and whole games, each with the text form that people type.
//
// [Rules], [Dice], [Box], [Card], [Move] and [Position] are small comparable values, and come back whole
// through encoding/json. The zero Rules are the official ones, and the zero Card is a new official card.
// The package rolls no dice: they come in from the caller.
package engine
