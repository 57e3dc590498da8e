package cheatsheet

import (
	"context"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A sample records the decisions that came up in some games played by a sheet, and what each alternative move would have
// gained. Gains are integers, in units of 1/unitsInAPoint points, so their sums do not depend on the order of addition.
type sample struct {
	holdings []holding
	scorings []scoring
}

const unitsInAPoint = 256

// A holding is a decision that the sheet's lines make. Decisions that no line could tell apart are merged into one holding,
// with their values added up.
type holding struct {
	holdingKey
	*menu
	values []int32 // the gain of each move of the menu over the move that was played
	facts  uint64  // bit i is set if catalogue.facts[i] is true
}

type holdingKey struct {
	view
	when when
	dice engine.Dice
}

// A sampler plays games by a sheet and records its decisions. The value of a move assumes the best play for the rest of that
// turn, and uses the valuation later for the turns after it.
type sampler struct {
	*catalogue
	player *player
	later  turn.Valuation
	stream sims.Stream
}

func (s sampler) run(job parallel.Job, firstGame, games int) (sample, error) {
	const gamesInAPart = 100
	parts := make([]sample, games/gamesInAPart)
	crew := turn.NewCrew(s.rules.Cup())
	defer turn.Dismiss(crew)
	err := crew.Each(job, len(parts), func(_ context.Context, w *turn.Workspace, i int) error {
		for game := range gamesInAPart {
			for state := (engine.State{Rules: s.rules}); !state.Done(); {
				state = s.playTurn(&parts[i], w, uint64(firstGame+i*gamesInAPart+game), state)
			}
		}
		return nil
	})
	return s.merge(parts), err
}

func (s sampler) playTurn(into *sample, w *turn.Workspace, game uint64, state engine.State) engine.State {
	var held engine.Dice
	for roll := 1; ; roll++ {
		p := engine.Position{Card: state.Card(), Dice: s.stream.Roll(game, state.Filled.Len(), roll, held), Roll: roll}
		m := s.decide(into, p, w.Valuer(s.later, p))
		if b, scores := m.Box(); scores {
			return state.After(p.Score(b))
		}
		held, _ = m.Held()
	}
}

// decide returns the sheet's move, and adds to the sample what each alternative would gain over it.
func (s sampler) decide(into *sample, p engine.Position, value func(engine.Move) float64) engine.Move {
	state := p.Card.State()
	key := holdingKey{viewOf(state), whenOf(p.Roll), p.Dice}
	best := s.player.bestRank(state, p.Roll, p.Dice)
	byLines := s.player.firstFit(key.view, key.when, p.Dice)
	legal := func(m engine.Move) engine.Move {
		if scoresByPar(state, p.Dice, m) {
			return s.player.score(best)
		}
		return m
	}
	played, mustScore := legal(byLines), s.player.mustScore(state, p.Roll, best)
	if mustScore {
		played = s.player.score(best)
	}
	base := value(played)
	gain := func(m engine.Move) int32 { return int32(math.Round(unitsInAPoint * (value(legal(m)) - base))) }

	if stops := scoresByPar(state, p.Dice, byLines); stops || p.Roll >= s.rules.Rolls() {
		sc := scoring{bonusInReach: key.bonusInReach}
		if !stops && p.Roll < state.Rolls() {
			sc.choices = append(sc.choices, choice{box: spend, value: gain(byLines)})
		}
		for b := range state.Choices(p.Dice).All() {
			sc.choices = append(sc.choices, choice{b, int16(p.Score(b).Points), gain(engine.ScoreIn(b))})
		}
		into.scorings = append(into.scorings, sc)
	}
	if !mustScore {
		h := holding{holdingKey: key, menu: &s.menus[s.rules.Cup().Index(p.Dice)][key.open&engine.UpperBoxes]}
		h.values = make([]int32, len(h.moves))
		for i, m := range h.moves {
			h.values[i] = gain(m)
		}
		into.holdings = append(into.holdings, h)
	}
	return played
}

// merge joins samples, and adds up the holdings that look the same.
func (s sampler) merge(parts []sample) (all sample) {
	places := map[holdingKey]int{}
	for _, part := range parts {
		all.scorings = append(all.scorings, part.scorings...)
		for _, h := range part.holdings {
			if at, known := places[h.holdingKey]; known {
				for i, value := range h.values {
					all.holdings[at].values[i] += value
				}
				continue
			}
			h.facts = s.trueFacts(h.view)
			places[h.holdingKey] = len(all.holdings)
			all.holdings = append(all.holdings, h)
		}
	}
	// Sorting by dice lets the search read memory in order, and mispredict fewer branches.
	slices.SortFunc(all.holdings, func(a, b holding) int { return engine.Hold(a.dice).Compare(engine.Hold(b.dice)) })
	return all
}

func (c *catalogue) trueFacts(v view) (set uint64) {
	for i, f := range c.facts {
		if f.isTrue(v) {
			set |= 1 << i
		}
	}
	return set
}
