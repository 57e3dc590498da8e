package report

import (
	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/engine"
)

type positionJSON struct {
	Rules string `json:"rules"`
	Card  string `json:"card"`
	Dice  string `json:"dice"`
	Roll  int    `json:"roll"`
}

func newPositionJSON(p engine.Position) positionJSON {
	return positionJSON{p.Card.Rules().String(), p.Card.String(), p.Dice.String(), p.Roll}
}

// aimJSON is the keys that say what the values are.
type aimJSON struct {
	Goal   string   `json:"goal"`
	Target *int     `json:"target,omitempty"`
	Vs     []string `json:"vs,omitempty"`
	Obey   []string `json:"obey,omitempty"`
	Exact  *bool    `json:"exact,omitempty"`
}

func newAimJSON(aim coach.Aim) aimJSON {
	j := aimJSON{Goal: aim.String(), Obey: aim.RulesOfThumb().List()}
	if target, ok := aim.Target(); ok {
		j.Target = &target
	}
	for _, card := range aim.Opponents() {
		j.Vs = append(j.Vs, card.String())
		j.Exact = new(aim.Exact)
	}
	return j
}

type adviceJSON struct {
	positionJSON
	aimJSON
	Moves []moveJSON `json:"moves"`
}

type moveJSON struct {
	Move         string       `json:"move"`
	Value        float64      `json:"value"`
	Loss         float64      `json:"loss"`
	Expected     *float64     `json:"expected,omitempty"`
	Points       *int         `json:"points,omitempty"`
	YahtzeeBonus int          `json:"yahtzee_bonus,omitempty"`
	Explain      *explainJSON `json:"explain,omitempty"`
}

type explainJSON struct {
	Boxes        object  `json:"boxes"`
	Points       float64 `json:"points"`
	YahtzeeBonus float64 `json:"yahtzee_bonus,omitempty"`
	UpperBonus   float64 `json:"upper_bonus"`
	Later        float64 `json:"later"`
}

// JSON returns the answer for programs.
func (a Advice) JSON() any { return a.json() }

func (a Advice) json() *adviceJSON {
	j := &adviceJSON{positionJSON: newPositionJSON(a.Position), aimJSON: newAimJSON(a.Aim), Moves: make([]moveJSON, len(a.Choices))}
	forPoints := a.Aim.ForPoints()
	for i, c := range a.Choices {
		m := &j.Moves[i]
		*m = moveJSON{Move: c.Move.String(), Value: c.Value, Loss: c.Loss}
		if !forPoints {
			m.Expected = &a.Choices[i].Expected
		}
		if b, scores := c.Move.Box(); scores {
			score := a.Position.Card.State().Score(a.Position.Dice, b)
			m.Points = new(score.Points)
			m.YahtzeeBonus = score.Bonus
		}
	}
	for i, e := range a.Explained {
		explain := &explainJSON{Points: e.Points, YahtzeeBonus: e.YahtzeeBonus, UpperBonus: e.UpperBonus, Later: e.Later}
		for _, ending := range e.Endings {
			explain.Boxes = append(explain.Boxes, member{ending.Box.String(), object{{"chance", ending.Chance}, {"points", ending.Points}, {"made", ending.Made}}})
		}
		j.Moves[i].Explain = explain
	}
	return j
}
