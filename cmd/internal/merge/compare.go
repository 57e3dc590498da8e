package merge

import (
	"math"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
)

// standings joins the parts of a comparison.
func standings(pools []*pool, card engine.Card) []sims.Standing {
	all := make([]sims.Standing, len(pools))
	for i, p := range pools {
		s := &all[i]
		s.Result = *p.result(card)
		s.Diff, s.DiffStdErr = p.estimate("diff")
		s.Loss, s.LossStdErr = p.estimate("loss")
		s.BeatsFirst = s.Beats(&all[0].Distribution)
		for _, other := range pools {
			differences := p.sample("loss").minus(other.sample("loss"))
			s.PairedStdErr = append(s.PairedStdErr, differences.stdErr(p.pairedLossErrs(other)))
		}
		s.LossDiff = s.Loss - all[0].Loss
		s.LossDiffStdErr = s.PairedStdErr[0]
		p.addGrades(s, card)
	}
	all[0].BeatsFirst = 0.5 // exactly
	return all
}

// pairedLossErrs returns each part's standard error of the difference in loss from another strategy.
// Older answers lack it. There it follows if either's loss never varies, as that of optimal does, and
// is NaN if not.
func (p *pool) pairedLossErrs(other *pool) []float64 {
	own := p.figures("loss_stderr")
	theirs := other.figures("loss_stderr")
	paired := make([]float64, len(p.parts))
	for i, part := range p.parts {
		given, ok := part.entries[p.strategy].figures[pathOf("paired_stderr", other.strategy)]
		switch {
		case ok || p == other:
			paired[i] = given
		case own[i] == 0 || theirs[i] == 0:
			paired[i] = own[i] + theirs[i]
		default:
			paired[i] = math.NaN()
		}
	}
	return paired
}

func (p *pool) addGrades(s *sims.Standing, card engine.Card) {
	for roll := range card.Rules().Rolls() {
		s.LossAfterRoll = append(s.LossAfterRoll, p.sample("loss_by_roll", roll+1).mean())
	}
	s.LossByTurn = make([]float64, card.Rules().Boxes().Len())
	for turn := card.State().Filled.Len(); turn < len(s.LossByTurn); turn++ {
		s.LossByTurn[turn] = p.sample("loss_by_turn", turn+1).mean()
	}
	s.LossByBox = map[engine.Box]float64{}
	for b := range card.State().Open().All() {
		s.LossByBox[b] = p.sample("loss_by_box", b).mean()
	}
	for _, part := range p.parts {
		s.Costliest = sims.Costliest(s.Costliest, part.entries[p.strategy].costliest)
	}
}
