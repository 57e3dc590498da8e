// Package shape names the kinds of hold, for the guide's opening list and for a player's habits.
package shape

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Shape is a kind of hold.
type Shape struct {
	// Name is specific, as in "a pair". Family covers several similar shapes, as in "dice of one face". The web page
	// stores a player's habits under the text of their Family, so that text must not change.
	Name, Family string
}

// Of returns the shape of some held dice.
func Of(held engine.Dice) Shape {
	const oneFace, different = "dice of one face", "dice of different faces"
	faces := slices.Compact(held.Faces())
	count := engine.Cup(held.Len()).String()
	switch {
	case held.Len() == 0:
		return Shape{"nothing", "nothing"}
	case held.Len() == 1:
		return Shape{"one die", oneFace}
	case len(faces) == 1 && held.Len() == 2:
		return Shape{"a pair", oneFace}
	case len(faces) == 1:
		return Shape{count + " alike", oneFace}
	case len(faces) == held.Len() && held.Len() > 2 && faces[len(faces)-1]-faces[0] == held.Len()-1:
		return Shape{"a run of " + count, different}
	case len(faces) == held.Len():
		return Shape{"different faces", different}
	case held.Len() == 4 && len(faces) == 2 && held.Count(faces[0]) == 2:
		return Shape{"two pairs", "two pairs"}
	}
	return Shape{"these dice", "dice alike with spare dice"}
}
