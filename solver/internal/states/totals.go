package states

import (
	"sync"

	"github.com/yahtzee/yahtzee/engine"
)

// limits has the bounds from which a space works out the possible totals of its states. Tables store only those totals.
type limits struct {
	least, most [engine.NumBoxes]int // points that each box can hold
	leastFifty  int                  // the least that the Yahtzee box can hold, other than 0
	lowerSums   *sync.Map            // a cache for Space.TotalSet
}

func newLimits(rules engine.Rules) limits {
	l := limits{lowerSums: new(sync.Map)}
	for b := range rules.Boxes().All() {
		possible := rules.Possible(b)
		l.least[b] = possible[0]
		l.most[b] = possible[len(possible)-1]
		if b == engine.Yahtzee && len(possible) > 1 {
			l.leastFifty = possible[1]
		}
	}
	return l
}

// leastIn returns the least points that these boxes can hold.
func (s *Space) leastIn(boxes engine.BoxSet) (points int) {
	for b := range boxes.All() {
		points += s.least[b]
	}
	return points
}

// MostIn returns the most points that these boxes can hold.
func (s *Space) MostIn(boxes engine.BoxSet) (points int) {
	for b := range boxes.All() {
		points += s.most[b]
	}
	return points
}

// mostBonuses returns the most that Yahtzee bonuses can bring while these boxes are filled.
func (s *Space) mostBonuses(boxes engine.BoxSet) int {
	return s.Start.Rules.YahtzeeBonus() * (boxes &^ yahtzeeBox).Len()
}

// upperBonuses returns the most points that a state can have from Yahtzee bonuses earned while filling upper boxes.
// Each such bonus normally puts all the dice in its box, which few subtotals allow. The exception is rules under which
// an extra Yahtzee can put a zero in an upper box.
func (s *Space) upperBonuses(b Block, lane int) int {
	if !b.Fifty {
		return 0
	}
	probe := engine.State{Rules: s.Start.Rules, Marks: b}
	probe.Filled = (b.Filled | engine.UpperBoxes) &^ (1 << engine.Threes)
	sixes := probe.Rules.Cup().Yahtzee(6)
	if probe.Choices(sixes).Has(engine.Threes) && probe.Score(sixes, engine.Threes).Points == 0 {
		return s.mostBonuses(b.Filled &^ s.Start.Filled & engine.UpperBoxes)
	}
	return int(s.Lanes(b).yahtzees[lane]) * s.Start.Rules.YahtzeeBonus()
}

const yahtzeeBox engine.BoxSet = 1 << engine.Yahtzee

// Totals returns the range from the lowest to the highest total that a state can have.
func (s *Space) Totals(b Block, lane int) Span {
	played := b.Filled &^ s.Start.Filled &^ engine.UpperBoxes
	lower := Span{0, s.MostIn(played)}
	switch {
	case b.Fifty && s.earnsFifty:
		lower = Span{s.leastFifty, lower.High + s.mostBonuses(played)}
	case b.Fifty:
		lower.High += s.mostBonuses(played)
	case s.earnsFifty:
		lower.High -= s.MostIn(played & yahtzeeBox)
	}
	upper := s.upperTotals(b, lane)
	return Span{upper.Low + lower.Low, upper.High + lower.High + s.upperBonuses(b, lane)}
}

// upperTotals returns the totals that a state would have if only its upper boxes had been played.
func (s *Space) upperTotals(b Block, lane int) Span {
	lanes := s.Lanes(b)
	base := s.Start.Total - s.Start.Upper - s.Start.UpperBonus() + s.State(b, lane).UpperBonus()
	return Span{base + int(lanes.Low[lane]), base + int(lanes.high[lane])}
}

// ToCome returns the most points that can still come in a state.
func (s *Space) ToCome(state engine.State) int {
	points := s.MostIn(state.Open()) + state.Rules.UpperBonus() - state.UpperBonus()
	if state.Fifty || state.Open().Has(engine.Yahtzee) {
		points += s.mostBonuses(state.Open())
	}
	return points
}

// Finals returns the totals that a game from the start can end on.
func (s *Space) Finals() Span { return Span{s.Start.Total, s.Start.Total + s.ToCome(s.Start)} }

// Undecided returns the range of a state's totals that a table must store, for a target that is missed by ending on
// finals.Low or less, and won by ending on finals.High or more. The range runs from the highest total that is sure to
// miss to the lowest that is sure to win.
func (s *Space) Undecided(state engine.State, finals Span) Span {
	return Span{finals.Low - s.ToCome(state), finals.High - s.leastIn(state.Open())}
}

// Holds is like [Space.Covers], but also requires the state's total to be within [Space.Totals].
func (s *Space) Holds(state engine.State) bool {
	return s.Covers(state) && s.Totals(state.Marks, s.Lane(state)).Has(state.Total)
}

// Spread estimates the distance between the lowest and the highest points still to come, leaving out the most extreme
// game in a thousand.
func (s *Space) Spread(state engine.State) int {
	rules := state.Rules
	spread := s.MostIn(state.Open())
	if state.Open()&engine.UpperBoxes != 0 {
		spread += rules.UpperBonus()
	}
	if state.Fifty {
		spread += 2 * rules.YahtzeeBonus()
	} else if state.Open().Has(engine.Yahtzee) {
		spread += rules.YahtzeeBonus()
	}
	return min(spread, s.ToCome(state))
}

// BonusDecides calls visit with each range of totals at which a lane's chance of reaching a target can differ from the
// previous lane's. The chances differ only if there is a game in which just one of the two lanes earns the upper bonus,
// and that bonus decides whether the target is reached. At any other total they are exactly equal. The target is given
// as for [Space.Undecided].
func (s *Space) BonusDecides(b Block, lane int, finals Span, visit func(totals Span)) {
	rules, lanes, open := s.Start.Rules, s.Lanes(b), s.State(b, lane).Open()
	// With these points to come in the upper section, only one of the lanes earns the bonus.
	upper := Span{s.goal - int(lanes.Low[lane]), s.goal - int(lanes.high[lane-1]) - 1}
	mostUpper := s.MostIn(open & engine.UpperBoxes)
	if upper.Low <= 0 { // This lane's total has the bonus already.
		upper = Span{upper.High + 1, mostUpper}
	}
	lower := open &^ engine.UpperBoxes
	toCome := Span{upper.Low + s.leastIn(lower), upper.High + s.MostIn(lower)}

	var bonuses Span // the points from Yahtzee bonuses in such a game
	if b.Fifty || open.Has(engine.Yahtzee) {
		bonuses.High = s.mostBonuses(open)
	}
	if withoutYahtzees := mostUpper - mostUpper/rules.Cup().Len(); b.Fifty && upper.Low > withoutYahtzees {
		bonuses.Low = rules.YahtzeeBonus()
	}
	for earned := bonuses.Low; earned <= bonuses.High; earned += max(rules.YahtzeeBonus(), 1) {
		least, most := toCome.Low+earned, toCome.High+earned
		if earned > 0 && !b.Fifty { // The Yahtzee box must get points before a bonus can be earned.
			least += s.leastFifty - s.least[engine.Yahtzee]
		}
		visit(Span{finals.Low + 1 - rules.UpperBonus() - most, finals.High - 1 - least})
	}
}
