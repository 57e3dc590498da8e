package report

import (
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

type adviceJSON struct {
	positionJSON
	goalJSON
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
	Boxes      object  `json:"boxes"`
	Points     float64 `json:"points"`
	UpperBonus float64 `json:"upper_bonus"`
	Later      float64 `json:"later"`
}

// JSON returns the answer for programs.
func (a Advice) JSON() any { return a.json() }

func (a Advice) json() *adviceJSON {
	j := &adviceJSON{positionJSON: newPositionJSON(a.Position), goalJSON: newGoalJSON(a.Solution), Moves: make([]moveJSON, len(a.Choices))}
	chances := !forPoints(a.Solution.Goal())
	for i, c := range a.Choices {
		m := &j.Moves[i]
		*m = moveJSON{Move: c.Move.String(), Value: c.Value, Loss: c.Loss}
		if chances {
			m.Expected = &a.Choices[i].Expected
		}
		if b, scores := c.Move.Box(); scores {
			score := a.Position.Card.State().Score(a.Position.Dice, b)
			m.Points = new(score.Points)
			m.YahtzeeBonus = score.Bonus
		}
	}
	for i, e := range a.Explanations {
		explain := &explainJSON{Points: e.Points, UpperBonus: e.UpperBonus, Later: e.Later}
		for _, ending := range e.Endings {
			explain.Boxes = append(explain.Boxes, member{ending.Box.String(), object{{"chance", ending.Chance}, {"points", ending.Points}, {"made", ending.Made}}})
		}
		j.Moves[i].Explain = explain
	}
	return j
}
