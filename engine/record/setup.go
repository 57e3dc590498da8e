package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
)

const longestName = 40

// Player is a seat at the table.
type Player struct {
	// Name may be empty only for someone who plays alone.
	Name string
	// Strategy names the computer strategy that plays this seat. It is empty for a person.
	Strategy string
}

// Setup is everything that is decided before the first roll.
type Setup struct {
	// Card is the starting card, and also gives the rules. With several players it must be empty.
	Card engine.Card
	// Players take turns in this order. None at all means one person without a name.
	Players []Player
	// Source says where the dice come from. Seed is used only with [SeededDice].
	Source DiceSource
	Seed   uint64

	// Cards, if set, are each player's starting card, for a game that was already under way. Card must then be empty.
	Cards []engine.Card
	// Avatars, if set, name each player's picture in one word.
	Avatars []string
	// Date, if set, is the day of the game, as in "2024-02-29".
	Date string
}

// DiceSource tells a program that resumes a game where its dice come from.
type DiceSource uint8

// The sources of dice.
const (
	UnstatedDice DiceSource = iota
	SeededDice
	RealDice
)

// clone returns a deep copy of the setup. If there are no players, the copy has one without a name.
func (s Setup) clone() Setup {
	s.Players = slices.Clone(s.Players)
	s.Cards = slices.Clone(s.Cards)
	s.Avatars = slices.Clone(s.Avatars)
	if len(s.Players) == 0 {
		s.Players = []Player{{}}
	}
	return s
}

// tidy returns the setup in its standard form, which is what writing and reading a record would give. It returns an error if
// a record cannot hold the setup.
func (s Setup) tidy() (Setup, error) {
	s = s.clone()
	for i, p := range s.Players {
		s.Players[i] = Player{cleanName(p.Name), strings.ToLower(strings.TrimSpace(p.Strategy))}
	}
	if err := cmp.Or(s.checkPlayers(), s.checkCard(), s.checkCards(), s.checkAvatars(), s.checkDate()); err != nil {
		return Setup{}, err
	}
	switch {
	case len(s.Cards) == 0 || s.Cards[0].State().Filled == 0:
		s.Cards = nil
	case len(s.Cards) == 1 && !s.Cards[0].State().Done():
		s.Card = s.Cards[0]
		s.Cards = nil
	}
	return s, nil
}

func (s Setup) checkPlayers() error {
	if len(s.Players) > engine.MaxPlayers {
		return fmt.Errorf("%d players are too many: the limit is %d", len(s.Players), engine.MaxPlayers)
	}
	for seat, p := range s.Players {
		if err := p.check(len(s.Players) == 1); err != nil {
			return err
		}
		if seatOf(s.Players, p.Name) < seat {
			return fmt.Errorf("two players are called %s", typed.Quote(p.Name))
		}
	}
	return nil
}

var errShortCard = errors.New("a game needs the points of each box: give the card in full, as in ones=3,chance=22")

func (s Setup) checkCard() error {
	switch {
	case s.Card.Short():
		return errShortCard
	case s.Card.State().Filled != 0 && (len(s.Players) > 1 || len(s.Cards) > 0):
		return errors.New("only a game of one player can start from a single card: with several players, give a card for each")
	}
	return s.Card.CheckPlayable()
}

func (s Setup) checkCards() error {
	if len(s.Cards) > 0 && len(s.Cards) != len(s.Players) {
		return fmt.Errorf("%d cards do not go with %d players", len(s.Cards), len(s.Players))
	}
	for seat, card := range s.Cards {
		if card.Short() {
			return errShortCard
		}
		if card.Rules() != s.Card.Rules() {
			return fmt.Errorf("a card is for the rules %s, and the game for %s", card.Rules(), s.Card.Rules())
		}
		for earlier := range seat {
			first := s.Cards[earlier].State().Filled.Len()
			second := card.State().Filled.Len()
			if first != second && first != second+1 {
				return fmt.Errorf("%s plays before %s, and so has filled as many boxes or one more, but their cards have %d and %d",
					s.Players[earlier].Name, s.Players[seat].Name, first, second)
			}
		}
	}
	return nil
}

var avatarName = typed.Pattern(`^[a-z-]{1,40}$`)

func (s Setup) checkAvatars() error {
	if len(s.Avatars) > 0 && len(s.Avatars) != len(s.Players) {
		return fmt.Errorf("%d avatars do not go with %d players", len(s.Avatars), len(s.Players))
	}
	for _, avatar := range s.Avatars {
		if !avatarName().MatchString(avatar) {
			return fmt.Errorf("the avatar %s must be one word in lower case, such as fox", typed.Quote(avatar))
		}
	}
	return nil
}

func (s Setup) checkDate() error {
	_, err := time.Parse(time.DateOnly, s.Date)
	if s.Date != "" && err != nil {
		return fmt.Errorf("the date %s is not a year, a month and a day, as in 2024-02-29", typed.Quote(s.Date))
	}
	return nil
}

func cleanName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '\t' || unicode.Is(unicode.Zs, r) })
	return strings.Trim(norm.NFC.String(strings.Join(words, " ")), typed.Padding)
}

func seatOf(players []Player, name string) int {
	return slices.IndexFunc(players, func(p Player) bool { return strings.EqualFold(p.Name, name) })
}

func (p Player) check(alone bool) error {
	unfit := func(r rune) bool {
		return !unicode.IsGraphic(r) && r != '\u200d' || r == '#' || r == '=' || r == utf8.RuneError
	}
	switch {
	case p.Name == "" && (!alone || p.Strategy != ""):
		return errors.New("a player's name is missing")
	case utf8.RuneCountInString(p.Name) > longestName:
		return fmt.Errorf("the name %s is longer than %d letters", typed.Quote(p.Name), longestName)
	case strings.ContainsFunc(p.Name, unfit) || strings.Contains(p.Name, ":"):
		return fmt.Errorf("the name %s would break the game's record: leave out : = # and control characters", typed.Quote(p.Name))
	case slices.Contains(firstHeaders, strings.ToLower(p.Name)):
		return fmt.Errorf("the name %s would break the game's record, which has a header of that name: choose another", typed.Quote(p.Name))
	case strings.HasPrefix(p.Strategy, "bot:"):
		return fmt.Errorf("%s: a game's record never starts a bot: command", typed.Quote(p.Strategy))
	case strings.ContainsFunc(p.Strategy, unfit):
		return fmt.Errorf("the strategy %s would break the game's record: leave out = # and control characters", typed.Quote(p.Strategy))
	}
	return nil
}
