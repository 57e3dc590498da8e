package turn

import "github.com/yahtzee/yahtzee/engine"

// Worths has what every roll and every move of one turn is worth. [Workspace.Weigh] fills it.
type Worths struct {
	card engine.Card
	w    *Workspace // holds the worth of each offer
	// rolled has, for each roll of the turn, the worth of each set of dice. A full set has its worth just after that
	// roll, and a hold has its worth just before it.
	rolled [][]float64
}

// Weigh works out the next turn on a card. The valuation must not be additive. The result is valid only until the
// workspace is used again.
func (w *Workspace) Weigh(v Valuation, card engine.Card) *Worths {
	t := &w.worths
	t.card, t.w = card, w
	w.load(v, []engine.State{card.State()})
	last := w.state.Rolls()
	t.rolled = resized(t.rolled, last)
	for roll := last; roll >= 1; roll-- {
		w.enter(w.stageAt(w.state, roll), 0, roll == last)
		w.stage.settle(w.Vectors, roll == last)
		w.Average()
		values, width := w.Values(), w.Width
		rolled := resized(t.rolled[roll-1], w.NumSets)
		for set := range rolled {
			rolled[set] = values[set*width]
		}
		t.rolled[roll-1] = rolled
	}
	return t
}

// Move returns the best move with the dice after a roll, counted from 1.
func (t *Worths) Move(roll int, dice engine.Dice) (best engine.Move) {
	const rounding = 1e-13
	state := t.card.State()
	page := t.w.worth[t.w.stageAt(state, roll).page:]
	highest := -1.0
	for _, m := range (engine.Position{Card: t.card, Dice: dice, Roll: roll}).Moves() {
		var worth float64
		if b, scores := m.Box(); scores {
			worth = page[int(*t.w.distinct.row(newOffer(state.ScoreAt(roll, dice, b))))*Lanes]
		} else {
			held, _ := m.Held()
			worth = t.rolled[roll][t.w.Cup.Index(held)]
		}
		if worth > highest+rounding {
			best, highest = m, worth
		}
	}
	return best
}

// Luck returns how much a roll, counted from 1, changed the player's worth when it turned the held dice into these
// dice. Its mean over all possible results is exactly 0, however well or badly the player plays.
func (t *Worths) Luck(roll int, held, dice engine.Dice) float64 {
	worth := t.rolled[roll-1]
	return worth[t.w.Cup.Index(dice)] - worth[t.w.Cup.Index(held)]
}
