package solver

import (
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// WinTurn is one turn as a [Winner] sees it: what each roll and each move does to the chance of winning.
// [Winner.Weigh] fills it. Its methods panic before that, and for dice or a roll that the turn cannot have.
type WinTurn struct {
	card      engine.Card
	prospects []prospect // the player's own, and then the opponents'

	// payoff is the share of the win at each final total. rises has its steps from the top down, so that
	// they line up with a curve.
	payoff window
	rises  []float32

	offers []offer // each different way to end the turn
	worths []float64
	places offerPlaces
	// rolled has, for each roll of the turn, the worth of each set of dice: a roll's when it has just
	// fallen, and a hold's just before.
	rolled [engine.MaxRolls][lattice.Size]float64
	stakes []float64 // by opponent: their part of any chance that the player gains
}

// offerPlaces says where a list has each offer, from 1: by box, by whether there is a bonus, and by points.
type offerPlaces [engine.NumBoxes][2][engine.MaxPoints + 1]uint16

func (p *offerPlaces) of(o offer) *uint16 { return &p[o.box][min(o.bonus, 1)][o.points] }

// A prospect is how one player's game may end.
type prospect struct {
	total  int
	toCome curve
}

// reaches returns the chance of ending on a total or above.
func (p prospect) reaches(final int) float64 { return p.toCome.at(p.total - final) }

// finals returns the totals from one that is certain to one that is out of reach.
func (p prospect) finals() span { return span{p.total - p.toCome.high(), p.total - p.toCome.low} }

// pointChance is what an expected point weighs beside the chance of winning. It settles ties, also those
// that rounding has blurred, and little else.
const pointChance = 1e-6

func (t *WinTurn) weigh(own *Solution, card engine.Card) {
	t.card = card
	t.findPayoff()
	t.findStakes()
	for _, o := range t.offers {
		*t.places.of(o) = 0
	}
	t.offers = t.offers[:0]
	t.worths = t.worths[:0]

	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	state := card.State()
	w.build(own.points.menus, state)
	w.loadEach(1, func(_ int, score engine.Score) float64 {
		place := t.places.of(newOffer(score))
		if *place == 0 {
			after := state.After(score)
			chance := t.chance(prospect{after.Total, own.reach.curve(after)})
			t.offers = append(t.offers, newOffer(score))
			t.worths = append(t.worths, chance+float64(pointChance*own.points.expected(after)))
			*place = uint16(len(t.offers))
		}
		return t.worths[*place-1]
	})
	w.Score(&w.Menu, w.worth)
	for roll := w.Rolls; roll >= 1; roll-- {
		if roll < w.Rolls {
			w.Choose()
		}
		w.Average()
		values := w.Values()
		for set := range t.rolled[roll-1] {
			t.rolled[roll-1][set] = values[set*w.Width]
		}
	}
}

func (t *WinTurn) findPayoff() {
	opponents := t.prospects[1:]
	finals := span{math.MinInt, math.MinInt}
	for _, p := range opponents {
		finals = span{max(finals.low, p.finals().low-1), max(finals.high, p.finals().high)}
	}
	t.payoff = window{finals.low, slices.Grow(t.payoff.values[:0], finals.len())[:finals.len()]}
	t.rises = slices.Grow(t.rises[:0], finals.len())[:finals.len()]
	if len(opponents) == 1 {
		opponents[0].headToHead(t.payoff)
	} else {
		shareAmong(opponents, t.payoff)
	}
	last := 0.0
	for i, share := range t.payoff.values {
		t.rises[len(t.rises)-1-i] = float32(share - last)
		last = share
	}
}

// shareAmong fills a window with the share of the win that each final total has against some opponents.
func shareAmong(opponents []prospect, payoff window) {
	for i := range payoff.values {
		var standing tableStanding
		for _, p := range opponents {
			reaches := p.reaches(payoff.low + i)
			standing.add(1-reaches, reaches-p.reaches(payoff.low+i+1))
		}
		payoff.values[i] = standing.share()
	}
}

// headToHead is shareAmong for one opponent, several times as fast.
func (p prospect) headToHead(payoff window) {
	reaches := p.reaches(payoff.low)
	for i := range payoff.values {
		passes := p.reaches(payoff.low + i + 1)
		payoff.values[i] = 1 - (reaches+passes)/2
		reaches = passes
	}
}

// chance returns the chance of winning: each rise of the payoff, times the chance of reaching it.
func (t *WinTurn) chance(own prospect) float64 {
	finals := own.finals()
	stakes := t.payoff.span()
	certain := t.payoff.at(finals.low - 1)
	top := min(finals.high, stakes.high)
	bottom := max(finals.low, stakes.low)
	if top < bottom {
		return certain
	}
	return certain + dot(own.toCome.chances[finals.high-top:][:top-bottom+1], t.rises[stakes.high-top:])
}

// dot is written out so that it gives the same bits on every processor. b may be longer than a.
func dot(a, b []float32) float64 {
	var s0, s1, s2, s3 float32
	b = b[:len(a)]
	i := 0
	for ; i < len(a)-3; i += 4 {
		s0 += float32(a[i] * b[i])
		s1 += float32(a[i+1] * b[i+1])
		s2 += float32(a[i+2] * b[i+2])
		s3 += float32(a[i+3] * b[i+3])
	}
	for ; i < len(a); i++ {
		s0 += float32(a[i] * b[i])
	}
	return float64(s0+s1) + float64(s2+s3)
}

// findStakes works out who would lose what the player gains: each opponent by the chance of being the best
// of them, at the totals that the player is least sure to reach.
func (t *WinTurn) findStakes() {
	own := t.prospects[0]
	opponents := t.prospects[1:]
	t.stakes = slices.Grow(t.stakes[:0], len(opponents))[:len(opponents)]
	for i := range t.stakes {
		t.stakes[i] = 1e-30 // so that they share alike if nothing is at stake
	}
	finals := own.finals().within(t.payoff.span())
	for final := finals.low; final <= finals.high && len(opponents) > 1; final++ {
		var level, below [engine.MaxPlayers]float64
		weight := own.reaches(final) * (1 - own.reaches(final+1))
		for i, p := range opponents {
			level[i] = p.reaches(final) - p.reaches(final+1)
			below[i] = 1 - (p.reaches(final)+p.reaches(final+1))/2
			weight *= below[i]
		}
		for i := range opponents {
			if level[i] > 0 {
				t.stakes[i] += weight * level[i] / below[i]
			}
		}
	}
	sum := 0.0
	for _, stake := range t.stakes {
		sum += stake
	}
	for i := range t.stakes {
		t.stakes[i] /= sum
	}
}

// Move returns the best move with the dice after a roll, counted from 1.
func (t *WinTurn) Move(roll int, dice engine.Dice) engine.Move {
	state := t.card.State()
	moves := engine.Position{Card: t.card, Dice: dice, Roll: roll}.Moves()
	best := moves[0]
	highest := -1.0
	for _, m := range moves {
		var worth float64
		if b, scores := m.Box(); scores {
			worth = t.worths[*t.places.of(newOffer(state.Score(dice, b)))-1]
		} else {
			held, _ := m.Held()
			worth = t.rolled[roll][held.Index()]
		}
		if worth > highest+1e-13 {
			best, highest = m, worth
		}
	}
	return best
}

// Luck returns what a roll, counted from 1, added to the player's chance of winning when it turned the held
// dice into these five. Over all that could have fallen its mean is exactly 0, however anyone plays.
func (t *WinTurn) Luck(roll int, held, dice engine.Dice) float64 {
	worth := &t.rolled[roll-1]
	return worth[dice.Index()] - worth[held.Index()]
}

// Stake returns an opponent's part, by their place from 0, in whatever the player's luck takes from the
// others. The parts add up to 1.
func (t *WinTurn) Stake(opponent int) float64 { return t.stakes[opponent] }
