package merge

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
)

// An entry is what a part says of one strategy.
type entry struct {
	label     string
	counts    []uint64
	costliest []sims.Mistake
	// figures has its other numbers by their paths, such as "loss" or "boxes.ones.mean".
	figures map[string]float64
}

func (p *Part) readEntry(strategy object) error {
	e := entry{figures: map[string]float64{}}
	if err := strategy.read(key{"strategy", &e.label}, key{"counts", &e.counts}); err != nil {
		return err
	}
	if err := checkCounts(e.counts, p.run.Games); err != nil {
		return fmt.Errorf("the counts of %q %w", e.label, err)
	}
	var atLeast, atMost map[int]float64
	if err := strategy.readAny(key{"at_least", &atLeast}, key{"at_most", &atMost}); err != nil {
		return err
	}
	p.run.Targets = slices.AppendSeq(p.run.Targets, maps.Keys(atLeast))
	p.run.AtMost = slices.AppendSeq(p.run.AtMost, maps.Keys(atMost))
	if p.command == compare {
		var err error
		e.costliest, err = readMistakes(strategy, p.run.Card.Rules())
		if err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(strategy)) {
		if name == "counts" || name == "costliest" {
			continue
		}
		var value any
		if err := strategy.readAny(key{name, &value}); err != nil {
			return err
		}
		e.addFigures(name, value)
	}
	p.entries = append(p.entries, e)
	return nil
}

func checkCounts(counts []uint64, games uint64) error {
	if len(counts) > engine.MaxTotal+1 {
		return errors.New("go past the highest score")
	}
	var counted uint64
	for _, n := range counts {
		counted += min(n, games+1) // which cannot overflow
	}
	if counted != games {
		return fmt.Errorf("do not add up to the run's %s", report.Plural(games, "game"))
	}
	return nil
}

func readMistakes(strategy object, rules engine.Rules) ([]sims.Mistake, error) {
	var listed []object
	if err := strategy.read(key{"costliest", &listed}); err != nil {
		return nil, err
	}
	mistakes := make([]sims.Mistake, len(listed))
	for i, o := range listed {
		if err := readMistake(o, rules, &mistakes[i]); err != nil {
			return nil, fmt.Errorf("costliest move %d: %w", i+1, err)
		}
	}
	return mistakes, nil
}

func readMistake(o object, rules engine.Rules, m *sims.Mistake) error {
	var card string
	err := o.read(
		key{"game", &m.Game}, key{"card", &card}, key{"dice", &m.Position.Dice}, key{"roll", &m.Position.Roll},
		key{"move", &m.Move}, key{"best", &m.Best}, key{"loss", &m.Loss})
	if err != nil {
		return err
	}
	m.Position.Card, err = engine.ParseCard(rules, card)
	if err != nil {
		return err
	}
	return m.Position.Check()
}

// addFigures leaves out a number that no run gives, which could overflow a sum.
func (e *entry) addFigures(path string, value any) {
	switch value := value.(type) {
	case float64:
		if math.Abs(value) <= sims.MaxGames {
			e.figures[path] = value
		}
	case []any:
		for i, item := range value {
			e.addFigures(path+"."+strconv.Itoa(i), item)
		}
	case map[string]any:
		for name, item := range value {
			e.addFigures(path+"."+name, item)
		}
	}
}
