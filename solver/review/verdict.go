package review

import (
	"cmp"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// noticeable is the smallest difference between two moves' chances that the estimate gets right reliably.
const noticeable = 0.0005

// Verdict says whether a move was a mistake. In a solo game, expected points decide. Against opponents the chance of
// winning decides, unless all moves have the same chance.
type Verdict struct {
	// Better is the move to make. It is the move itself if no other is better.
	Better engine.Move
	Cost   Cost
	// Win is the chance of winning after the move, and WinLoss is how much lower that is than after the best move. In a
	// solo game both are 0.
	Win, WinLoss float64
}

// Cost is what a mistake gave up against the better move. It is the zero value if the move was not a mistake.
type Cost struct {
	// Chance is the lost chance of winning. A loss too small for the estimate to be trusted counts as 0, unless the
	// better move was certain to win.
	Chance float64 `json:"chance"`
	// Points is the loss in expected final score. It is 0 if the better move's expected score is no higher.
	Points float64 `json:"points"`
}

// Compare orders costs by chance, and then by points.
func (c Cost) Compare(other Cost) int {
	return cmp.Or(cmp.Compare(c.Chance, other.Chance), cmp.Compare(c.Points, other.Points))
}

// IsMistake reports whether the move cost anything.
func (v Verdict) IsMistake() bool { return v.Cost != Cost{} }

// Judge gives the verdict on one of the choices that a solution has advised, for points or for the win.
func Judge(s *solver.Solution, choices []solver.Choice, m engine.Move) Verdict {
	best, played := choices[0], choiceOf(choices, m)
	v := Verdict{Better: m}
	if len(s.Goal().Opponents()) > 0 {
		v.Win, v.WinLoss = played.Value, winLoss(best, played)
		undecided := slices.ContainsFunc(choices, func(c solver.Choice) bool { return winLoss(best, c) > 0 })
		if undecided && v.WinLoss == 0 {
			return v
		}
		if s.Exact() || best.Value == 1 || v.WinLoss >= noticeable {
			v.Cost.Chance = v.WinLoss
		}
	}
	v.Cost.Points = turn.Loss(best.Expected, played.Expected)
	if v.WinLoss > 0 || v.IsMistake() {
		v.Better = best.Move
	}
	return v
}

// winLoss returns the chance that a choice gives up. Unlike Choice.Loss, it counts even a tiny loss if the best move is
// certain to win.
func winLoss(best, c solver.Choice) float64 {
	if best.Value == 1 {
		return 1 - c.Value
	}
	return c.Loss
}

// Mistakes returns the decisions that were mistakes, the costliest first.
func (p Player) Mistakes() []Decision {
	mistakes := slices.DeleteFunc(slices.Clone(p.Decisions), func(d Decision) bool { return !d.IsMistake() })
	slices.SortStableFunc(mistakes, func(a, b Decision) int { return b.Cost.Compare(a.Cost) })
	return mistakes
}

func choiceOf(choices []solver.Choice, m engine.Move) solver.Choice {
	return choices[slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == m })]
}
