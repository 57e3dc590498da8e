package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/solver/internal/shape"
)

// Habit is a kind of mistake.
type Habit struct {
	// Description is English, as in "Holding two pairs rather than dice of one face". It also identifies the habit.
	Description string
	Count       int
	Loss        float64 // in points, over all Count mistakes
	Worst       Decision
}

// Habits sorts the mistakes that cost points into kinds, the costliest first.
func Habits(decisions []Decision) []Habit {
	var each []Habit
	for _, d := range decisions {
		if d.Cost.Points > 0 {
			each = append(each, Habit{describe(d), 1, d.Cost.Points, d})
		}
	}
	return AddHabits(nil, each)
}

// AddHabits returns the sum of two lists of habits, the costliest first.
func AddHabits(habits, more []Habit) []Habit {
	habits = slices.Clone(habits)
	for _, h := range more {
		i := slices.IndexFunc(habits, func(known Habit) bool { return known.Description == h.Description })
		if i < 0 {
			habits = append(habits, h)
			continue
		}
		habits[i].Count += h.Count
		habits[i].Loss += h.Loss
		if h.Worst.Cost.Points > habits[i].Worst.Cost.Points {
			habits[i].Worst = h.Worst
		}
	}
	slices.SortStableFunc(habits, func(a, b Habit) int { return cmp.Compare(b.Loss, a.Loss) })
	return habits
}

func describe(d Decision) string {
	box, scored := d.Move.Box()
	_, shouldScore := d.Better.Box()
	held, _ := d.Move.Held()
	better, _ := d.Better.Held()
	kind, betterKind := shape.Of(held).Family, shape.Of(better).Family
	switch {
	case scored && shouldScore:
		return fmt.Sprintf("Filling %s where another box was better", d.Position.Card.Rules().Title(box))
	case scored:
		return "Scoring where another roll was better"
	case shouldScore && d.Position.Roll >= d.Position.Card.Rules().Rolls():
		return "Spending a spare roll where scoring was better"
	case shouldScore:
		return "Rolling on where scoring was better"
	case kind == betterKind:
		return fmt.Sprintf("Holding %s, but the wrong ones", kind)
	}
	return fmt.Sprintf("Holding %s rather than %s", kind, betterKind)
}
