package record

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
)

var (
	moveWord        = typed.Pattern(`(?i)hold|keep|score`)
	onlyUnseen      = typed.Pattern(`^[\s,;"]*(?:\?[\s,;"]*)+$`)
	unknownHoldForm = typed.Pattern(`(?i)^(?:hold|keep)[\s,;"]*\?`)
	manyFaces       = typed.Pattern(`^[\s?\[("]*(?:[1-6⚀-⚅][\s,]*){5,6}(?:$|[^\d-])`)
)

// resemblesTurn reports whether a line was meant as a turn, even if it is a faulty one.
func (l recordLine) resemblesTurn() bool {
	text := typed.Plain(l.text)
	_, notScore := engine.ParseScore(text)
	d, notDice := engine.ParseDice(strings.ReplaceAll(text, unseen, ""))
	return notScore == nil || notDice == nil && d.Len() > 3 || moveWord().MatchString(text) || manyFaces().MatchString(text)
}

// isScoreOnly reports whether a text gives a result, such as "full-house=25", and not dice.
func isScoreOnly(text string) bool {
	switch {
	case strings.Contains(text, "="):
		return true
	case !strings.ContainsFunc(text, unicode.IsLetter):
		return false
	}
	_, err := engine.ParseScore(text)
	return err == nil
}

var errTooManyRolls = errors.New("this turn has more rolls than the rules allow")

// replayTurn plays one line of a record, in which rolls and moves alternate, as in "11346 hold 34 23445 score chance".
func (g *Game) replayTurn(line string) error {
	parts := strings.Split(moveWord().ReplaceAllString(typed.Plain(line), "\n$0"), "\n")
	if len(parts) > 2*(engine.MaxRolls+engine.MaxSpare) {
		return errTooManyRolls
	}
	dice, finished := parts[0], len(g.turns)
	for _, part := range parts[1:] {
		move, next := splitHold(part, g.rules().Cup())
		if unknownHoldForm().MatchString(move) && onlyUnseen().MatchString(dice) {
			dice += next // "? hold ?" says no more than "?"
			continue
		}
		if err := g.replayRoll(dice); err != nil {
			return err
		}
		if len(g.turns) > finished {
			return errors.New("a line holds one turn, and this one goes on after scoring")
		}
		if err := g.replayMove(move, next); err != nil {
			return err
		}
		dice = next
	}
	return g.replayRoll(dice)
}

func (g *Game) checkTurnStart(l recordLine) error {
	players, label := g.setup.Players, l.label
	name := players[g.Seat()].Name
	switch {
	case l.isBlank():
	case g.Over():
		return errOver
	case len(g.rolls) > 0:
		return errors.New("the turn before this one is not finished: it must end by scoring")
	case label == "" && len(players) > 1:
		return fmt.Errorf(`with several players a turn starts with the name, here "%s:"`, name)
	case label != "" && seatOf(players, label) < 0:
		return fmt.Errorf("%s is neither a player nor a header (%s)", typed.Quote(label), series.Or(allHeaders))
	case label != "" && seatOf(players, label) != g.Seat():
		return fmt.Errorf("it is the turn of %s, not of %s", name, label)
	}
	return nil
}

// replayRoll plays the text between two moves: a roll such as "23445", a result such as "chance=18", or nothing. Each "?" in
// front of it is a roll that was not recorded.
func (g *Game) replayRoll(text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	known := strings.TrimLeft(text, unseen+typed.Padding+`"`)
	skipped := strings.Count(strings.TrimSuffix(text, known), unseen)
	if isScoreOnly(known) {
		score, err := g.rules().ParseScore(known)
		if err != nil {
			return err
		}
		return g.fillAfter(skipped, score)
	}
	d, err := engine.ParseDice(known)
	if err != nil {
		return err
	}
	return g.rollAfter(skipped, d)
}

// replayMove plays a move. nextRoll is the text after it, which "hold ?" requires.
func (g *Game) replayMove(move, nextRoll string) error {
	if !unknownHoldForm().MatchString(move) {
		m, err := g.rules().ParseMove(move)
		if err != nil {
			return err
		}
		return g.Play(m)
	}
	if _, rolled := g.Position(); !rolled || strings.TrimSpace(nextRoll) == "" {
		return errors.New(`"hold ?" stands between two rolls, as in "11346 hold ? 22666"`)
	}
	return g.holdUnseen()
}

// splitHold splits "hold 34 23445" into the move and the roll that follows it.
func splitHold(text string, cup engine.Cup) (move, dice string) {
	if strings.HasPrefix(strings.ToLower(text), "score") {
		return text, ""
	}
	if move := unknownHoldForm().FindString(text); move != "" {
		return move, text[len(move):]
	}
	if at := strings.Index(text, unseen); at >= 0 {
		return strings.TrimRight(text[:at], typed.Padding+`"`), text[at:]
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(typed.Padding+`"`, r) })
	// Dice may be written with spaces, so take words from the end until they make a whole roll.
	count := 0
	last := len(words)
	for last > 2 && count < cup.Len() {
		last--
		d, _ := engine.ParseDice(words[last])
		count += d.Len()
	}
	if count != cup.Len() {
		// There is no whole roll: either the record stops at the hold, or the last word is a wrong roll.
		last = len(words)
		if last > 2 && len([]rune(words[last-1])) > 2 {
			last--
		}
	}
	return strings.Join(words[:last], " "), strings.Join(words[last:], " ") + " "
}
