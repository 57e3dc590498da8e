package solver

import (
	"math"

	"github.com/yahtzee/yahtzee/engine"
)

// A replyPlan is the tables for the best reply to opponents who play for their expected score.
type replyPlan struct {
	undecided span
	own       *chanceTable
	forward   map[engine.State]*chanceTable // for the opponents' distributions
}

func planReply(space *boundedSpace, opponents []engine.Card) replyPlan {
	p := replyPlan{undecided: span{math.MinInt, math.MinInt}, forward: map[engine.State]*chanceTable{}}
	for _, card := range opponents {
		if p.forward[card.State()] == nil {
			p.forward[card.State()] = newForwardTable(card.State(), byProspects)
		}
		finals := p.forward[card.State()].finals()
		p.undecided = span{max(p.undecided.low, finals.low-1), max(p.undecided.high, finals.high+1)}
	}
	p.own = newGoalTable(space, p.undecided)
	return p
}

// work returns the time that solving takes, in lanes. A value of a distribution takes about a fifth of one.
func (p replyPlan) work() int64 {
	work := p.own.values()
	for _, t := range p.forward {
		work += t.values() / 5
	}
	return work
}

func (s *Solution) solveReply(j job, space *boundedSpace) error {
	opponents := s.goal.Opponents()
	p := planReply(space, opponents)
	var need int64
	for _, t := range p.forward {
		need = max(need, forwardBytes(t)+t.pointsBytes())
	}
	if err := j.fit(max(need, s.tableBytes+p.own.bytes())); err != nil {
		return err
	}
	// An opponent's distribution takes about a twentieth of the time of the reply.
	share := 1 / float64(20+len(opponents))
	finals := make([]*Distribution, len(opponents))
	for i, card := range opponents {
		if i > 0 && card == opponents[i-1] {
			finals[i] = finals[i-1]
			continue
		}
		var err error
		finals[i], err = optimalFinals(j.part(float64(i)*share, float64(i+1)*share), card, p.forward[card.State()].boundedSpace)
		if err != nil {
			return err
		}
		release(need)
	}
	return s.solveTable(j.part(float64(len(opponents))*share, 1), p.own, winPayoff(p.undecided, finals))
}

// optimalFinals returns how a card ends under play for points.
func optimalFinals(j job, card engine.Card, s *boundedSpace) (*Distribution, error) {
	player := &Solution{card: card}
	if err := player.addPoints(j.part(0, 0.1), s.space); err != nil {
		return nil, err
	}
	return distribute(j.part(0.1, 1), s, player.policy())
}

// winPayoff returns the chance that each final total in a span wins against independent opponents.
func winPayoff(totals span, opponents []*Distribution) window {
	payoff := window{totals.low, make([]float64, totals.len())}
	for i := range payoff.values {
		var standing tableStanding
		for _, d := range opponents {
			standing.add(d.below(totals.low+i), d.chanceOf(totals.low+i))
		}
		payoff.values[i] = standing.share()
	}
	return payoff
}

// A tableStanding is how one final total stands against independent opponents. The zero value has none.
type tableStanding struct {
	opponents int
	level     [engine.MaxPlayers]float64 // by k: the chance that k of them end level with it, and the others below
}

// add adds an opponent, by the chances of ending below the total and of ending on it.
func (t *tableStanding) add(below, level float64) {
	if t.opponents == 0 {
		t.level[0] = 1
	}
	t.opponents++
	for k := t.opponents; k > 0; k-- {
		t.level[k] = float64(t.level[k]*below) + float64(t.level[k-1]*level)
	}
	t.level[0] *= below
}

// share returns the expected share of the win.
func (t *tableStanding) share() (share float64) {
	for k, chance := range t.level[:t.opponents+1] {
		share += chance / float64(k+1)
	}
	return share
}
