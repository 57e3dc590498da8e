package turn

import "github.com/yahtzee/yahtzee/engine"

// An Offer is one way to end a turn, such as 12 points in Fours. It is an [engine.Score] packed into four bytes.
type Offer struct {
	Box           engine.Box
	Points, Bonus uint8
	exit          uint8
}

func newOffer(s engine.Score) Offer {
	return Offer{s.Box, uint8(s.Points), uint8(s.Bonus), uint8(exitOf(s))}
}

// Score converts the offer to an [engine.Score].
func (o Offer) Score() engine.Score {
	return engine.Score{Box: o.Box, Points: int(o.Points), Bonus: int(o.Bonus)}
}

// Gain returns what the offer adds to the total, apart from any upper bonus.
func (o Offer) Gain() int { return int(o.Points) + int(o.Bonus) }

// These number the exits. Offers that lead to the same state, apart from its total, share an exit. An upper box has an
// exit for each number of dice, since that changes the upper subtotal.
const (
	exitsOfAFace = engine.MaxDice + 1
	lowerExits   = 6 * exitsOfAFace             // the first of the exits for the lower boxes, one each
	fiftyExit    = lowerExits + engine.NumBoxes // points in the Yahtzee box
	noExit       = fiftyExit + 1                // worth 0: for the steps of an upper box that may not be filled
	numExits     = noExit + 1
)

func exitOf(s engine.Score) int {
	face := s.Box.Face()
	switch {
	case face > 0:
		return exitsOfAFace*(face-1) + int(diceCounted[face][s.Points])
	case s.Box == engine.Yahtzee && s.Points > 0:
		return fiftyExit
	}
	return lowerExits + int(s.Box)
}

// diceCounted is points/face, by face and points. It saves exitOf a division.
var diceCounted = func() (count [7][6*engine.MaxDice + 1]uint8) {
	for face := 1; face <= 6; face++ {
		for n := range exitsOfAFace {
			count[face][n*face] = uint8(n)
		}
	}
	return count
}()
