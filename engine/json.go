package engine

import "encoding/json"

// MarshalText writes the dice as [Dice.String] does.
func (d Dice) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads dice as [ParseDice] does.
func (d *Dice) UnmarshalText(text []byte) error { return parseInto(d, ParseDice, text) }

// MarshalText writes the move as [Move.String] does.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a move as [ParseMove] does.
func (m *Move) UnmarshalText(text []byte) error { return parseInto(m, ParseMove, text) }

// MarshalText writes the rules as [Rules.String] does.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads rules as [ParseRules] does.
func (r *Rules) UnmarshalText(text []byte) error { return parseInto(r, ParseRules, text) }

// parseInto stores the parsed text in *value. On an error it leaves *value unchanged.
func parseInto[T any](value *T, parse func(string) (T, error), text []byte) error {
	parsed, err := parse(string(text))
	if err == nil {
		*value = parsed
	}
	return err
}

type cardJSON struct {
	Rules Rules  `json:"rules"`
	Card  string `json:"card"`
}

// MarshalJSON writes the card with its rules, as in {"rules":"official","card":"ones=3"}.
func (c Card) MarshalJSON() ([]byte, error) { return json.Marshal(cardJSON{c.Rules(), c.String()}) }

// UnmarshalJSON reads what [Card.MarshalJSON] writes. Like [ParseCard], it refuses a card that could not occur in any game.
func (c *Card) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	var j cardJSON
	if err := json.Unmarshal(text, &j); err != nil {
		return err
	}
	return parseInto(c, func(card string) (Card, error) { return ParseCard(j.Rules, card) }, []byte(j.Card))
}
