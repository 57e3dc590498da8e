package record

// This file turns the headers of a record into its setup.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
)

var (
	// firstHeaders are those of format 1. No player can have one of their names.
	firstHeaders = []string{"format", "rules", "seed", "dice", "card", "player"}
	// laterHeaders were added in format 2. Older records may have players with these names, so a line such as "Date: ..."
	// can be either a header or a turn.
	laterHeaders = []string{"date", "avatars"}
	allHeaders   = slices.Concat(firstHeaders, laterHeaders)
)

func (r *document) isHeader(l recordLine) bool {
	name := strings.ToLower(l.label)
	if slices.Contains(laterHeaders, name) {
		return seatOf(r.declared, name) < 0 && l.text != "" && !l.resemblesTurn()
	}
	return slices.Contains(firstHeaders, name)
}

func (r *document) addHeader(l recordLine) error {
	l.label = strings.ToLower(l.label)
	switch {
	case l.text == "":
		return l.refuse(fmt.Errorf("the header %s has no value: give one, or remove the line", l.label))
	case l.label == "format" && !slices.Contains([]string{"1", "2", "3", "1.0", "2.0", "3.0"}, l.text):
		return l.refuse(fmt.Errorf("the record has format %s, but this release reads up to format 3: upgrade to open it", typed.Quote(l.text)))
	case l.label == "player":
		r.declared = append(r.declared, parsePlayer(l.text))
	}
	r.headers = append(r.headers, l)
	return nil
}

func parsePlayer(text string) Player {
	name, strategy, _ := strings.Cut(text, "=")
	return Player{cleanName(name), strategy}
}

// setup returns the game that the headers describe. Without player headers, the turns name the players.
func (r *document) setup() (Setup, error) {
	lines := slices.Concat(r.headers, r.impliedPlayers())
	// Cards and avatars depend on the rules and the players, so apply them last, wherever they are in the file.
	stage := map[string]int{"card": 1, "avatars": 1}
	slices.SortStableFunc(lines, func(a, b recordLine) int { return stage[a.label] - stage[b.label] })

	var s Setup
	var lastCard recordLine
	seen := map[string]bool{}
	for _, l := range lines {
		what := l.label
		if l.label == "card" {
			lastCard = l
			if seat, _ := s.cardOwner(l); seat >= 0 && len(s.Players) > 1 {
				what = "the card of " + s.Players[seat].Name
			}
		}
		if seen[what] && what != "player" {
			return s, l.refuse(fmt.Errorf("%s is given twice", what))
		}
		seen[what] = true
		if seen["seed"] && seen["dice"] {
			return s, l.refuse(errors.New("a game has a seed or real dice, not both"))
		}
		if err := s.apply(l); err != nil {
			return s, l.refuse(err)
		}
		// Check after each header, so that an error names the right line. The players' cards must wait until all are read.
		soFar := s
		soFar.Cards = nil
		if _, err := soFar.tidy(); err != nil {
			return s, l.refuse(err)
		}
	}
	s, err := s.tidy()
	if err != nil {
		return s, lastCard.refuse(err)
	}
	return s, nil
}

// impliedPlayers returns a player header for each name in the first round, if the record has none.
func (r *document) impliedPlayers() (lines []recordLine) {
	for _, l := range slices.DeleteFunc(slices.Clone(r.turns), recordLine.isBlank) {
		isNamed := slices.ContainsFunc(lines, func(header recordLine) bool { return strings.EqualFold(header.text, l.label) })
		if len(r.declared) > 0 || l.label == "" || l.text == "" || isNamed {
			break
		}
		lines = append(lines, recordLine{number: l.number, label: "player", text: l.label})
	}
	return lines
}

// cardOwner splits a header such as "card: Red: ones=3" into the player's seat and the card's text. The seat is -1 if the
// header names no player.
func (s *Setup) cardOwner(l recordLine) (seat int, card string) {
	if len(s.Players) < 2 {
		return 0, l.text
	}
	owned := newRecordLine(l.number, l.text)
	return seatOf(s.Players, owned.label), owned.text
}

// apply adds one header to the setup.
func (s *Setup) apply(l recordLine) (err error) {
	switch l.label {
	case "rules":
		var rules engine.Rules
		rules, err = engine.ParseRules(l.text)
		s.Card = engine.NewCard(rules)
	case "seed":
		s.Source = SeededDice
		s.Seed, err = typed.ParseCount(l.text)
	case "dice":
		s.Source = RealDice
		if typed.Fold(l.text) != "real" {
			err = fmt.Errorf(`dice %s: write "dice: real" for real dice, or give a seed instead, as in "seed: 7"`, typed.Quote(l.text))
		}
	case "player":
		s.Players = append(s.Players, parsePlayer(l.text))
	case "card":
		err = s.applyCard(l)
	case "avatars":
		s.Avatars = strings.FieldsFunc(strings.ToLower(l.text), func(r rune) bool { return strings.ContainsRune(typed.Padding+`"`, r) })
	case "date":
		s.Date = l.text
	}
	return err
}

func (s *Setup) applyCard(l recordLine) error {
	seat, text := s.cardOwner(l)
	card, err := engine.ParseCard(s.Card.Rules(), text)
	switch {
	case err != nil:
		return err
	case seat >= 0:
		if s.Cards == nil {
			s.Cards = slices.Repeat([]engine.Card{s.Card}, max(1, len(s.Players)))
		}
		s.Cards[seat] = card
	case card.State().Filled != 0 || text != l.text:
		return fmt.Errorf(`only a game of one player can start from a card without a name: write "card: %s: %s"`, s.Players[0].Name, card)
	}
	return nil
}
