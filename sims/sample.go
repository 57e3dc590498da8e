package sims

import "math"

// A sample accumulates the mean of some numbers, and its standard error. Add them in the order of their games, so that
// the result is reproducible. Products are wrapped in float64(...), so that no processor fuses them into a sum.
type sample struct {
	count uint64
	sum   exactSum
	// squares is the sum of the squared distances from the mean. Getting it by subtracting two large sums would give an
	// error of 1e-6 even for numbers that never vary.
	squares float64
}

// countedSample returns the sample in which the number i occurs counts[i] times.
func countedSample(counts []uint64) (s sample) {
	var sum uint64
	for i, n := range counts {
		s.count += n
		sum += uint64(i) * n
	}
	s.sum = exactSum{int64(sum >> (64 - sumBits)), sum << sumBits}
	mean := s.mean()
	for i, n := range counts {
		distance := float64(i) - mean
		s.squares += float64(float64(n) * distance * distance)
	}
	return s
}

func (s *sample) add(x float64) {
	n := float64(s.count)
	distance := x - s.mean()
	s.squares += distance * distance * n / (n + 1)
	s.count++
	s.sum.add(x)
}

// addPart adds a group of numbers, given only their count, mean and standard error. The new sum of squares is the sum
// within each of the two groups, plus a term for the distance between their means.
func (s *sample) addPart(count uint64, mean, stdErr float64) {
	if count == 0 {
		return
	}
	before, n := float64(s.count), float64(count)
	distance := mean - s.mean()
	within := float64(stdErr * stdErr * n * (n - 1))
	between := distance * distance * before * n / (before + n)
	s.squares += within + between
	s.count += count
	s.sum.merge(sumFrom(mean, n))
}

func (s *sample) mean() float64 { return s.sum.value() / float64(max(s.count, 1)) }

// sd is 0 for fewer than two numbers, and so is stdErr.
func (s *sample) sd() float64 {
	if s.count < 2 {
		return 0
	}
	return math.Sqrt(s.squares / float64(s.count-1))
}

func (s *sample) stdErr() float64 { return s.sd() / math.Sqrt(float64(max(s.count, 1))) }

// pairedSamples gathers one figure, such as the loss, for strategies that play the same games.
type pairedSamples struct {
	of []sample // by strategy
	// differences[i][j], for j < i, has the figure of strategy i minus that of strategy j.
	differences [][]sample
}

func newPairedSamples(strategies int) pairedSamples {
	p := pairedSamples{of: make([]sample, strategies)}
	for i := range strategies {
		p.differences = append(p.differences, make([]sample, i))
	}
	return p
}

// add adds one game, given each strategy's figure in it.
func (p *pairedSamples) add(figures []float64) {
	for i, figure := range figures {
		p.of[i].add(figure)
		for earlier := range i {
			p.differences[i][earlier].add(figure - figures[earlier])
		}
	}
}

// addPart adds many games, given each strategy's mean in them, its error, and its paired errors.
func (p *pairedSamples) addPart(games uint64, figures func(strategy int) (mean, stdErr float64, paired []float64)) {
	for i := range p.of {
		mean, stdErr, paired := figures(i)
		p.of[i].addPart(games, mean, stdErr)
		for earlier := range i {
			earlierMean, _, _ := figures(earlier)
			p.differences[i][earlier].addPart(games, mean-earlierMean, paired[earlier])
		}
	}
}

// figures returns a strategy's mean, its standard error, and the standard error of its difference from each strategy.
func (p *pairedSamples) figures(strategy int) (mean, stdErr float64, paired []float64) {
	paired = make([]float64, len(p.of))
	for other := range paired {
		if other != strategy {
			paired[other] = p.differences[max(strategy, other)][min(strategy, other)].stdErr()
		}
	}
	return p.of[strategy].mean(), p.of[strategy].stdErr(), paired
}
