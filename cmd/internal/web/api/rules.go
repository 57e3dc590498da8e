package api

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/engine"
)

type rulesView struct {
	Name         string    `json:"name"`
	Game         string    `json:"game"`
	Joker        string    `json:"joker"`
	UpperGoal    int       `json:"upperGoal"`
	UpperBonus   int       `json:"upperBonus"`
	YahtzeeBonus int       `json:"yahtzeeBonus"`
	Rolls        int       `json:"rolls"`
	ForcedOrder  bool      `json:"forcedOrder"`
	Boxes        []boxView `json:"boxes"`
	Dice         int       `json:"dice"`
	// SpareTitle names the spare rolls, if there are any, and MostSpare is the most that a card can have.
	SpareTitle string `json:"spareTitle"`
	MostSpare  int    `json:"mostSpare"`
	// Remark explains the less usual rules.
	Remark string `json:"remark"`
	// JokerMeaning says what a joker is, or nothing if there are none.
	JokerMeaning string `json:"jokerMeaning"`
	// Order names the boxes from the top of the printed card down.
	Order []string `json:"order"`
}

type boxView struct {
	Name     string `json:"name"`
	Title    string `json:"title"`
	Pays     string `json:"pays"`
	Face     int    `json:"face"` // 0 for a lower box
	Possible []int  `json:"possible"`
}

func newRulesView(r engine.Rules) rulesView {
	view := rulesView{
		Name:         r.String(),
		Game:         r.Game(),
		Joker:        r.Joker().String(),
		JokerMeaning: strings.Join(coach.JokerRule(r), " "),
		UpperGoal:    r.UpperGoal(),
		UpperBonus:   r.UpperBonus(),
		YahtzeeBonus: r.YahtzeeBonus(),
		Rolls:        r.Rolls(),
		ForcedOrder:  r.ForcedOrder(),
		Dice:         r.Cup().Len(),
		Remark:       strings.Join(strings.Fields(coach.SpareRule(r)+" "+coach.FirstRollRule(r)+" "+r.Remark()), " "),
	}
	_, view.MostSpare = engine.State{Rules: r}.SpareIn(r.Boxes().Len() - 1)
	if r.BonusRolls() > 0 {
		view.SpareTitle = "Bonus rolls"
	} else if r.HasSpare() {
		view.SpareTitle = "Saved rolls"
	}
	for b := range r.Boxes().All() {
		view.Boxes = append(view.Boxes, boxView{b.String(), r.Title(b), r.Pays(b), b.Face(), r.Possible(b)})
	}
	for _, b := range r.Order() {
		view.Order = append(view.Order, b.String())
	}
	return view
}

// A rulesRequest chooses rules: the usual ones unless it names others, with any switches set anew.
type rulesRequest struct {
	Rules string
	Set   map[string]string
}

// A choiceView is what a new game can be set up with.
type choiceView struct {
	Usual      rulesView   `json:"usual"`
	Games      []rulesView `json:"games"`
	MaxPlayers int         `json:"maxPlayers"`
	// Switches have their values under the Chosen rules.
	Chosen    rulesView      `json:"chosen"`
	Switches  []switchView   `json:"switches"`
	Opponents []opponentView `json:"opponents"`
	// Jokers says what each value of the joker switch would mean under the Chosen rules.
	Jokers map[string]string `json:"jokers"`
}

type switchView struct {
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Meaning string   `json:"meaning"`
	Choices []string `json:"choices"`
	Min     int      `json:"min"`
	Max     int      `json:"max"`
	Value   string   `json:"value"`
}

func (a *API) rules(_ context.Context, r rulesRequest) (*choiceView, error) {
	chosen, err := engine.ParseRules(cmp.Or(r.Rules, a.usual.String()))
	if err != nil {
		return nil, err
	}
	chosen, err = withSwitches(chosen, r.Set)
	if err != nil {
		return nil, err
	}
	view := &choiceView{Usual: newRulesView(a.usual), MaxPlayers: engine.MaxPlayers, Chosen: newRulesView(chosen), Opponents: a.opponents()}
	for _, game := range engine.Games() {
		view.Games = append(view.Games, newRulesView(game))
	}
	for _, s := range engine.Switches() {
		if s.Name == "upper-goal" { // which goes with the number of dice
			s.Max = s.Max * chosen.Cup().Len() / engine.MaxDice
		}
		view.Switches = append(view.Switches, switchView{s.Name, s.Title, s.Meaning, append([]string{}, s.Choices...), s.Min, s.Max, s.In(chosen)})
	}
	view.Jokers = jokerMeanings(chosen)
	return view, nil
}

func jokerMeanings(r engine.Rules) map[string]string {
	meanings := map[string]string{}
	for _, joker := range []engine.Joker{engine.JokerForced, engine.JokerFree, engine.JokerNone, engine.JokerBest} {
		// Some rules cannot have jokers at all.
		if with, err := withSwitches(r, map[string]string{"joker": joker.String()}); err == nil {
			meanings[joker.String()] = cmp.Or(strings.Join(coach.JokerRule(with), " "), coach.NoJokers(with))
		}
	}
	return meanings
}

func withSwitches(r engine.Rules, set map[string]string) (engine.Rules, error) {
	parts := slices.DeleteFunc(strings.Split(r.String(), ","), func(part string) bool {
		name, _, _ := strings.Cut(part, "=")
		_, replaced := set[name]
		return replaced
	})
	for _, name := range slices.Sorted(maps.Keys(set)) {
		parts = append(parts, name+"="+set[name])
	}
	return engine.ParseRules(strings.Join(parts, ","))
}
