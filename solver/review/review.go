// Package review splits the result of a game into luck and errors.
//
// Before each roll a player has an expected final score. The roll moves it, which is luck. A move that
// is not the best lowers it, which is an error. Where the dice are not known, the two cannot be told
// apart. So Final = Expected + Luck - Errors + Unseen.
package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver"
)

// Player is one player's part in a game.
type Player struct {
	Name string
	Figures
	Decisions   []Decision
	UnseenTurns []UnseenTurn
}

// Decision is one move and the roll before it.
type Decision struct {
	engine.Decision
	// Turn counts from 1 on an empty card.
	Turn int
	// Luck is what the roll did to the expected final score.
	Luck float64
	// Best is the best move for points, and Loss what the move that was made gave up against it.
	Best engine.Move
	Loss float64
	// Expected is the expected final score after the move.
	Expected float64
	// WinGain is how much the move raised the chance of winning against the best move for points.
	// It is 0 unless the move gave up points, did raise that chance, and was made in the endgame
	// or, for [Coached], where the coach plays to win.
	WinGain float64
}

// UnseenTurn is a turn whose dice or holds are not all known.
type UnseenTurn struct {
	Turn int `json:"turn"`
	// Change is what the unknown parts did to the expected final score.
	Change float64 `json:"change"`
	// Expected is the expected final score after the last of them, and Follows counts the decisions before it.
	Expected float64 `json:"-"`
	Follows  int     `json:"-"`
}

// Game reviews each player's moves. The cache may be nil. To review many games, pass the same one each
// time, so that their rules are solved only once.
func Game(ctx context.Context, cache *solver.Cache, g *record.Game) ([]Player, error) {
	if g == nil {
		return nil, errors.New("a review needs a game, but it is nil")
	}
	cache = cmp.Or(cache, new(solver.Cache))
	setup := g.Setup()
	solution, err := cache.Solve(ctx, engine.NewCard(setup.Card.Rules()), solver.Goal{})
	if err != nil {
		return nil, err
	}
	players := make([]Player, len(setup.Players))
	for seat := range players {
		p := &players[seat]
		p.Name = setup.Players[seat].Name
		if err := p.follow(solution, g, seat); err != nil {
			return nil, err
		}
		if err := p.weighForWin(ctx, cache, g, seat, endgameWin); err != nil {
			return nil, err
		}
	}
	return players, nil
}

// follow goes through a player's turns, and keeps Final at the expected final score.
func (p *Player) follow(solution *solver.Solution, g *record.Game, seat int) error {
	decisions := g.Decisions(seat)
	for i, card := range g.History(seat) {
		expected, err := solution.Expected(card)
		switch {
		case err != nil:
			return err
		case i == 0:
			p.Expected = expected
			p.Final = expected
		case !p.hasScored(turnOf(card) - 1):
			p.skip(turnOf(card)-1, expected)
		}
		for len(decisions) > 0 && decisions[0].Position.Card == card {
			choices, err := p.roll(solution, decisions[0].Position)
			if err != nil {
				return err
			}
			p.move(decisions[0], choices)
			decisions = decisions[1:]
		}
	}
	waiting, rolled := g.Position()
	if rolled && g.Seat() == seat {
		choices, err := p.roll(solution, waiting)
		if err != nil {
			return err
		}
		p.Luck += choices[0].Value - p.Final
		p.Final = choices[0].Value
	}
	return nil
}

func turnOf(card engine.Card) int { return card.State().Filled.Len() + 1 }

// lastMove returns the last decision so far, or else one of turn 0.
func (p *Player) lastMove() Decision {
	if len(p.Decisions) == 0 {
		return Decision{}
	}
	return p.Decisions[len(p.Decisions)-1]
}

// hasScored reports whether the move that ended a turn is known.
func (p *Player) hasScored(turn int) bool {
	_, scores := p.lastMove().Move.Box()
	return scores && p.lastMove().Turn == turn
}

// skip passes over unknown dice, to the expected final score after them.
func (p *Player) skip(turn int, expected float64) {
	unseen := UnseenTurn{turn, expected - p.Final, expected, len(p.Decisions)}
	p.Unseen += unseen.Change
	p.Final = expected
	if last := len(p.UnseenTurns) - 1; last >= 0 && p.UnseenTurns[last].Turn == turn {
		unseen.Change += p.UnseenTurns[last].Change
		p.UnseenTurns = p.UnseenTurns[:last]
	}
	p.UnseenTurns = append(p.UnseenTurns, unseen)
}

// roll returns the choices in a position, and passes over any unknown rolls that led to it.
func (p *Player) roll(solution *solver.Solution, position engine.Position) ([]solver.Choice, error) {
	choices, err := solution.Advise(position)
	if err != nil {
		return nil, err
	}
	turn := turnOf(position.Card)
	if last := p.lastMove(); position.Roll > 1 && (last.Turn != turn || last.Position.Roll != position.Roll-1) {
		p.skip(turn, choices[0].Value)
	}
	return choices, nil
}

func (p *Player) move(made engine.Decision, choices []solver.Choice) {
	played := choiceOf(choices, made.Move)
	d := Decision{
		Decision: made,
		Turn:     turnOf(made.Position.Card),
		Luck:     choices[0].Value - p.Final,
		Best:     choices[0].Move,
		Loss:     played.Loss,
		Expected: played.Value,
	}
	if d.Loss == 0 {
		d.Best = made.Move
	}
	p.Decisions = append(p.Decisions, d)
	p.Luck += d.Luck
	p.Errors += d.Loss
	p.Final = d.Expected
}

func choiceOf(choices []solver.Choice, m engine.Move) solver.Choice {
	return choices[slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == m })]
}
