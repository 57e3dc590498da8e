package cheatsheet

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// MinLines is the fewest lines that a search can be limited to.
const MinLines = 5

// A round of the search plays some games by the current sheet. It then uses their decisions to improve the pars and several
// drafts of the lines.
type round struct {
	games, drafts int
	shakes        int // annealing steps for a draft of 20 lines; scaled by the square of the number of lines
	// isEarly is true while the sheet is still poor. A move's value then assumes optimal play in later turns. Otherwise it
	// assumes that the sheet plays them.
	isEarly bool
	end     float64 // for progress reports: the share of the search that is done after this round
}

// Early rounds use small samples, which are quick to search. Later rounds use large ones, to tell real gains from noise.
var rounds = []round{
	{games: 500, drafts: 1, isEarly: true, end: 0.03},
	{games: 1500, drafts: 2, shakes: 10, isEarly: true, end: 0.15},
	{games: 3000, drafts: 2, shakes: 30, end: 0.45},
	{games: 6000, drafts: 2, shakes: 15, end: 0.8},
	{games: 10000, drafts: 1, end: 1},
}

// Search returns the best sheet that it can find with at most the given number of lines. The result depends only on the
// rules and on that number.
//
// It plays games by a sheet, works out what each alternative move would have gained, and changes the lines and the pars to
// collect as much of that gain as possible. Then it repeats, since the changed sheet runs into different positions.
func Search(ctx context.Context, rules engine.Rules, lines int, o solver.Options) (*Rating, error) {
	if lines < MinLines || lines > MaxLines {
		return nil, fmt.Errorf("the number of lines to search for must be from %d to %d, not %d", MinLines, MaxLines, lines)
	}
	const searched = 0.7 // of the time
	s, err := find(ctx, rules, lines, o.Part(0, searched))
	if err != nil {
		return nil, err
	}
	return rate(ctx, s.sheet(), s.best.Value(), o.Part(searched, 1))
}

// find solves the game and runs all rounds of the search.
func find(ctx context.Context, rules engine.Rules, lines int, o solver.Options) (*search, error) {
	const solved = 0.03 // of the time
	const sampleBytesInATurn = 1200
	card := engine.NewCard(rules)
	sampleBytes := int64(rounds[len(rounds)-1].games*rules.Boxes().Len()) * sampleBytesInATurn
	job, err := o.Job(ctx, solver.OptimalMemory(card, solver.Goal{}), forecastBytes(rules), sampleBytes)
	if err != nil {
		return nil, err
	}
	best, err := solver.Solve(ctx, card, solver.Goal{}, o.Part(0, solved))
	if err != nil {
		return nil, err
	}
	s := search{catalogue: newCatalogue(rules), best: best, lines: lines, pars: firstPars(rules, best), lists: [][]candidate{nil}}
	start := 0.0
	for _, r := range rounds {
		memory.Release(sampleBytes)
		if err := s.run(job.Part(solved, 1).Part(start, r.end), r); err != nil {
			return nil, err
		}
		start = r.end
	}
	return &s, nil
}

// A search is the state that is carried from one round to the next.
type search struct {
	*catalogue
	best   *solver.Solution
	lines  int
	pars   Pars
	lists  [][]candidate // the lines of each draft, the best draft first
	played int           // the number of games so far
}

// firstPars returns the pars that the search starts from. An upper box's par is two dice of its face. A lower box's par is
// what optimal play loses by starting the game with a zero in that box.
func firstPars(rules engine.Rules, best *solver.Solution) Pars {
	pars, start, worth := Pars{Weight: 1}, engine.State{Rules: rules}, best.Points().Worth
	if rules.UpperBonus() > 0 {
		pars.Weight = 3
	}
	for b := range rules.Boxes().All() {
		pars.Par[b] = 2 * b.Face()
		if b.Face() == 0 && !rules.ForcedOrder() {
			pars.Par[b] = int(worth(start) - worth(start.After(start.ScoreAt(rules.Rolls(), engine.Dice{}, b))))
		}
	}
	return pars
}

