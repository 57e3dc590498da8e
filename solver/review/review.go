// Package review splits the result of a game into luck and errors.
//
// Before each roll a player has an expected final score. The roll moves it, which is luck. A move that
// is not the best lowers it, which is an error. Where the dice are not known, the two cannot be told
// apart. So Final = Expected + Luck - Errors + Unseen.
//
// Against others, the best move is the one with the best chance of winning, which may give up points. A [Verdict]
// says which moves were mistakes.
package review

import (
	"cmp"
	"context"
	"errors"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver"
)

// Player is one player's part in a game.
type Player struct {
	Name string
	// FirstTurn is the turn that the review starts at, if those before it were too large to solve. Otherwise it is 0.
	FirstTurn int
	Figures
	Decisions   []Decision
	UnseenTurns []UnseenTurn
	// WinErrors is the sum of the decisions' WinLoss.
	WinErrors float64
	// Course has the player's prospects at the start, and after each turn of any player, as for a chart.
	Course []Prospect
}

// Prospect is how a player stands between two turns.
type Prospect struct {
	// Rounds is how far the game has come: 2.5 once the first of two players has had three turns.
	Rounds float64 `json:"rounds"`
	// Expected is the expected final score.
	Expected float64 `json:"expected"`
	// Chance is the chance of winning. HasChance is false for a solo game, and in the first turns of a large game.
	Chance    float64 `json:"chance"`
	HasChance bool    `json:"hasChance"`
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
	Verdict
	// Opponents are the other players' cards at the time, in the order in which they play next.
	// There are none if the move is judged by points.
	Opponents []engine.Card
	// WinGain is how much higher the move's chance of winning is than that of Best, or 0 if it is not higher.
	WinGain float64
}

// UnseenTurn is a turn whose dice or holds are not all known.
type UnseenTurn struct {
	Turn int `json:"turn"`
	// Change is what the unknown parts did to the expected final score.
	Change float64 `json:"change"`
	// Expected is the expected final score after the turn's last unknown part.
	Expected float64 `json:"-"`
	// Follows is the number of the player's decisions before that part.
	Follows int `json:"-"`
}

// Game reviews each player's moves. The cache may be nil. To review many games, pass the same one each
// time, so that their rules are solved only once. A large game is reviewed as far as its [solver.Timetable] allows.
func Game(ctx context.Context, cache *solver.Cache, g *record.Game) ([]Player, error) {
	if g == nil {
		return nil, errors.New("a review needs a game, but it is nil")
	}
	cache = cmp.Or(cache, new(solver.Cache))
	rules := g.Setup().Card.Rules()
	timetable := cache.Timetable(rules, len(g.Cards()))
	later := g.Since(timetable.Points)
	if later == g || !timetable.IsLarge() || timetable.Points > rules.Boxes().Len() {
		return review(ctx, cache, g) // If the game is too large, the error names the memory that it needs.
	}
	players, err := review(ctx, cache, later)
	for seat := range players {
		players[seat].FirstTurn = timetable.Points
	}
	return players, err
}

func review(ctx context.Context, cache *solver.Cache, g *record.Game) ([]Player, error) {
	all := standings(g)
	start := all[0]
	// Solving for the chances of winning also solves for the points, so do that first and reuse its table.
	if _, err := start.chances(ctx, cache); err != nil {
		return nil, err
	}
	players := make([]Player, len(start))
	for seat := range start {
		p := &players[seat]
		p.Name = g.Setup().Players[seat].Name
		if err := p.judgeByPoints(ctx, cache, g, all, seat); err != nil {
			return nil, err
		}
	}
	for moment, s := range all {
		if err := s.weigh(ctx, cache, players, moment); err != nil {
			return nil, err
		}
	}
	for seat := range players {
		for _, d := range players[seat].Decisions {
			players[seat].Cost += d.Cost.Points
			players[seat].WinErrors += d.WinLoss
		}
	}
	return players, nil
}

// judgeByPoints fills in all that does not depend on the other players.
func (p *Player) judgeByPoints(ctx context.Context, cache *solver.Cache, g *record.Game, all []standing, seat int) error {
	card := all[0][seat]
	if card.State().Done() { // which leaves nothing to solve
		p.Expected, p.Final = float64(card.State().Total), float64(card.State().Total)
		return p.chart(func(engine.Card) (float64, error) { return p.Final, nil }, all, seat)
	}
	solution, err := cache.SolveWhole(ctx, card)
	if err != nil {
		return err
	}
	return cmp.Or(p.follow(solution, g, seat), p.chart(solution.Expected, all, seat))
}

// chart fills in p.Course, except for the chances of winning.
func (p *Player) chart(expectedOf func(engine.Card) (float64, error), all []standing, seat int) error {
	for _, s := range all {
		expected, err := expectedOf(s[seat])
		if err != nil {
			return err
		}
		p.Course = append(p.Course, Prospect{Rounds: float64(s.turns()) / float64(len(s)), Expected: expected})
	}
	return nil
}

// follow reviews a player's turns in order. As it goes, p.Final holds the current expected final score.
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
			p.move(decisions[0], choices, Judge(solution, choices, decisions[0].Move))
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

// lastMove returns the last decision so far, or the zero value if there is none.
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

// skip accounts for unknown dice in a turn, given the expected final score after them.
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

// roll returns the choices in a position. If earlier rolls of the turn are unknown, it first accounts for them.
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

func (p *Player) move(made engine.Decision, choices []solver.Choice, forPoints Verdict) {
	played := choiceOf(choices, made.Move)
	d := Decision{
		Decision: made,
		Turn:     turnOf(made.Position.Card),
		Luck:     choices[0].Value - p.Final,
		Best:     forPoints.Better,
		Loss:     played.Loss,
		Expected: played.Value,
		Verdict:  forPoints,
	}
	p.Decisions = append(p.Decisions, d)
	p.Luck += d.Luck
	p.Errors += d.Loss
	p.Final = d.Expected
}
