package solver

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/forward"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Distribute returns the exact chance of every final score when a policy plays on from a card.
// For a policy that plays for a target, that takes far more time and memory.
func Distribute(ctx context.Context, card engine.Card, p *Policy, o Options) (*Distribution, error) {
	if err := card.State().Check(); err != nil {
		return nil, err
	}
	pass := forward.New(card.State(), p.Style())
	job, err := o.Job(ctx, pass.Bytes(), p.Memory(card))
	if err != nil {
		return nil, err
	}
	result, err := pass.Run(job, p)
	if err != nil {
		return nil, err
	}
	return newDistribution(card, result), nil
}

// DistributionMemory returns the bytes that [Distribute] needs for a policy of some style, not counting the policy's
// own memory.
func DistributionMemory(card engine.Card, style turn.Style) int64 {
	if card.State().Check() != nil {
		return 0
	}
	return forward.New(card.State(), style).Bytes()
}

func newDistribution(card engine.Card, r *forward.Result) *Distribution {
	d := &Distribution{PMF: r.PMF, UpperBonus: share(r.UpperBonus, r.NoUpperBonus), Boxes: map[engine.Box]BoxStats{}, Yahtzees: r.Yahtzees}
	for b := range card.Rules().Boxes().All() {
		points, known := card.Points(b)
		switch {
		case known:
			d.Boxes[b] = BoxStats{Mean: float64(points), Zero: float64(1 - min(points, 1))}
		case card.State().Open().Has(b):
			d.Boxes[b] = BoxStats{Mean: r.Boxes[b].Mean, Zero: share(r.Boxes[b].Zero, r.Boxes[b].Mean)}
		}
	}
	d.sumUp()
	return d
}
