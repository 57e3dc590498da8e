package merge

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// A pool is one strategy's figures in all parts. A figure that a part lacks counts as 0, and sets err.
type pool struct {
	parts    []*Part
	strategy int
	err      error
}

// figures returns a figure as each part has it.
func (p *pool) figures(path ...any) []float64 {
	name := pathOf(path...)
	figures := make([]float64, len(p.parts))
	for i, part := range p.parts {
		e := part.entries[p.strategy]
		figure, ok := e.figures[name]
		if !ok && p.err == nil {
			p.err = fmt.Errorf("%s: %q has no usable %q: %s", part.name, e.label, name, wanted)
		}
		figures[i] = figure
	}
	return figures
}

func pathOf(path ...any) string {
	steps := make([]string, len(path))
	for i, step := range path {
		steps[i] = fmt.Sprint(step)
	}
	return strings.Join(steps, ".")
}

// sample returns a figure that is a mean over all of each part's games.
func (p *pool) sample(path ...any) sample {
	s := sample{means: p.figures(path...)}
	for _, part := range p.parts {
		s.sizes = append(s.sizes, float64(part.run.Games))
	}
	return s
}

// estimate returns a mean over all games, and its standard error.
func (p *pool) estimate(name string) (mean, stdErr float64) {
	s := p.sample(name)
	return s.mean(), s.stdErr(p.figures(name + "_stderr"))
}

// A sample is numbers of which only the count and the mean in each part are known.
type sample struct{ sizes, means []float64 }

func (s sample) size() (size float64) {
	for _, n := range s.sizes {
		size += n
	}
	return size
}

func (s sample) mean() float64 {
	sum := 0.0
	for i, n := range s.sizes {
		sum += sumOf(s.means[i], n)
	}
	return sum / cmp.Or(s.size(), 1)
}

// sumOf undoes a division. It finds a sum of points, or of wins and ties, exactly: a mean such as 12.345
// must have the bits that it has in the single run, or it could be printed as 12.34 here and 12.35 there.
func sumOf(mean, n float64) float64 {
	halves := math.Round(2*mean*n) / 2
	if halves/n == mean {
		return halves
	}
	return float64(mean * n)
}

// stdErr returns the standard error of the mean, given that in each part. The squared distances from
// the mean are those within the parts, and those between them.
func (s sample) stdErr(stdErrs []float64) float64 {
	mean := s.mean()
	squares := 0.0
	for i, n := range s.sizes {
		distance := s.means[i] - mean
		within := float64(stdErrs[i] * stdErrs[i] * n * (n - 1))
		between := float64(distance * distance * n)
		squares += within + between
	}
	size := s.size()
	if size < 2 {
		return 0
	}
	return math.Sqrt(squares / (size - 1) / size)
}

// minus returns the differences from another sample of the same games.
func (s sample) minus(other sample) sample {
	differences := sample{sizes: s.sizes}
	for i, mean := range s.means {
		differences.means = append(differences.means, mean-other.means[i])
	}
	return differences
}
