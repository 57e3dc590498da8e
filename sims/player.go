package sims

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A player is a strategy, together with the optional interfaces that it implements.
type player struct {
	Strategy
	// planner gives whole plans, if that is the quicker way to play. Otherwise it is nil.
	planner turn.Planner
	style   turn.Style
	// unsolved is set until the strategy has been solved.
	unsolved unsolved
	// judge is set if the strategy can say what each roll does to the chance of winning.
	judge judge
	// memory is the size of its tables in bytes.
	memory int64
	// workers is how many goroutines may ask it at once, or 0 for any number.
	workers int
}

// A judge weighs a turn as [solver.Winner.Weigh] does.
type judge interface {
	Advise(engine.Position, []engine.Card) ([]solver.Choice, error)
	Weigh(*turn.Workspace, engine.Card, []engine.Card) (*turn.Worths, [engine.MaxPlayers - 1]float64, error)
}

// gamesWorthPlanning is the break-even point for making whole plans. With fewer games, the plans would have more moves
// in them than the games make.
const gamesWorthPlanning = 20_000

// newPlayer finds out which optional interfaces a strategy has.
func (r *run) newPlayer(s Strategy) *player {
	p := &player{Strategy: s}
	p.unsolved, _ = s.(unsolved)
	p.judge, _ = s.(judge)
	if sized, ok := s.(interface{ Memory(engine.Card) int64 }); ok {
		p.memory = sized.Memory(r.Card)
	}
	if planner, ok := s.(turn.Planner); ok {
		p.planner, p.style = planner, planner.Style()
	}
	// If a plan is made move by move, it saves time only when it is remembered and used often.
	if p.style.ByMove && (p.memory == 0 || r.Games < gamesWorthPlanning) {
		p.planner, p.memory = nil, 0
	}
	switch s.(type) {
	case BatchStrategy, BatchTableStrategy:
		p.workers = 1
	}
	return p
}

// canPack reports whether a policyRun can play a player. A packedGame has no room for spare rolls or a first-roll
// bonus.
func (r *run) canPack(p *player) bool {
	rules := r.Card.Rules()
	return p.planner != nil && !p.style.ByTotal && !rules.HasSpare() && rules.FirstRollBonus() == 0
}
