package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Habit is a kind of mistake.
type Habit struct {
	// Description is English, as in "Holding two pairs where dice alike were better". Its wording may change.
	Description string
	Count       int
	Loss        float64 // in all
	Worst       Decision
}

// Habits sorts mistakes into kinds, the costliest first. Moves that were made to win are no mistakes.
func Habits(decisions []Decision) []Habit {
	var habits []Habit
	places := map[string]int{}
	for _, d := range decisions {
		if d.Loss == 0 || d.WinGain > 0 {
			continue
		}
		description := describe(d)
		if _, known := places[description]; !known {
			places[description] = len(habits)
			habits = append(habits, Habit{Description: description})
		}
		h := &habits[places[description]]
		h.Count++
		h.Loss += d.Loss
		if d.Loss > h.Worst.Loss {
			h.Worst = d
		}
	}
	slices.SortStableFunc(habits, func(a, b Habit) int { return cmp.Compare(b.Loss, a.Loss) })
	return habits
}

func describe(d Decision) string {
	box, scored := d.Move.Box()
	_, shouldScore := d.Best.Box()
	held, _ := d.Move.Held()
	better, _ := d.Best.Held()
	switch {
	case scored && shouldScore:
		return fmt.Sprintf("Filling %s where another box was better", d.Position.Card.Rules().Title(box))
	case scored:
		return "Scoring where another roll was better"
	case shouldScore:
		return "Rolling on where scoring was better"
	case shape(held) == shape(better):
		return fmt.Sprintf("Holding %s, but the wrong ones", shape(held))
	}
	return fmt.Sprintf("Holding %s rather than %s", shape(held), shape(better))
}

// shape says what kind of dice a hold keeps.
func shape(held engine.Dice) string {
	faces := len(slices.Compact(held.Faces()))
	switch {
	case faces == 0:
		return "nothing"
	case faces == 1:
		return "dice of one face"
	case faces == held.Len():
		return "dice of different faces"
	case held.Len() == 4 && faces == 2 && held.Count(held.Faces()[0]) == 2:
		return "two pairs"
	}
	return "dice alike with spare dice"
}
