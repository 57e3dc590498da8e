// Package skill says how well somebody plays, from the reviews of several games.
package skill

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver/review"
)

// Estimate is a figure, and half the width of its 95% interval.
type Estimate struct{ Value, Margin float64 }

func newEstimate(value, stderr float64, freedom int) *Estimate {
	return &Estimate{value, Margin(stderr, float64(freedom))}
}

// Margin returns half the width of a 95% interval. It uses Student's t, since there may be few games.
func Margin(stderr, freedom float64) float64 {
	// Beyond this, t changes in no digit that is shown, and its quantile loses precision.
	const plenty = 1e7
	t := distuv.StudentsT{Sigma: 1, Nu: min(freedom, plenty)}
	return t.Quantile(0.975) * stderr
}

// Skill is how well somebody plays, by the points lost to errors.
type Skill struct {
	Games int
	// Errors is the mean of a game. It is nil with fewer than two games.
	Errors *Estimate
	// Trend is how that changes from one game to the next, on the straight line that fits best.
	// It is nil with fewer than three games.
	Trend *Estimate
}

// New takes the errors of each game, the earliest first. See [ShowsSkill] for which games count.
func New(errors []float64) Skill {
	n := len(errors)
	skill := Skill{Games: n}
	if n >= 2 {
		mean, sd := stat.MeanStdDev(errors, nil)
		skill.Errors = newEstimate(mean, stat.StdErr(sd, float64(n)), n-1)
	}
	if n >= 3 {
		skill.Trend = trend(errors)
	}
	return skill
}

func trend(errors []float64) *Estimate {
	n := len(errors)
	games := make([]float64, n)
	for i := range games {
		games[i] = float64(i)
	}
	first, slope := stat.LinearRegression(games, errors, nil, false)
	squares := 0.0
	for i, lost := range errors {
		offLine := lost - first - slope*games[i]
		squares += offLine * offLine
	}
	spread := stat.Variance(games, nil) * float64(n-1)
	return newEstimate(slope, math.Sqrt(squares/float64(n-2)/spread), n-2)
}

// IsWhole reports whether a player's game ran from an empty card to its end.
func IsWhole(g *record.Game, seat int) bool {
	return g.Over() && g.History(seat)[0].State().Filled == 0
}

// ShowsSkill reports whether a player's errors can stand beside those of other games: the game is whole,
// and every move is known.
func ShowsSkill(g *record.Game, seat int, p review.Player) bool {
	return IsWhole(g, seat) && len(p.UnseenTurns) == 0
}
