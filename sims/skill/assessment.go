package skill

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

// Reviewed is a game, and the review of each seat.
type Reviewed struct {
	File    string // that its record was read from, if any
	Game    *record.Game
	Players []review.Player
}

func (r Reviewed) rules() engine.Rules { return r.Game.Setup().Card.Rules() }

// Assessment says how good the players of several games are.
type Assessment struct {
	// Players has an entry for each name and rules, since errors under different rules do not compare.
	Players []PlayerSkill
	// Scales has the scale for some of the rules, and Rarities the rarity of whole games under those.
	Scales   map[engine.Rules][]Level
	Rarities map[Seat]Rarity
	// Unsolved says why some rules have no scale or rarities, if so.
	Unsolved error
}

// PlayerSkill is the skill that somebody has shown under some rules.
type PlayerSkill struct {
	Name  string
	Rules engine.Rules
	Skill
	// ByDate is whether the games were put in the order of their dates, and not taken as given.
	ByDate bool
}

// Seat is one player's place in one game.
type Seat struct {
	Game   *record.Game
	Number int
}

// Assess works out the skills, and then the scale and the rarities for the rules that were played most.
// It fails only if the context ends: a review stands without what cannot be solved.
func Assess(ctx context.Context, games []Reviewed, o solver.Options) (Assessment, error) {
	a := Assessment{Players: skills(games), Scales: map[engine.Rules][]Level{}, Rarities: map[Seat]Rarity{}}
	all := rulesByUse(games)
	if len(all) > mostRules {
		all = all[:mostRules]
		a.Unsolved = errManyRules
	}
	share := 1 / float64(len(all))
	for i, rules := range all {
		err := a.solve(ctx, rules, games, o.Part(float64(i)*share, float64(i+1)*share))
		a.Unsolved = cmp.Or(a.Unsolved, err)
	}
	return a, ctx.Err()
}

// mostRules bounds the wait, which is some seconds for each.
const mostRules = 3

var errManyRules = fmt.Errorf("they are solved only for the %d rules that were played most", mostRules)

// rulesByUse lists the rules of whole games, the commonest first.
func rulesByUse(games []Reviewed) (all []engine.Rules) {
	uses := map[engine.Rules]int{}
	for _, g := range games {
		for seat := range g.Players {
			if !IsWhole(g.Game, seat) {
				continue
			}
			if uses[g.rules()] == 0 {
				all = append(all, g.rules())
			}
			uses[g.rules()]++
		}
	}
	slices.SortStableFunc(all, func(a, b engine.Rules) int { return uses[b] - uses[a] })
	return all
}

func (a *Assessment) solve(ctx context.Context, rules engine.Rules, games []Reviewed, o solver.Options) error {
	const scaleShare = 0.2 // of the time
	if slices.ContainsFunc(a.Players, func(p PlayerSkill) bool { return p.Rules == rules }) {
		scale, err := NewScale(ctx, rules, o.Part(0, scaleShare))
		if err != nil {
			return err
		}
		a.Scales[rules] = scale
	}
	optimal, err := OptimalScores(ctx, rules, o.Part(scaleShare, 1))
	if err != nil {
		return err
	}
	for _, g := range games {
		for seat, p := range g.Players {
			if g.rules() == rules && IsWhole(g.Game, seat) {
				a.Rarities[Seat{g.Game, seat}] = RarityOf(int(math.Round(p.Final)), optimal)
			}
		}
	}
	return nil
}

// skills leaves out those with fewer than two games that show their skill. Names match in any letter case.
func skills(games []Reviewed) (all []PlayerSkill) {
	type key struct {
		name  string
		rules engine.Rules
	}
	games, byDate := inOrder(games)
	errors := map[key][]float64{}
	for _, g := range games {
		for seat, p := range g.Players {
			if !ShowsSkill(g.Game, seat, p) {
				continue
			}
			k := key{strings.ToLower(p.Name), g.rules()}
			if errors[k] == nil {
				all = append(all, PlayerSkill{Name: p.Name, Rules: k.rules, ByDate: byDate})
			}
			errors[k] = append(errors[k], p.Errors)
		}
	}
	for i, p := range all {
		all[i].Skill = New(errors[key{strings.ToLower(p.Name), p.Rules}])
	}
	return slices.DeleteFunc(all, func(p PlayerSkill) bool { return p.Errors == nil })
}

// inOrder sorts games by their dates, if all have one.
func inOrder(games []Reviewed) (sorted []Reviewed, byDate bool) {
	date := func(g Reviewed) string { return g.Game.Setup().Date }
	if slices.ContainsFunc(games, func(g Reviewed) bool { return date(g) == "" }) {
		return games, false
	}
	sorted = slices.Clone(games)
	slices.SortStableFunc(sorted, func(a, b Reviewed) int { return cmp.Compare(date(a), date(b)) })
	return sorted, true
}
