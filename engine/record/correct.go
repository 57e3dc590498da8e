package record

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Correct replaces the players' cards, and rewrites the game's turns to lead to the new cards. Use it to fix a mistake in
// keeping score, or to enter a game that is already under way.
//
// Each turn keeps its place in the game, even if its score moves to another box, and keeps its dice if they give the
// corrected score. A newly filled box becomes a new turn at the end or, if the game has no turns yet, part of the starting
// card. If the rules do not allow the resulting sequence of turns, the earliest turns are folded into the starting cards
// until they do. If a card's number of spare rolls changes, the player's last turn is made to end at another roll.
func (g *Game) Correct(cards []engine.Card) error {
	if seats := len(g.Cards()); len(cards) != seats {
		return fmt.Errorf("%d cards do not go with %d players", len(cards), seats)
	}
	corrected, err := g.restart(cards)
	if err != nil {
		return err
	}
	turns := g.turnsTo(cards, corrected.Seat())
	for first := range turns {
		if longer := g.retrace(turns[first:], cards); longer != nil {
			corrected = longer
			break
		}
	}
	if corrected.Seat() == g.Seat() && !corrected.Over() {
		corrected.rolls = g.rolls
	}
	if p, rolled := corrected.Position(); p.Roll > p.Card.State().Rolls() || !rolled && p.Roll == p.Card.State().Rolls() {
		return fmt.Errorf("with spare=%d the turn under way would have too many rolls: undo a roll first, or give more spare rolls", p.Card.State().Spare())
	}
	corrected.comments = g.comments
	*g = *corrected
	return nil
}

// restart returns a new game of the same players from these cards.
func (g *Game) restart(cards []engine.Card) (*Game, error) {
	s := g.Setup()
	s.Card = engine.NewCard(s.Card.Rules())
	s.Cards = cards
	return New(s)
}

// turnsTo returns the corrected turns of all players in the order of play. It interleaves them from the end, so that the
// last turn belongs to the player before the seat next.
func (g *Game) turnsTo(cards []engine.Card, next int) (turns []turn) {
	if len(g.turns) == 0 {
		return nil
	}
	own := make([][]turn, len(cards))
	for seat, card := range cards {
		own[seat] = g.amend(seat, card, seat == g.Seat() && seat != next)
	}
	for seat := next; ; {
		seat = (seat + len(cards) - 1) % len(cards)
		last := len(own[seat]) - 1
		if last < 0 {
			slices.Reverse(turns)
			return turns
		}
		turns = append(turns, own[seat][last])
		own[seat] = own[seat][:last]
	}
}

// amend returns one player's turns, with the scores of the corrected card in place of the old ones. Each new box adds a
// turn. If endsOpenTurn is true, the first new box is the result of the turn under way, and gets that turn's dice.
func (g *Game) amend(seat int, card engine.Card, endsOpenTurn bool) (turns []turn) {
	// Treat the boxes of the starting card as turns while matching, since their scores can move to other boxes too.
	var old []turn
	for _, score := range scoresOn(g.History(seat)[0]) {
		old = append(old, turn{score: score})
	}
	given := len(old)
	old = append(old, g.turnsOf(seat)...)
	scores, added := match(old, scoresOn(card))
	for i, t := range old {
		if score, ok := scores[i]; ok && i >= given {
			t.score.Box, t.score.Points = score.Box, score.Points
			turns = append(turns, t)
		}
	}
	// Only turns after the Yahtzee box is filled can earn a Yahtzee bonus. If the card has one, fill that box first.
	at := slices.IndexFunc(added, func(s engine.Score) bool { return s.Box == engine.Yahtzee })
	if at >= 0 && card.YahtzeeBonus() > 0 && !card.Rules().ForcedOrder() {
		added[0], added[at] = added[at], added[0]
	}
	for i, score := range added {
		t := turn{seat: seat, card: g.Cards()[seat], score: score}
		if i == 0 && endsOpenTurn {
			t.rolls = g.rolls
		}
		turns = append(turns, t)
	}
	return turns
}

// scoresOn returns the filled boxes of a card from the top down, without any bonus.
func scoresOn(card engine.Card) (scores []engine.Score) {
	for _, b := range card.Rules().Order() {
		if points, filled := card.Points(b); filled {
			scores = append(scores, engine.Score{Box: b, Points: points})
		}
	}
	return scores
}

// match pairs old turns with corrected scores, the closest pairs first. It returns the scores by the index of their turn,
// and the scores that are left over.
func match(turns []turn, scores []engine.Score) (matched map[int]engine.Score, left []engine.Score) {
	matched = map[int]engine.Score{}
	for distance := range farthest + 1 {
		for i, t := range turns {
			at := slices.IndexFunc(scores, func(s engine.Score) bool { return t.distance(s) == distance })
			if _, isTaken := matched[i]; at >= 0 && !isTaken {
				matched[i] = scores[at]
				scores = slices.Delete(scores, at, at+1)
			}
		}
	}
	return matched, scores
}

const farthest = 6

