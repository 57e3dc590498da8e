package query

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/solver"
)

// Aim has the keys that say what the values are.
type Aim struct {
	Goal   string   `json:"goal"`
	Target *int     `json:"target,omitempty"`
	Vs     []string `json:"vs,omitempty"`
	Obey   []string `json:"obey,omitempty"`
	Exact  *bool    `json:"exact,omitempty"`
}

// NewAim returns the keys of an aim.
func NewAim(aim coach.Aim) Aim {
	j := Aim{Goal: aim.String(), Obey: aim.RulesOfThumb().List()}
	if target, ok := aim.Target(); ok {
		j.Target = &target
	}
	for _, card := range aim.Opponents() {
		j.Vs = append(j.Vs, card.String())
		j.Exact = new(aim.Exact)
	}
	return j
}

// Advice is the answer of advise.
type Advice struct {
	Rules string `json:"rules"`
	Card  string `json:"card"`
	Dice  string `json:"dice"`
	Roll  int    `json:"roll"`
	Aim
	Moves []Move `json:"moves"`
}

// A Move is one of the choices in an [Advice].
type Move struct {
	Move         string       `json:"move"`
	Value        float64      `json:"value"`
	Loss         float64      `json:"loss"`
	Expected     *float64     `json:"expected,omitempty"`
	Points       *int         `json:"points,omitempty"`
	YahtzeeBonus int          `json:"yahtzee_bonus,omitempty"`
	Explain      *explanation `json:"explain,omitempty"`
}

type explanation struct {
	Boxes        endings `json:"boxes"`
	Points       float64 `json:"points"`
	YahtzeeBonus float64 `json:"yahtzee_bonus,omitempty"`
	UpperBonus   float64 `json:"upper_bonus"`
	Later        float64 `json:"later"`
}

// NewAdvice returns advice in the form for programs.
func NewAdvice(a coach.Advice) *Advice {
	p := a.Position
	j := &Advice{p.Card.Rules().String(), p.Card.String(), p.Dice.String(), p.Roll, NewAim(a.Aim), make([]Move, len(a.Choices))}
	forPoints := a.Aim.ForPoints()
	for i, c := range a.Choices {
		m := &j.Moves[i]
		*m = Move{Move: c.Move.String(), Value: c.Value, Loss: c.Loss}
		if !forPoints {
			m.Expected = &a.Choices[i].Expected
		}
		if b, scores := c.Move.Box(); scores {
			score := p.Score(b)
			m.Points = new(score.Points)
			m.YahtzeeBonus = score.Bonus
		}
	}
	for i, e := range a.Explained {
		j.Moves[i].Explain = &explanation{Boxes: e.Endings, Points: e.Points, YahtzeeBonus: e.YahtzeeBonus, UpperBonus: e.UpperBonus, Later: e.Later}
	}
	return j
}

// endings are an object with a key for each box, in their order.
type endings []solver.Ending

// MarshalJSON implements [json.Marshaler].
func (all endings) MarshalJSON() ([]byte, error) {
	members := make([]string, len(all))
	for i, e := range all {
		figures, err := json.Marshal(struct {
			Chance float64 `json:"chance"`
			Points float64 `json:"points"`
			Made   float64 `json:"made"`
		}{e.Chance, e.Points, e.Made})
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Sprintf("%q:%s", e.Box, figures)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// An Appraisal is the answer of solve.
type Appraisal struct {
	Rules string `json:"rules"`
	Card  string `json:"card"`
	Aim
	Value   float64  `json:"value"`
	Price   *float64 `json:"price,omitempty"`
	Kernel  string   `json:"kernel"`
	Seconds float64  `json:"seconds"`
}

// NewAppraisal returns an appraisal in the form for programs.
func NewAppraisal(a coach.Appraisal) Appraisal {
	return Appraisal{a.Card.Rules().String(), a.Card.String(), NewAim(a.Aim), a.Value, a.Price, solver.Kernel(), a.Seconds}
}
