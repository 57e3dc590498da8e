package coach

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Explained is a move, and where it leads.
type Explained struct {
	engine.Decision
	solver.Explanation
}

func explain(ctx context.Context, s *solver.Solution, p engine.Position, m engine.Move, o solver.Options) (Explained, error) {
	e, err := s.Explain(ctx, p, m, o)
	return Explained{engine.Decision{Position: p, Move: m}, e}, err
}

// Result is one way in which the turn can end, in words.
type Result struct {
	solver.Outcome
	// Title is as in "Sixes" or "Zero in Yahtzee", and Pays as in "40 points + 100 bonus".
	Title, Pays string
	// Odds is the chance in words.
	Odds string
	// Share is what it adds to the turn's average, rounded so that all shares add up to that.
	Share float64
}

// Results returns every way in which the turn can end after a hold, the likeliest first. A move that scores has none.
func (e Explained) Results(detail Detail) (results []Result) {
	if _, holds := e.Move.Held(); !holds {
		return nil
	}
	_, shares := e.turn(detail)
	for i, o := range e.Outcomes {
		results = append(results, Result{o, title(e.Position.Card.Rules(), o), pays(o, detail), detail.chance(o.Chance), shares[i].points()})
	}
	return results
}

// turn returns what the turn brings on average, and the share of each outcome in that.
func (e Explained) turn(detail Detail) (figure, []figure) {
	var shares []float64
	for _, o := range e.Outcomes {
		shares = append(shares, o.Adds())
	}
	return detail.round(shares...)
}

func title(rules engine.Rules, o solver.Outcome) string {
	switch box := rules.Title(o.Box); {
	case o.IsZero() && o.Joker:
		return "Zero in " + box + ", with a joker"
	case o.IsZero():
		return "Zero in " + box
	case o.Joker:
		return box + ", with a joker"
	case o.Bonus > 0:
		return box + ", with an extra " + rules.Title(engine.Yahtzee)
	default:
		return box
	}
}

func pays(o solver.Outcome, detail Detail) string {
	text := words.Plural(int(o.Points), "point")
	if o.Varies {
		average, _ := detail.round(o.Points)
		text = detail.amount(average)
		if detail == Precise {
			text += " on average"
		}
	}
	if o.Bonus > 0 {
		text += fmt.Sprintf(" + %d Yahtzee bonus", o.Bonus)
	}
	return text
}

// Reasons says in sentences where the move leads. For a move that scores, it leaves out the points, which are obvious.
func (e Explained) Reasons(detail Detail) []string {
	state := e.Position.Card.State()
	rules := state.Rules
	reasons := []string{}
	if _, holds := e.Move.Held(); holds {
		turn, _ := e.turn(detail)
		text := fmt.Sprintf("The turn brings %s on average", detail.amount(turn))
		if e.YahtzeeBonus > 0 {
			text += fmt.Sprintf(", counting the chance of the Yahtzee bonus of %d", rules.YahtzeeBonus())
		}
		reasons = append(reasons, text+".")
		if rules.HasSpare() && state.Open().Len() > 1 {
			reasons = append(reasons, fmt.Sprintf("It leaves you %.1f spare rolls on average.", e.Spare))
		}
	}
	switch {
	case rules.UpperBonus() == 0 || state.Open()&engine.UpperBoxes == 0 || state.Upper >= rules.UpperGoal():
	case e.UpperBonus == 1:
		reasons = append(reasons, "With the best play, the upper bonus is then certain.")
	case e.UpperBonus == 0:
		reasons = append(reasons, "With the best play, you then miss the upper bonus.")
	default:
		reasons = append(reasons, fmt.Sprintf("Your chance of the upper bonus is then %s.", detail.chance(e.UpperBonus)))
	}
	return reasons
}

// An edge is one part of the difference between two moves, with its words for a gain and for a loss.
type edge struct {
	points     float64
	gain, loss string
}

func (e Explained) edges(other Explained) []edge {
	state := e.Position.Card.State()
	later := "the boxes that it leaves open"
	if state.Rules.HasSpare() {
		later = "the boxes and spare rolls that it leaves"
	}
	if state.Rules.YahtzeeBonus() > 0 && (state.Fifty || e.Move == engine.ScoreIn(engine.Yahtzee) || other.Move == engine.ScoreIn(engine.Yahtzee)) {
		later += " and later Yahtzee bonuses"
	}
	yahtzeeBonus := e.YahtzeeBonus - other.YahtzeeBonus
	upperBonus := float64(float64(state.Rules.UpperBonus()) * (e.UpperBonus - other.UpperBonus))
	return []edge{
		{e.Points - other.Points - yahtzeeBonus, "this turn's box brings %s more", "this turn's box brings %s less"},
		{yahtzeeBonus, "its better chance of a Yahtzee bonus in this turn is worth %s", "its worse chance of a Yahtzee bonus in this turn costs %s"},
		{upperBonus, "its better chance of the upper bonus is worth %s", "its worse chance of the upper bonus costs %s"},
		{e.Later - other.Later, later + " bring %s more", later + " bring %s less"},
	}
}

// Beats says why the move is worth more points than another, in parts that add up. It says nothing if it is not.
func (e Explained) Beats(other Explained, detail Detail) string {
	edges := e.edges(other)
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(b.points, a.points) })
	var parts []float64
	lead := 0.0
	for _, edge := range edges {
		parts = append(parts, edge.points)
		lead += edge.points
	}
	rules := e.Position.Card.Rules()
	better, worse := words.Doing(rules, e.Move), words.Doing(rules, other.Move)
	sum, rounded := detail.round(parts...)
	switch {
	case lead <= solver.Tolerance:
		return ""
	case sum.units == 0:
		return fmt.Sprintf("On average, %s is only very slightly better than %s.", better, worse)
	}
	var gains, losses []string
	for i, part := range rounded {
		if part.units > 0 {
			gains = append(gains, fmt.Sprintf(edges[i].gain, part))
		} else if part.units < 0 {
			losses = append(losses, fmt.Sprintf(edges[i].loss, part))
		}
	}
	text := fmt.Sprintf("On average, %s is %s better than %s: %s.", better, detail.amount(sum), worse, clauses(gains))
	if len(losses) > 0 {
		text += fmt.Sprintf(" Against that, %s.", clauses(losses))
	}
	return text
}

// clauses joins whole clauses, as in "a, b, and c".
func clauses(all []string) string {
	if last := len(all) - 1; last > 0 {
		all[last] = "and " + all[last]
	}
	return strings.Join(all, ", ")
}
