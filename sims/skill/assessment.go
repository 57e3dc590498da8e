package skill

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

// Reviewed is a game, and the review of each seat.
type Reviewed struct {
	File    string // the file that the record was read from, if any
	Game    *record.Game
	Players []review.Player
}

// Rules returns the rules of the game.
func (r Reviewed) Rules() engine.Rules { return r.Game.Setup().Card.Rules() }

// Assessment says how good the players of some games are.
type Assessment struct {
	Careers []Career
	// ByDate is whether the games were put in the order of their dates, and not taken as given.
	ByDate bool
	// Scales has reference strategies to compare the players with, for the rules that were played most: see [NewScale].
	// Rarities says how unusual each final score under those rules is.
	Scales   map[engine.Rules][]Level
	Rarities map[Seat]Rarity
	// Unsolved, if not nil, says why some rules have no scale or rarities.
	Unsolved error
}

// Career sums up one learner's games.
type Career struct {
	Learner
	Skill Skill
	// Average covers only the finished games, since an unfinished one has had fewer turns in which to collect luck and
	// errors.
	Average              review.Figures
	Finished, Unfinished int
}

// Rarity is the chance that optimal play scores at least, and at most, a given final score.
type Rarity struct{ AtLeast, AtMost float64 }

// mostRules is the most sets of rules that Assess solves, since each takes some seconds.
const mostRules = 3

// Assess works out each player's career, and then the scale and the rarities for the rules that were played most. For a
// single game it skips the scale and the rarities, which are slow. It fails only if the context ends: anything that cannot
// be solved is left out, with the reason in [Assessment.Unsolved].
func Assess(ctx context.Context, cache *solver.Cache, games []Reviewed, o solver.Options) (Assessment, error) {
	grades, byDate := gradesInOrder(games)
	a := Assessment{ByDate: byDate, Scales: map[engine.Rules][]Level{}, Rarities: map[Seat]Rarity{}}
	for _, learner := range Group(nil, grades) {
		a.Careers = append(a.Careers, newCareer(learner, games))
	}
	if len(games) < 2 {
		return a, nil
	}
	all, complete := completeGames(games)
	if len(all) > mostRules {
		all = all[:mostRules]
		a.Unsolved = fmt.Errorf("they are worked out only for the %d sets of rules that were played most", mostRules)
	}
	for i, rules := range all {
		const scaleShare = 0.2 // of the time
		part := o.Part(float64(i)/float64(len(all)), float64(i+1)/float64(len(all)))
		err := a.addScale(ctx, cache, rules, part.Part(0, scaleShare))
		if err == nil {
			err = a.addRarities(ctx, cache, games, complete[rules], part.Part(scaleShare, 1))
		}
		a.Unsolved = cmp.Or(a.Unsolved, err)
	}
	return a, ctx.Err()
}

// gradesInOrder grades every seat, in the order of the games' dates if all have one.
func gradesInOrder(games []Reviewed) (grades []Grade, byDate bool) {
	for game, g := range games {
		for player, p := range g.Players {
			grades = append(grades, NewGrade(g.Game, Seat{game, player}, p))
		}
	}
	date := func(g Grade) string { return games[g.Seat.Game].Game.Setup().Date }
	if slices.ContainsFunc(grades, func(g Grade) bool { return date(g) == "" }) {
		return grades, false
	}
	slices.SortStableFunc(grades, func(a, b Grade) int { return cmp.Compare(date(a), date(b)) })
	return grades, true
}

func newCareer(l Learner, games []Reviewed) Career {
	var finished []review.Figures
	for _, seat := range l.Seats {
		if g := games[seat.Game]; g.Game.Over() {
			finished = append(finished, g.Players[seat.Player].Figures)
		}
	}
	return Career{l, New(l.Errors), review.Average(finished), len(finished), len(l.Seats) - len(finished)}
}

// completeGames returns the seats that were played from an empty card to the end, and their rules, the commonest first.
func completeGames(games []Reviewed) (all []engine.Rules, seats map[engine.Rules][]Seat) {
	seats = map[engine.Rules][]Seat{}
	for game, g := range games {
		for player := range g.Players {
			if !isComplete(g.Game, player) {
				continue
			}
			if seats[g.Rules()] == nil {
				all = append(all, g.Rules())
			}
			seats[g.Rules()] = append(seats[g.Rules()], Seat{game, player})
		}
	}
	slices.SortStableFunc(all, func(a, b engine.Rules) int { return len(seats[b]) - len(seats[a]) })
	return all, seats
}

// addScale adds the scale for some rules, but only if a player has a mean error to compare with it.
func (a *Assessment) addScale(ctx context.Context, cache *solver.Cache, rules engine.Rules, o solver.Options) (err error) {
	if slices.ContainsFunc(a.Careers, func(c Career) bool { return c.Rules == rules && c.Skill.Errors != nil }) {
		a.Scales[rules], err = NewScale(ctx, cache, rules, o)
	}
	return err
}

func (a *Assessment) addRarities(ctx context.Context, cache *solver.Cache, games []Reviewed, seats []Seat, o solver.Options) error {
	card := engine.NewCard(games[seats[0].Game].Rules())
	policy, err := cache.Optimal(ctx, card)
	if err != nil {
		return err
	}
	optimal, err := solver.Distribute(ctx, card, policy, o)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		a.Rarities[seat] = RarityOf(int(math.Round(games[seat.Game].Players[seat.Player].Final)), optimal)
	}
	return nil
}

// RarityOf returns how unusual a final score would be under optimal play.
func RarityOf(final int, optimal *solver.Distribution) Rarity {
	return Rarity{optimal.AtLeast(final), optimal.AtMost(final)}
}
