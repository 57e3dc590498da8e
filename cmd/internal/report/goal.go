package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// goalJSON is the keys that say what the values are.
type goalJSON struct {
	Goal   string   `json:"goal"`
	Target *int     `json:"target,omitempty"`
	Vs     []string `json:"vs,omitempty"`
	Obey   []string `json:"obey,omitempty"`
	Exact  *bool    `json:"exact,omitempty"`
}

func newGoalJSON(s *solver.Solution) goalJSON {
	j := goalJSON{Goal: s.Goal().String(), Obey: s.Goal().RulesOfThumb().List()}
	if target, ok := s.Goal().Target(); ok {
		j.Target = &target
	}
	for _, card := range s.Goal().Opponents() {
		j.Vs = append(j.Vs, card.String())
		j.Exact = new(s.Exact())
	}
	return j
}

func forPoints(g solver.Goal) bool { return g == solver.Obey(g.RulesOfThumb()) }

// aim names what a chance is the chance of.
func aim(g solver.Goal) string {
	if target, ok := g.Target(); ok {
		return fmt.Sprintf("ending on %d or more", target)
	}
	return "winning"
}

// worth says in a sentence what a value means.
func worth(card engine.Card, g solver.Goal, value float64) string {
	target, forTarget := g.Target()
	certain := words.Percent(value) == "100%"
	switch {
	case forPoints(g) && card.HasTotal():
		return fmt.Sprintf("Expect a final score of %.2f.", value)
	case forPoints(g):
		return fmt.Sprintf("Expect %.2f more points.", value)
	case forTarget && card.State().Total >= target:
		return fmt.Sprintf("You have already reached %d, so play for points.", target)
	case forTarget && certain:
		return fmt.Sprintf("Reaching %d is already certain with the best play.", target)
	case forTarget && value == 0:
		return fmt.Sprintf("%d is already out of reach, so play for points.", target)
	case certain:
		return "The game is already won with the best play."
	case value == 0:
		return "The game is already lost, so play for points."
	}
	return fmt.Sprintf("The chance of %s is %s.", aim(g), words.Percent(value))
}

// Assumption says what a chance of winning, or a value under rules of thumb, takes for granted.
func Assumption(s *solver.Solution) string {
	opponents := s.Goal().Opponents()
	obey := s.Goal().RulesOfThumb()
	switch {
	case obey.Len() > 0:
		return fmt.Sprintf("This is the best play that obeys %q, now and in every later turn.", obey)
	case len(opponents) == 0:
		return ""
	case !s.Exact():
		return "This is the best reply to opponents who play for their expected score. A tie shares the win."
	case opponents[0].State().Done():
		return "This is exact, since nobody else has a turn left. A tie shares the win."
	}
	return "This is exact, with both players playing to win. A tie counts half."
}

// Solved is the answer of the solve command.
type Solved struct {
	Card     engine.Card
	Solution *solver.Solution
	Seconds  float64
	// Price is the points that rules of thumb cost, if there are any.
	Price *float64
}

// JSON returns the answer for programs.
func (s Solved) JSON() any {
	return struct {
		Rules string `json:"rules"`
		Card  string `json:"card"`
		goalJSON
		Value   float64  `json:"value"`
		Price   *float64 `json:"price,omitempty"`
		Kernel  string   `json:"kernel"`
		Seconds float64  `json:"seconds"`
	}{s.Card.Rules().String(), s.Card.String(), newGoalJSON(s.Solution), s.Solution.Value(), s.Price, solver.Kernel(), s.Seconds}
}

// Text writes the answer for people.
func (s Solved) Text(p *Page) {
	goal := s.Solution.Goal()
	value := s.Solution.Value()
	p.Lead("%s%s", s.cost(), worth(s.Card, goal, value))
	rows := [][]string{{"Rules", s.Card.Rules().String()}, {"Card", s.Card.String()}}
	if s.Card.State().Filled != 0 && s.Card.HasTotal() {
		rows = append(rows, []string{"Total so far", totalSoFar(s.Card)})
	}
	for _, card := range goal.Opponents() {
		rows = append(rows, []string{"Opponent", card.String()})
	}
	if expected, err := s.Solution.Expected(s.Card); err == nil && !forPoints(goal) {
		rows = append(rows, []string{"Best chance", fmt.Sprintf("%.10f", value)}, []string{"Playing for points", words.Points(expected) + " expected"})
	} else {
		rows = append(rows, []string{scoreName(s.Card), fmt.Sprintf("%.10f, with the best play", value)})
	}
	if s.Price != nil {
		rows = append(rows, []string{"Price", fmt.Sprintf("%.10f, against %.2f with a free choice", *s.Price, value+*s.Price)})
	}
	rows = append(rows, []string{"Solved in", fmt.Sprintf("%.3f s, on the %s kernel", s.Seconds, solver.Kernel())})
	p.Gap()
	for _, row := range rows {
		p.Line("  %s  %s", p.styled(faint, fmt.Sprintf("%-18s", row[0])), row[1])
	}
	if text := Assumption(s.Solution); text != "" {
		p.Gap()
		p.Line("%s", text)
	}
}

// cost gives any price in a sentence, to stand before another.
func (s Solved) cost() string {
	switch {
	case s.Price == nil:
		return ""
	case *s.Price == 0:
		return "Obeying costs nothing. "
	case s.Card.State().Filled == 0:
		return fmt.Sprintf("Obeying costs %s points a game. ", words.Small(*s.Price))
	}
	return fmt.Sprintf("Obeying costs %s points in the rest of this game. ", words.Small(*s.Price))
}

func totalSoFar(card engine.Card) string {
	if bonus := card.State().UpperBonus(); bonus > 0 {
		return fmt.Sprintf("%d, including the upper bonus of %d", card.State().Total, bonus)
	}
	return fmt.Sprint(card.State().Total)
}
