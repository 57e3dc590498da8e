package merge

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// usable returns a figure that must be there. One that no run gives could overflow a sum.
func (r *reader) usable(key string, figure *float64) float64 {
	r.require(key, figure != nil && math.Abs(*figure) <= engine.MaxTotal)
	return *cmp.Or(figure, new(0.0))
}

func (r *reader) figure(key string) float64 { return r.usable(key, optional[*float64](r, key)) }

// figures reads an object of figures, and returns the function that picks one by its name.
func (r *reader) figures(key string) func(name any) float64 {
	all := optional[map[string]*float64](r, key)
	return func(name any) float64 { return r.usable(key, all[fmt.Sprint(name)]) }
}

// gameCounts reads numbers of games, which must add up to those of the run.
func (r *reader) gameCounts(key string) []uint64 {
	counts := required[[]uint64](r, key)
	var games uint64
	for _, n := range counts {
		games += min(n, r.Games+1) // which cannot overflow
	}
	if games != r.Games {
		r.err = cmp.Or(r.err, fmt.Errorf("the %s of %s do not add up to the run's %s", key, r.owner, words.Plural(r.Games, "game")))
	}
	return counts
}

// result turns to a strategy, and reads the keys that every command gives it.
func (r *reader) result(strategy object) sims.Result {
	r.object = strategy
	label := required[string](r, "strategy")
	r.owner = strconv.Quote(label)
	r.Labels = append(r.Labels, label)
	r.Targets = slices.AppendSeq(r.Targets, maps.Keys(optional[map[int]float64](r, "at_least")))
	r.AtMost = slices.AppendSeq(r.AtMost, maps.Keys(optional[map[int]float64](r, "at_most")))
	result := sims.Result{Counts: r.gameCounts("counts")}
	r.require("counts", len(result.Counts) <= engine.MaxTotal+1)
	if r.Card.HasUpper() {
		result.UpperBonus = r.figure("upper_bonus")
	}
	result.Boxes = map[engine.Box]solver.BoxStats{}
	boxes := optional[map[string]struct{ Mean, Zero *float64 }](r, "boxes")
	for b := range r.Card.Rules().Boxes().All() {
		if box := boxes[b.String()]; !r.Card.Short() || r.Card.State().Open().Has(b) {
			result.Boxes[b] = solver.BoxStats{Mean: r.usable("boxes", box.Mean), Zero: r.usable("boxes", box.Zero)}
		}
	}
	return result
}

func (r *reader) pairedStdErr(strategies int) (paired []float64) {
	for _, stdErr := range optional[[]*float64](r, "paired_stderr") {
		paired = append(paired, r.usable("paired_stderr", stdErr))
	}
	r.require("paired_stderr", len(paired) == strategies)
	return paired
}

func (r *reader) standings(strategies []object) (all []sims.Standing) {
	state := r.Card.State()
	for _, strategy := range strategies {
		s := sims.Standing{
			Result: r.result(strategy), PairedStdErr: r.pairedStdErr(len(strategies)), Costliest: r.costliest(),
			Diff: r.figure("diff"), DiffStdErr: r.figure("diff_stderr"),
			Loss: r.figure("loss"), LossStdErr: r.figure("loss_stderr"),
			LossByTurn: make([]float64, state.Filled.Len()), LossByBox: map[engine.Box]float64{},
		}
		byRoll, byTurn, byBox := r.figures("loss_by_roll"), r.figures("loss_by_turn"), r.figures("loss_by_box")
		for _, roll := range report.RollKeys(state.Rules) {
			s.LossAfterRoll = append(s.LossAfterRoll, byRoll(roll))
		}
		for b := range state.Open().All() { // There is a turn for each open box.
			s.LossByTurn = append(s.LossByTurn, byTurn(len(s.LossByTurn)+1))
			s.LossByBox[b] = byBox(b)
		}
		all = append(all, s)
	}
	return all
}

func (r *reader) costliest() (all []sims.Mistake) {
	type mistake struct {
		Game                   uint64
		Card, Dice, Move, Best string
		Roll                   int
		Loss                   *float64
	}
	for _, m := range required[[]mistake](r, "costliest") {
		card, cardErr := engine.ParseCard(r.Card.Rules(), m.Card)
		dice, diceErr := engine.ParseDice(m.Dice)
		move, moveErr := engine.ParseMove(m.Move)
		best, bestErr := engine.ParseMove(m.Best)
		made := engine.Decision{Position: engine.Position{Card: card, Dice: dice, Roll: m.Roll}, Move: move}
		r.require("costliest", m.Card != "" && cmp.Or(cardErr, diceErr, moveErr, bestErr, made.Position.Check()) == nil)
		all = append(all, sims.Mistake{Decision: made, Game: m.Game, Best: best, Loss: r.usable("costliest", m.Loss)})
	}
	return all
}

func (r *reader) matchStandings(strategies []object) (all []sims.MatchStanding) {
	judged := *cmp.Or(optional[*bool](r, "judged"), new(true))
	for _, strategy := range strategies {
		s := sims.MatchStanding{
			Result: r.result(strategy), PairedStdErr: r.pairedStdErr(len(strategies)),
			Wins: r.figure("wins"), WinsStdErr: r.figure("wins_stderr"),
			Judged: judged, Adjusted: r.figure("adjusted"), AdjustedStdErr: r.figure("adjusted_stderr"),
		}
		gamesBySeat := r.gameCounts("games_by_seat")
		r.require("games_by_seat", len(gamesBySeat) == len(strategies))
		for seat, games := range gamesBySeat[:min(len(gamesBySeat), len(strategies))] {
			s.Seats = append(s.Seats, r.seatStanding(seat, games))
		}
		all = append(all, s)
	}
	return all
}

func (r *reader) seatStanding(seat int, games uint64) sims.SeatStanding {
	if games == 0 { // Such a seat has no figures.
		return sims.SeatStanding{}
	}
	figure := func(key string) float64 { return r.usable(key, optional[[engine.MaxPlayers]*float64](r, key)[seat]) }
	return sims.SeatStanding{Games: games, Wins: figure("wins_by_seat"), Adjusted: figure("by_seat"), AdjustedStdErr: figure("by_seat_stderr")}
}
