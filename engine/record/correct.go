package record

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Correct makes these the players' cards, as after a slip in keeping score or on joining a game midway.
//
// Each turn is corrected where it stands, also if its score has moved to another box. It keeps its dice if they
// give the corrected score. A box that no turn accounts for becomes a new turn at the end or, in a game without
// turns, part of the card that play starts from. If the rules allow no such game, its first turns go into those cards too.
// Another number of spare rolls changes the roll at which the player's last turn ended.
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
		return fmt.Errorf("with spare=%d the turn that is under way would have too many rolls", p.Card.State().Spare())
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

// turnsTo returns the corrected turns in the order of play, which ends before the seat that is next.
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

// amend returns one player's turns with the scores of a corrected card. If that card ends
// the turn that is under way, the first new box goes with that turn's dice.
func (g *Game) amend(seat int, card engine.Card, endsOpenTurn bool) (turns []turn) {
	// The boxes of the starting card stand in as turns, since their scores can move too.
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
	// Only the turns after the Yahtzee box is filled can earn its bonus, and some of them must.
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

// match gives each turn, by its index, the score that fits it best. It also returns the scores that are left over.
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

// distance ranks a score as the correction of a turn: the lower, the likelier. A zero fits most dice, and so tells little.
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

// retrace returns the game that reaches these cards by these turns, or nil if the rules allow none.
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
		// The card at the start must be one that a record can hold.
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
		again.rolls = nil // they do not give the corrected score
		if again.Fill(t.score) != nil {
			return nil
		}
	}
	if !slices.Equal(again.Cards(), cards) {
		return nil
	}
	return again
}

// before returns a card as it was before some turns, with this sum of Yahtzee bonuses.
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

// shareBonuses decides which turns earn a card's Yahtzee bonuses, and returns the sum that is left for its start.
// First come the turns that must earn one, then those that did, then the start's own, and then any turn that can.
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
	// A turn whose dice are known would lose them by a bonus that they do not earn.
	slices.SortStableFunc(can, func(a, b *turn) int { return len(a.rolls) - len(b.rolls) })
	for i, t := range slices.Concat(did, can) {
		if left > 0 && (i < len(did) || left > turns[0].card.YahtzeeBonus()) {
			t.score.Bonus = each
			left -= each
		}
	}
	return max(left, 0)
}

// shareSpare decides at which rolls some turns end, so that they lead to a card's spare rolls. It goes back from the
// last turn, changes as little as it can, and returns the spare rolls before the first.
func shareSpare(card engine.Card, turns []*turn) (spare int) {
	spare = card.State().Spare()
	for i, t := range slices.Backward(turns) {
		spare = t.leave(spare, before(card, turns[i:], 0).State())
	}
	return spare
}

// leave ends the turn at a roll that leaves so many spare rolls, and returns those that it must start with.
func (t *turn) leave(spare int, start engine.State) int {
	fewest, most := engine.State{Rules: start.Rules}.SpareIn(start.Filled.Len())
	had := t.card.State().Spare()
	isLast := start.Open().Len() == 1 // after which spare rolls do not count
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
