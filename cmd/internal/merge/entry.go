package merge

import (
	"cmp"
	"fmt"
	"math"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// An entry is what an answer says of one strategy. A figure that the answer lacks is nil.
type entry struct {
	Strategy   string
	Counts     []uint64
	UpperBonus *float64 `json:"upper_bonus"`
	Boxes      map[string]struct{ Mean, Zero *float64 }
	AtLeast    map[int]float64 `json:"at_least"`
	AtMost     map[int]float64 `json:"at_most"`

	Diff, Loss   *float64
	DiffStdErr   *float64            `json:"diff_stderr"`
	LossStdErr   *float64            `json:"loss_stderr"`
	PairedStdErr []*float64          `json:"paired_stderr"`
	LossByRoll   map[int]*float64    `json:"loss_by_roll"`
	LossByTurn   map[int]*float64    `json:"loss_by_turn"`
	LossByBox    map[string]*float64 `json:"loss_by_box"`
	Costliest    []mistake

	Wins, Adjusted *float64
	WinsStdErr     *float64                    `json:"wins_stderr"`
	AdjustedStdErr *float64                    `json:"adjusted_stderr"`
	GamesBySeat    [engine.MaxPlayers]uint64   `json:"games_by_seat"`
	WinsBySeat     [engine.MaxPlayers]*float64 `json:"wins_by_seat"`
	BySeat         [engine.MaxPlayers]*float64 `json:"by_seat"`
	BySeatStdErr   [engine.MaxPlayers]*float64 `json:"by_seat_stderr"`

	run        sims.Config
	strategies int
	err        error // the first fault that its methods have found
}

type mistake struct {
	Game                   uint64
	Card, Dice, Move, Best string
	Roll                   int
	Loss                   *float64
}

// require records a key as faulty unless ok.
func (e *entry) require(key string, ok bool) {
	if !ok && e.err == nil {
		e.err = fmt.Errorf("%q has no usable %q: play this part again, and keep its answer whole", e.Strategy, key)
	}
}

// figure returns a figure that must be there. One that no run gives could overflow a sum.
func (e *entry) figure(key string, figure *float64) float64 {
	e.require(key, figure != nil && math.Abs(*figure) <= engine.MaxTotal)
	return *cmp.Or(figure, new(0.0))
}

// checkGames wants numbers of games that add up to those of the run.
func (e *entry) checkGames(key string, counts []uint64) {
	var games uint64
	for _, n := range counts {
		games += min(n, e.run.Games+1) // which cannot overflow
	}
	if games != e.run.Games && e.err == nil {
		e.err = fmt.Errorf("the %s of %q do not add up to the run's %s", key, e.Strategy, words.Plural(e.run.Games, "game"))
	}
}

func (e *entry) result() sims.Result {
	e.require("strategy", e.Strategy != "")
	e.require("counts", len(e.Counts) <= engine.MaxTotal+1)
	e.checkGames("counts", e.Counts)
	r := sims.Result{Counts: e.Counts}
	r.UpperBonus = e.figure("upper_bonus", e.UpperBonus)
	r.Boxes = map[engine.Box]solver.BoxStats{}
	for b := range e.run.Card.Rules().Boxes().All() {
		if box := e.Boxes[b.String()]; !e.run.Card.Short() || e.run.Card.State().Open().Has(b) {
			r.Boxes[b] = solver.BoxStats{Mean: e.figure("boxes", box.Mean), Zero: e.figure("boxes", box.Zero)}
		}
	}
	return r
}

func (e *entry) pairedStdErr() (paired []float64) {
	e.require("paired_stderr", len(e.PairedStdErr) == e.strategies)
	for _, stdErr := range e.PairedStdErr {
		paired = append(paired, e.figure("paired_stderr", stdErr))
	}
	return paired
}

func (e *entry) standing() sims.Standing {
	state := e.run.Card.State()
	s := sims.Standing{
		Result: e.result(), PairedStdErr: e.pairedStdErr(),
		Diff: e.figure("diff", e.Diff), DiffStdErr: e.figure("diff_stderr", e.DiffStdErr),
		Loss: e.figure("loss", e.Loss), LossStdErr: e.figure("loss_stderr", e.LossStdErr),
		LossByTurn: make([]float64, state.Filled.Len()), LossByBox: map[engine.Box]float64{},
	}
	for roll := range state.Rules.Rolls() {
		s.LossAfterRoll = append(s.LossAfterRoll, e.figure("loss_by_roll", e.LossByRoll[roll+1]))
	}
	for b := range state.Open().All() { // There is a turn for each open box.
		s.LossByTurn = append(s.LossByTurn, e.figure("loss_by_turn", e.LossByTurn[len(s.LossByTurn)+1]))
		s.LossByBox[b] = e.figure("loss_by_box", e.LossByBox[b.String()])
	}
	e.require("costliest", e.Costliest != nil)
	for _, m := range e.Costliest {
		s.Costliest = append(s.Costliest, e.mistake(m))
	}
	return s
}

func (e *entry) mistake(m mistake) sims.Mistake {
	card, cardErr := engine.ParseCard(e.run.Card.Rules(), m.Card)
	dice, diceErr := engine.ParseDice(m.Dice)
	move, moveErr := engine.ParseMove(m.Move)
	best, bestErr := engine.ParseMove(m.Best)
	at := engine.Position{Card: card, Dice: dice, Roll: m.Roll}
	e.require("costliest", m.Card != "" && cmp.Or(cardErr, diceErr, moveErr, bestErr, at.Check()) == nil)
	return sims.Mistake{Decision: engine.Decision{Position: at, Move: move}, Game: m.Game, Best: best, Loss: e.figure("costliest", m.Loss)}
}

func (e *entry) matchStanding() sims.MatchStanding {
	s := sims.MatchStanding{
		Result: e.result(), PairedStdErr: e.pairedStdErr(), Seats: make([]sims.SeatStanding, e.strategies),
		Wins: e.figure("wins", e.Wins), WinsStdErr: e.figure("wins_stderr", e.WinsStdErr),
		Adjusted: e.figure("adjusted", e.Adjusted), AdjustedStdErr: e.figure("adjusted_stderr", e.AdjustedStdErr),
	}
	e.checkGames("games_by_seat", e.GamesBySeat[:e.strategies])
	for seat, games := range e.GamesBySeat[:e.strategies] {
		if games > 0 { // A seat without games has no figures.
			s.Seats[seat] = sims.SeatStanding{
				Games: games, Wins: e.figure("wins_by_seat", e.WinsBySeat[seat]),
				Adjusted: e.figure("by_seat", e.BySeat[seat]), AdjustedStdErr: e.figure("by_seat_stderr", e.BySeatStdErr[seat]),
			}
		}
	}
	return s
}
