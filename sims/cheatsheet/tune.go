package cheatsheet

import (
	"cmp"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// A scoring is a decision that the sheet's pars make: which box to fill, or whether to spend a spare roll.
type scoring struct {
	bonusInReach bool
	choices      []choice
}

// A choice is a box that the dice may go in, or the spending of a spare roll.
type choice struct {
	box    engine.Box
	points int16
	value  int32
}

// spend is a pseudo-box for the choice to spend a spare roll. Its margin is -1 and it wins ties, so it is chosen exactly
// when every real box falls short of its par.
const spend engine.Box = engine.NumBoxes

// A tuner improves pars on a sample.
type tuner struct {
	rules    engine.Rules
	order    []engine.Box // in a tie, the earlier box wins
	scorings []scoring
}

func newTuner(rules engine.Rules, scorings []scoring) tuner {
	return tuner{rules, append([]engine.Box{spend}, rules.Order()...), scorings}
}

// jump improves the pars like climb, but also tries larger changes: each par by up to 12 points, and the weight by 1.
func (t tuner) jump(pars Pars) Pars {
	best, most := t.climb(pars)
	for b := range t.rules.Boxes().All() {
		par := best.Par[b]
		for i, value := range t.sweep(&best, b) {
			if value > most {
				best.Par[b], most = par+parChanges[i], value
			}
		}
	}
	for _, weight := range []int{best.Weight, max(best.Weight-1, 1), best.Weight + 1} {
		if other, value := t.climb(Pars{best.Par, weight}); value > most {
			best, most = other, value
		}
	}
	return best
}

// parChanges are the amounts that jump tries adding to a par.
var parChanges = [...]int{-12, -10, -8, -6, -4, -2, 0, 2, 4, 6, 8, 10, 12}

// sweep returns the value of the sample after each of the parChanges to one box's par. One pass serves them all, since
// each scoring goes either to that box or to the best of its other choices.
func (t tuner) sweep(pars *Pars, b engine.Box) (values [len(parChanges)]int64) {
	var places [spend + 1]int
	for place, box := range t.order {
		places[box] = place
	}
	for _, s := range t.scorings {
		own, rival := worstRank, worstRank
		var ownValue, rivalValue int32
		for _, c := range s.choices {
			if r := newRank(t.margin(pars, c, s.bonusInReach), places[c.box]); c.box == b {
				own, ownValue = r, c.value
			} else if r > rival {
				rival, rivalValue = r, c.value
			}
		}
		for i, change := range parChanges {
			if own-rank(change<<placeBits) > rival {
				values[i] += int64(ownValue)
			} else {
				values[i] += int64(rivalValue)
			}
		}
	}
	return values
}

func (t tuner) margin(pars *Pars, c choice, bonusInReach bool) int {
	if c.box == spend {
		return -1
	}
	return pars.margin(t.rules, c.box, int(c.points), bonusInReach)
}

// climb improves the pars by hill climbing, and returns them with their value. Each step raises or lowers by one point a
// single par, two pars, all upper pars or all pars.
func (t tuner) climb(pars Pars) (Pars, int64) {
	boxes := t.rules.Boxes()
	groups := []engine.BoxSet{engine.UpperBoxes, boxes}
	for a := range boxes.All() {
		for b := range (boxes >> a << a).All() {
			groups = append(groups, 1<<a|1<<b)
		}
	}
	for {
		calls := t.closeCalls(&pars)
		now := t.value(calls, 0)
		better, most := pars, now
		for _, group := range groups {
			// Lowering the group's pars favours its boxes, and raising them favours all other choices.
			for i, favoured := range []engine.BoxSet{group, ^group} {
				if value := t.value(calls, favoured); value > most {
					better, most = pars, value
					for b := range group.All() {
						better.Par[b] += 2*i - 1
					}
				}
			}
		}
		if most == now {
			return pars, now
		}
		pars = better
	}
}

// A call summarizes a scoring: the choices with the best margin, and those one point behind. When pars change by one point,
// no other choice can win.
type call struct{ best, near engine.BoxSet }

// closeCalls groups the scorings by their call, and adds up the value of each choice within a group. The groups are far
// fewer than the scorings, so climb can try many changes cheaply.
func (t tuner) closeCalls(pars *Pars) map[call]*[spend + 1]int64 {
	calls := map[call]*[spend + 1]int64{}
	for _, s := range t.scorings {
		var key call
		best := math.MinInt32
		for _, c := range s.choices {
			margin := t.margin(pars, c, s.bonusInReach)
			switch bit := engine.BoxSet(1) << c.box; {
			case margin > best+1:
				key = call{best: bit}
			case margin == best+1:
				key = call{best: bit, near: key.best}
			case margin == best:
				key.best |= bit
			case margin == best-1:
				key.near |= bit
			}
			best = max(best, margin)
		}
		sums := calls[key]
		if sums == nil {
			sums = new([spend + 1]int64)
			calls[key] = sums
		}
		for _, c := range s.choices {
			sums[c.box] += int64(c.value)
		}
	}
	return calls
}

// value returns the value of the sample if the margins of the favoured choices were one point higher.
func (t tuner) value(calls map[call]*[spend + 1]int64, favoured engine.BoxSet) (total int64) {
	for c, sums := range calls {
		top := cmp.Or(c.best&favoured, c.best|c.near&favoured)
		total += sums[t.order[slices.IndexFunc(t.order, top.Has)]]
	}
	return total
}
