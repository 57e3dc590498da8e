package merge

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
)

// The commands whose answers can be joined.
const (
	simulate = "simulate"
	compare  = "compare"
	match    = "match"
)

// Part is one answer: that for some of a run's games.
type Part struct {
	name    string
	command string
	run     report.Run
	entries []entry
}

func parsePart(text json.RawMessage) (*Part, error) {
	var answer object
	if json.Unmarshal(text, &answer) != nil || !answer.has("games") {
		return nil, errors.New("this is not the answer of a run: " + wanted)
	}
	p := &Part{command: simulate}
	if err := p.readRun(answer); err != nil {
		return nil, err
	}
	strategies := []object{answer}
	if answer.has("strategies") {
		strategies = nil
		if err := answer.read(key{"strategies", &strategies}); err != nil {
			return nil, err
		}
		p.command = compare
	}
	if len(strategies) == 0 {
		return nil, errors.New(`"strategies" is empty`)
	}
	if p.command == compare && strategies[0].has("wins") {
		p.command = match
	}
	if p.command == match && (len(strategies) < 2 || len(strategies) > engine.MaxPlayers) {
		return nil, fmt.Errorf("no match has %s", report.Plural(len(strategies), "player"))
	}
	for _, strategy := range strategies {
		if err := p.readEntry(strategy); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Part) readRun(answer object) (err error) {
	var rules engine.Rules
	var card string
	run := &p.run
	err = answer.read(
		key{"rules", &rules}, key{"card", &card},
		key{"seed", &run.Seed}, key{"first_game", &run.FirstGame}, key{"games", &run.Games})
	if err != nil {
		return err
	}
	if err := answer.readAny(key{"plays", &run.Plays}); err != nil {
		return err
	}
	run.Card, err = engine.ParseCard(rules, card)
	if err != nil {
		return err
	}
	return run.Check()
}