func (s *search) sheet() *Sheet {
	sheet := &Sheet{Rules: s.rules, Pars: s.pars}
	for _, c := range s.lists[0] {
		sheet.Lines = append(sheet.Lines, Line{s.steps[c.row/2], c.when, c.card})
	}
	if !s.rules.HasSpare() { // Only the differences between pars matter then, so shift them to give Ones a par of 2.
		for b := range s.rules.Boxes().All() {
			sheet.Par[b] += 2 - s.pars.Par[engine.Ones]
		}
	}
	return sheet
}

func (s *search) run(job parallel.Job, r round) error {
	const sampled = 0.3 // of the time
	later := s.best.Points()
	if !r.isEarly {
		later = newForecast(job.Context, s.sheet()).valuation(s.best)
	}
	sample, err := sampler{s.catalogue, newPlayer(s.sheet()), later, sims.NewStream(s.rules, 0)}.run(job.Part(0, sampled), s.played, r.games)
	if err != nil {
		return err
	}
	switch t := newTuner(s.rules, sample.scorings); {
	case s.played == 0: // The first round's sheet has no lines, so its rolls are too untypical to tune on.
	case r.shakes > 0:
		s.pars = t.jump(s.pars)
	default:
		s.pars, _ = t.climb(s.pars)
	}
	s.played += r.games

	drafts := make([]*draft, r.drafts)
	crew := parallel.NewCrew(func() *rand.PCG { return new(rand.PCG) })
	err = crew.Each(job.Part(sampled, 1), r.drafts, func(ctx context.Context, source *rand.PCG, i int) error {
		source.Seed(uint64(s.played), uint64(i))
		d := s.newDraft(sample.holdings, s.lists[i%len(s.lists)])
		d.fill(s.lines)
		drafts[i] = s.anneal(ctx, d.replaceEach(), r, rand.New(source))
		drafts[i].trim(s.lines)
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	slices.SortStableFunc(drafts, func(a, b *draft) int { return cmp.Compare(b.value, a.value) })
	s.lists = nil
	for _, d := range drafts {
		s.lists = append(s.lists, d.lines)
	}
	return nil
}

// replaceEach tries replacing each line in turn with the best other line, and keeps the replacements that gain.
func (d *draft) replaceEach() *draft {
	for _, line := range slices.Clone(d.lines) {
		other := d.clone()
		other.remove(slices.Index(d.lines, line))
		if at, better, gain := other.bestAddition(nil); gain > 0 && other.value+gain > d.value {
			other.insert(at, better)
			d = other
		}
	}
	return d
}

// anneal improves a draft by simulated annealing, which can escape from a list that no single change improves. It shakes the
// draft repeatedly, and accepts a slightly worse result within a slack that shrinks toward zero. It returns the best draft
// that it saw.
func (s *search) anneal(ctx context.Context, d *draft, r round, random *rand.Rand) *draft {
	best, shakes := d, r.shakes*s.lines*s.lines/(20*20)
	for left := shakes; left > 0 && len(d.lines) >= mostShakenOut && ctx.Err() == nil; left-- {
		slack := int64(r.games * unitsInAPoint / 10 * left / shakes) // at first a tenth of a point a game
		if other := d.shaken(s.lines, random); other.value > d.value-slack {
			d = other
		}
		if d.value > best.value {
			best = d
		}
	}
	return best
}

const mostShakenOut = 3

// shaken returns a random variation of the draft. It removes a few neighbouring lines and adds up to two lines with
// different steps. Then it overfills the draft with the best lines of any kind, and trims it back to size.
func (d *draft) shaken(lines int, random *rand.Rand) *draft {
	other := d.clone()
	var gone []candidate
	at := random.IntN(len(d.lines))
	for range 1 + random.IntN(mostShakenOut) {
		at = min(max(at+random.IntN(5)-2, 0), len(other.lines)-1)
		gone = append(gone, other.remove(at))
	}
	other.fill(len(other.lines)+random.IntN(3), gone...)
	other.fill(lines + 1 + random.IntN(2))
	other.trim(lines)
	return other
}
