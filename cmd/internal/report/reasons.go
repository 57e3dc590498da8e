package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/solver"
)

// Reasons says in sentences where a move leads. Of a move that scores it says only what the move does not.
func Reasons(p engine.Position, m engine.Move, e solver.Explanation) []string {
	rules := p.Card.Rules()
	state := p.Card.State()
	reasons := []string{}
	if _, holds := m.Held(); holds {
		reasons = append(reasons, boxesMade(rules, e.Endings)...)
		reasons = append(reasons, zerosTaken(rules, e.Endings)...)
		reasons = append(reasons, fmt.Sprintf("The turn brings %.2f points on average.", e.Points))
	}
	if rules.UpperBonus() > 0 && state.Open()&engine.UpperBoxes != 0 && state.Upper < rules.UpperGoal() {
		reasons = append(reasons, fmt.Sprintf("Your chance of the upper bonus is then %s.", words.Percent(e.UpperBonus)))
	}
	return reasons
}

// A boxChance is one item of a list of boxes.
type boxChance struct {
	chance float64
	words  string
}

// likeliest joins the items, the likeliest first, and sums up the rest of a long list.
func likeliest(items []boxChance) string {
	const named = 4
	slices.SortStableFunc(items, func(a, b boxChance) int { return cmp.Compare(b.chance, a.chance) })
	var parts []string
	rest := 0.0
	for i, item := range items {
		if i < named || len(items) == named+1 {
			parts = append(parts, item.words)
		} else {
			rest += item.chance
		}
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("other boxes (%s)", words.Percent(rest)))
	}
	return series.And(parts)
}

func boxesMade(rules engine.Rules, endings []solver.Ending) []string {
	var made []boxChance
	for _, e := range endings {
		if e.Made == 0 {
			continue
		}
		pay := fmt.Sprintf("%.1f points on average", e.MadePoints)
		if possible := rules.Possible(e.Box); len(possible) <= 2 {
			pay = words.Plural(possible[len(possible)-1], "point")
		}
		made = append(made, boxChance{e.Made, fmt.Sprintf("%s (%s of the time, for %s)", rules.Title(e.Box), words.Percent(e.Made), pay)})
	}
	if len(made) == 0 {
		return nil
	}
	return []string{"You score in " + likeliest(made) + "."}
}

func zerosTaken(rules engine.Rules, endings []solver.Ending) []string {
	var zeros []boxChance
	for _, e := range endings {
		if chance := e.Chance - e.Made; chance > 0 {
			zeros = append(zeros, boxChance{chance, fmt.Sprintf("%s (%s of the time)", rules.Title(e.Box), words.Percent(chance))})
		}
	}
	if len(zeros) == 0 {
		return nil
	}
	return []string{"You take a zero in " + likeliest(zeros) + "."}
}

// Contrast says why one move is worth more expected points than another, given where each leads. It splits
// the difference into the points of this turn, the upper bonus, and the boxes that are left for later.
// It says nothing if there is no difference to speak of.
func Contrast(p engine.Position, worse engine.Move, better, than solver.Explanation) string {
	bonus := float64(p.Card.Rules().UpperBonus())
	parts := []struct {
		gain, loss string
		points     float64
	}{
		{"it scores %s more in this turn", "it scores %s less in this turn", better.Points - than.Points},
		{"its better chance of the upper bonus is worth %s", "its worse chance of the upper bonus costs %s", bonus * (better.UpperBonus - than.UpperBonus)},
		{"the boxes that it leaves open will bring %s more", "the boxes that it leaves open will bring %s less", better.Later - than.Later},
	}
	total, largest := 0.0, 0
	for i, part := range parts {
		total += part.points
		if math.Abs(part.points) > math.Abs(parts[largest].points) {
			largest = i
		}
	}
	// In hundredths, with the largest part taking up the rounding, the figures add up.
	cents := make([]int, len(parts))
	left := int(math.Round(100 * total))
	if left <= 0 {
		return ""
	}
	for i, part := range parts {
		cents[i] = int(math.Round(100 * part.points))
		left -= cents[i]
	}
	cents[largest] += left
	order := []int{0, 1, 2}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(cents[b], cents[a]) })
	var gains, losses []string
	for _, i := range order {
		amount := words.Points(math.Abs(float64(cents[i])) / 100)
		if cents[i] > 0 {
			gains = append(gains, fmt.Sprintf(parts[i].gain, amount))
		} else if cents[i] < 0 {
			losses = append(losses, fmt.Sprintf(parts[i].loss, amount))
		}
	}
	why := strings.Join(gains, ", and ")
	if len(losses) > 0 {
		why += ", though " + strings.Join(losses, " and ")
	}
	return fmt.Sprintf("It beats %q by %.2f points: %s.", worse, total, why)
}

// Why returns the reasons for one of the explained choices. For the best move for points they end with what
// decides between it and each of the next best.
func (a Advice) Why(choice int) []string {
	reasons := Reasons(a.Position, a.Choices[choice].Move, a.Explanations[choice])
	if choice > 0 || !forPoints(a.Solution.Goal()) {
		return reasons
	}
	for i := 1; i < len(a.Explanations); i++ {
		if contrast := Contrast(a.Position, a.Choices[i].Move, a.Explanations[0], a.Explanations[i]); contrast != "" {
			reasons = append(reasons, contrast)
		}
	}
	return reasons
}
