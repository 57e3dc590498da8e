package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
)

const (
	turnWord = `turn|round|move|go|rnd|runde|zug|spielzug|durchgang|omgång|omgang|runda|tur|kierros|vuoro|ronde|beurt|tour|manche|` +
		`turno|ronda|rodada|tura|kolo|ход|раунд|ターン|ラウンド|回目|巡目|턴|라운드`
	countWord = `one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif)teen(?:th)?|` +
		`first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|last`
	turnCount = `(?:第?\d+(?:st|nd|rd|th|er|e|[.ªº])?(?: ?(?:/|of|von) ?\d+)?|` + countWord + `)`
	labelGap  = `[ .,()/_-]*`
)

var (
	// turnNumber finds "Turn 3" or "3. Runde" in a label, and any name before or after it.
	turnNumber = typed.Pattern(`(?i)^(?:(.*?)[ ,(/-]+)??` +
		`(?:(?:` + turnWord + `)` + labelGap + `(?:n[or]` + labelGap + `)?` + turnCount + `|` + turnCount + labelGap + `(?:` + turnWord + `))` +
		`(?:[ .,)/-]+(.*?)\)?)?$`)
	// bareNumber is a label such as "3" or "T3", which can be a player too.
	bareNumber = typed.Pattern(`(?i)^[(tr]? ?\d+(?:st|nd|rd|th|[.)])?$`)
	// digits are left out to tell whether labels differ only in their number.
	digits = typed.Pattern(`\d+`)
)

// dropTurnNumbers takes labels such as "Turn 1" and "2" off the turns, which would otherwise each be a player.
func (r *document) dropTurnNumbers() error {
	counted := r.labelsCount()
	seen := map[string]bool{}
	for i, l := range r.turns {
		if l.label == "" || seatOf(r.declared, l.label) >= 0 {
			continue
		}
		around := turnNumber().FindStringSubmatch(l.label)
		if around == nil && !counted {
			continue
		}
		turn := newRecordLine(l.number, l.text) // as in "Turn 1: Red: 22244"
		if around != nil && turn.label == "" {
			turn.label = cleanName(around[1] + " " + around[2])
		}
		key := strings.ToLower(l.label + ":" + turn.label)
		if seen[key] {
			return l.refuse(fmt.Errorf("%s comes twice: with several players, start each turn with the name", typed.Quote(l.label)))
		}
		seen[key] = true
		r.turns[i] = turn
	}
	return nil
}

// labelsCount reports whether the labels are numbers that count turns. Those of players would come round again.
func (r *document) labelsCount() bool {
	var lines, words []string
	bare := true
	for _, l := range r.turns {
		if l.label != "" {
			lines = append(lines, strings.ToLower(l.label+":"+newRecordLine(l.number, l.text).label))
			words = append(words, digits().ReplaceAllString(l.label, ""))
			bare = bare && bareNumber().MatchString(l.label)
		}
	}
	slices.Sort(lines)
	count := len(lines)
	if len(slices.Compact(lines)) < count {
		return false
	}
	// Any word will do once there are more of them than there can be players.
	return bare || count > engine.MaxPlayers && len(slices.Compact(words)) == 1
}

var (
	moveWord  = typed.Pattern(`(?i)hold|keep|score`)
	fiveFaces = typed.Pattern(`^[\s?\[("]*(?:[1-6⚀-⚅][\s,]*){5}(?:$|[^\d-])`)
)

// resemblesTurn reports whether a line was meant as a turn, even if it is a faulty one.
func (l recordLine) resemblesTurn() bool {
	text := typed.Plain(l.text)
	_, notScore := engine.ParseScore(text)
	d, notDice := engine.ParseDice(text)
	return notScore == nil || notDice == nil && d.Len() > 3 || moveWord().MatchString(text) || fiveFaces().MatchString(text)
}

// isScoreOnly reports whether a turn's text is its result, and not its dice.
func isScoreOnly(text string) bool {
	if moveWord().MatchString(text) {
		return false
	}
	if strings.Contains(text, "=") {
		return true
	}
	_, err := engine.ParseScore(text)
	return err == nil && strings.ContainsFunc(text, unicode.IsLetter)
}

// replayTurn plays one line of a record.
func (g *Game) replayTurn(l recordLine) error {
	if err := g.checkTurnStart(l.label); err != nil {
		return err
	}
	text := typed.Plain(l.text)
	if isScoreOnly(text) {
		score, err := engine.ParseScore(text)
		if err != nil {
			return err
		}
		return g.Fill(score)
	}
	for {
		words := moveWord().FindAllStringIndex(text, 2)
		words = append(words, []int{len(text)}, []int{len(text)})
		roll := text[:words[0][0]]
		move := text[words[0][0]:words[1][0]]
		rest := text[words[1][0]:]
		if err := g.replayRoll(roll); err != nil {
			return err
		}
		if move == "" {
			return nil
		}
		move, roll = splitHold(move)
		m, err := engine.ParseMove(move)
		if err != nil {
			return err
		}
		if err := g.Play(m); err != nil {
			return err
		}
		text = roll + rest
		if g.roll == 0 && text != "" {
			return errors.New("a line holds one turn, and this one goes on after scoring")
		}
	}
}

func (g *Game) checkTurnStart(label string) error {
	players := g.setup.Players
	name := players[g.seat].Name
	switch {
	case g.Over():
		return errOver
	case g.roll > 0:
		return errors.New("the turn before this one is not finished: it must end by scoring")
	case label == "" && len(players) > 1:
		return fmt.Errorf(`with several players a turn starts with the name, here "%s:"`, name)
	case label != "" && seatOf(players, label) < 0:
		return fmt.Errorf("%s is neither a player nor a header (%s)", typed.Quote(label), series.Or(headerNames()))
	case label != "" && seatOf(players, label) != g.seat:
		return fmt.Errorf("it is the turn of %s, not of %s", name, label)
	}
	return nil
}

// replayRoll rolls the dice in a text, if there are any. The first of a turn may follow unseen rolls.
func (g *Game) replayRoll(text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	faces := text
	if g.roll == 0 {
		faces = strings.TrimLeft(text, unseenRoll+typed.Padding+`"`)
	}
	d, err := engine.ParseDice(faces)
	if err != nil {
		return err
	}
	if g.roll == 0 {
		return g.JoinTurn(d, 1+strings.Count(text, unseenRoll))
	}
	return g.Roll(d)
}

// splitHold parts "hold 34 23445" into the move and the roll that follows it.
func splitHold(text string) (move, roll string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(typed.Padding+`"`, r) })
	if strings.HasPrefix(strings.ToLower(text), "score") {
		return text, ""
	}
	// The roll is the last five dice, however they are spaced.
	count := 0
	last := len(words)
	for last > 2 && count < 5 {
		last--
		dice, _ := engine.ParseDice(words[last])
		count += dice.Len()
	}
	if count != 5 {
		// There is no whole roll: either the record stops at the hold, or the last word is a wrong roll.
		last = len(words)
		if last > 2 && len([]rune(words[last-1])) > 2 {
			last--
		}
	}
	return strings.Join(words[:last], " "), strings.Join(words[last:], " ") + " "
}