// distance says how unlikely it is that a score is the correction of this turn, from 0 (unchanged) to farthest (unrelated).
// A score of zero fits most dice, so matching one is weak evidence.
func (t turn) distance(score engine.Score) int {
	p, rolled := t.position()
	sameBox, samePoints := score.Box == t.score.Box, score.Points == t.score.Points
	fitsDice := rolled && p.Score(score.Box).Points == score.Points
	return slices.Index([]bool{
		sameBox && samePoints,
		fitsDice && samePoints && score.Points > 0,
		fitsDice && score.Points > 0,
		samePoints && score.Points > 0,
		sameBox,
		fitsDice || samePoints,
		farthest: true,
	}, true)
}

// retrace replays the turns from whatever starting cards make them end at the given cards. It returns the resulting game, or
// nil if the rules do not allow it.
func (g *Game) retrace(turns []turn, cards []engine.Card) *Game {
	turns = slices.Clone(turns)
	starts := make([]engine.Card, len(cards))
	for seat, card := range cards {
		var own []*turn
		for i := range turns {
			if turns[i].seat == seat {
				own = append(own, &turns[i])
			}
		}
		start := before(card, own, shareBonuses(card, own))
		if card.Rules().HasSpare() {
			start = start.WithSpare(shareSpare(card, own))
		}
		// Parse the starting card's text, to be sure that a record with this card can be read back.
		var err error
		if starts[seat], err = engine.ParseCard(card.Rules(), start.String()); err != nil {
			return nil
		}
	}
	again, err := g.restart(starts)
	if err != nil {
		return nil
	}
	for _, t := range turns {
		again.rolls = t.rolls
		if again.Fill(t.score) == nil {
			continue
		}
		again.rolls = nil // the dice do not give the corrected score, so drop them
		if again.Fill(t.score) != nil {
			return nil
		}
	}
	if !slices.Equal(again.Cards(), cards) {
		return nil
	}
	return again
}

// before returns the card without the boxes that the turns filled, and with bonus as its sum of Yahtzee bonuses.
func before(card engine.Card, turns []*turn, bonus int) engine.Card {
	start := engine.NewCard(card.Rules())
	for _, score := range scoresOn(card) {
		if !slices.ContainsFunc(turns, func(t *turn) bool { return t.score.Box == score.Box }) {
			score.Bonus, bonus = bonus, 0
			start = start.With(score)
		}
	}
	return start
}

// shareBonuses distributes a card's Yahtzee bonuses over its turns, and returns the points that are left for the starting
// card. Bonuses go first to turns whose score is impossible without one, then to turns that had one or rolled a Yahtzee. The
// starting card then keeps the bonuses that it had, and the rest go to any turns that could have earned one.
func shareBonuses(card engine.Card, turns []*turn) (left int) {
	left = card.YahtzeeBonus()
	each := card.Rules().YahtzeeBonus()
	state := before(card, turns, 0).State()
	var did, can []*turn
	for _, t := range turns {
		plain, rich := t.score, t.score
		plain.Bonus, rich.Bonus = 0, each
		switch {
		case !state.Fifty || each == 0 || state.CheckScore(rich) != nil:
		case state.CheckScore(plain) != nil:
			plain = rich
			left -= each
		case t.score.Bonus > 0 || t.isYahtzee():
			did = append(did, t)
		default:
			can = append(can, t)
		}
		t.score = plain
		state = state.After(plain)
	}
	// Prefer turns without recorded dice, since a turn loses its dice if it is given a bonus that they do not earn.
	slices.SortStableFunc(can, func(a, b *turn) int { return len(a.rolls) - len(b.rolls) })
	for i, t := range slices.Concat(did, can) {
		if left > 0 && (i < len(did) || left > turns[0].card.YahtzeeBonus()) {
			t.score.Bonus = each
			left -= each
		}
	}
	return max(left, 0)
}

// shareSpare sets the roll at which each turn ended, so that the turns leave the card's number of spare rolls. It works
// backward from the last turn and changes as little as it can. It returns the number of spare rolls before the first turn.
func shareSpare(card engine.Card, turns []*turn) (spare int) {
	spare = card.State().Spare()
	for i, t := range slices.Backward(turns) {
		spare = t.leave(spare, before(card, turns[i:], 0).State())
	}
	return spare
}

// leave sets the roll at which the turn ended, so that it leaves the given number of spare rolls. It returns the number of
// spare rolls that the turn must then start with, which it keeps as close as possible to the old number.
func (t *turn) leave(spare int, start engine.State) int {
	fewest, most := engine.State{Rules: start.Rules}.SpareIn(start.Filled.Len())
	had := t.card.State().Spare()
	isLast := start.Open().Len() == 1 // spare rolls no longer matter after the last turn
	rolls := []int{cmp.Or(t.score.Roll, len(t.rolls), start.Rules.Rolls())}
	for roll := range start.WithSpare(most).Rolls() {
		rolls = append(rolls, roll+1)
	}
	for change := range engine.MaxSpare + 1 {
		for _, has := range []int{had + change, had - change} {
			state := start.WithSpare(has)
			for _, t.score.Roll = range rolls {
				if fewest <= has && has <= most && (isLast || state.SpareAfter(t.score.Roll) == spare) && state.CheckScore(t.score) == nil {
					return has
				}
			}
		}
	}
	return had
}

func (t turn) isYahtzee() bool {
	p, rolled := t.position()
	return rolled && p.Dice.Count(p.Dice.Faces()[0]) == p.Dice.Len()
}
