// Package engine holds the rules of Yahtzee, Yatzy, Yacht and their house rules: dice, boxes, cards, moves and positions,
// each with the text form that people type. Whole games are in package record.
//
// [Rules], [Dice], [Box], [Card], [Move] and [Position] are small values that can be compared with ==, and that survive a
// round trip through encoding/json. The zero Rules are the official ones, and the zero Card is a new official card. The
// package has no randomness: the caller supplies the dice.
package engine
