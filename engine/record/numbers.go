package record

// This file distinguishes labels that number turns, such as "Turn 3:", from the names of players, and checks the numbers.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine/typed"
)

const (
	turnWord = `turn|round|move|go|roll|throw|rnd|runde|zug|spielzug|durchgang|wurf|omgång|omgang|runda|tur|kast|kierros|vuoro|` +
		`ronde|beurt|tour|manche|turno|ronda|rodada|tura|kolo|ход|раунд|ターン|ラウンド|回目|巡目|턴|라운드`
	cardinals = `one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty`
	ordinals  = `first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|thirteenth|fourteenth|fifteenth|` +
		`sixteenth|seventeenth|eighteenth|nineteenth|twentieth`
	turnCount = `第?(\d+|` + cardinals + `|` + ordinals + `)(?:st|nd|rd|th|er|e|[.ªº])?(?: ?(?:/|of|von) ?\d+)?`
	labelGap  = `[ .,()/_-]*`
)

var (
	// turnLabel matches "Turn 3" or "3. Runde". Its four groups are a player's name in front, the number after the word, the
	// number before the word, and a player's name at the end.
	turnLabel = typed.Pattern(`(?i)^(?:(.*?)[ ,(/-]+)??` +
		`(?:(?:` + turnWord + `)` + labelGap + `(?:n[or]` + labelGap + `)?` + turnCount + `|` + turnCount + labelGap + `(?:` + turnWord + `))` +
		`(?:[ .,)/-]+(.*?)\)?)?$`)
	// bareNumber matches a label such as "3" or "T3", which could number a turn or name a player.
	bareNumber = typed.Pattern(`(?i)^[(tr]? ?(\d+)(?:st|nd|rd|th|[.)])?$`)
	// numberedPlayer matches a label such as "Player 2", which certainly names a player.
	numberedPlayer = typed.Pattern(`(?i)^(?:p|player|team|spieler|spelare|spiller|pelaaja|speler|joueur|jugador|プレイヤー|플레이어) ?\d+$`)
	roundWord      = typed.Pattern(`(?i)\b(?:round|runde|runda|ronde|ronda|omg[aå]ng)`)
	digits         = typed.Pattern(`\d+`)
)

// takeTurnNumbers finds the labels that number a turn, such as "Turn 1" and "2". It moves the number to the line's count, so
// that the label holds only the player's name, if there is one.
func (r *document) takeTurnNumbers() {
	bareArePlayers := len(r.declared) == 0 && r.hasRepeatedLabel()
	for i, l := range r.turns {
		var count, name string
		label := typed.Plain(l.label)
		if parts := turnLabel().FindStringSubmatch(label); parts != nil {
			count, name = parts[2]+parts[3], cleanName(parts[1]+" "+parts[4])
		} else if parts := bareNumber().FindStringSubmatch(label); parts != nil && !bareArePlayers {
			count = parts[1]
		}
		if count == "" || seatOf(r.declared, l.label) >= 0 {
			continue
		}
		l.label = name
		if name == "" {
			l = newRecordLine(l.number, l.text) // as in "Turn 1: Red: 22244"
		}
		l.count, l.isRound = count, roundWord().MatchString(label)
		r.turns[i] = l
	}
}

// hasRepeatedLabel reports whether two turns have the same label. That suggests that the labels are players, not turn
// numbers.
func (r *document) hasRepeatedLabel() bool {
	seen := map[string]bool{}
	for _, l := range r.turns {
		key := strings.ToLower(l.label + ":" + newRecordLine(l.number, l.text).label)
		if l.label != "" && seen[key] {
			return true
		}
		seen[key] = true
	}
	return false
}

// checkNoCounting refuses labels such as "Hand 1" and "Hand 2" if no label is repeated, since they could then be either
// players or turn numbers.
func (r *document) checkNoCounting(players []Player) error {
	if len(r.declared) > 0 || len(players) < 2 || r.hasRepeatedLabel() {
		return nil
	}
	first, second := players[0].Name, players[1].Name
	if numberedPlayer().MatchString(first) || digits().ReplaceAllString(first, "") != digits().ReplaceAllString(second, "") {
		return nil
	}
	return r.turns[0].refuse(fmt.Errorf(`%s and %s may be players or turns: write "Turn 1:" for a turn, or give each player a header, as in "player: %s"`,
		typed.Quote(first), typed.Quote(second), first))
}

// A numbering tracks which ways of numbering turns a record has contradicted so far. There are four ways: a number may count
// one player's turns or everyone's, from the start of the game or from the start of the record. At least one way must fit
// all of a record's numbers.
type numbering [4]bool

// check refuses a line whose number does not fit the turn that the game is about to play.
func (ruledOut *numbering) check(g *Game, l recordLine) error {
	if l.count == "" {
		return nil
	}
	allFilled := 0
	for _, card := range g.Cards() {
		allFilled += card.State().Filled.Len()
	}
	const ownWays = 2 // the first two ways count one player's turns, and only they can number rounds
	t := g.openTurn()
	before := [...]int{t.card.State().Filled.Len(), len(g.turnsOf(t.seat)), allFilled, len(g.turns)}
	number := parseCount(l.count)
	expected := before[slices.Index(ruledOut[:], false)] + 1
	for way := range before {
		ruledOut[way] = ruledOut[way] || number != before[way]+1 || l.isRound && way >= ownWays
	}
	if !slices.Contains(ruledOut[:], false) {
		return fmt.Errorf("this turn has the number %d, but turn %d is next: a turn is missing, repeated or misnumbered", number, expected)
	}
	return nil
}

// parseCount reads "3", "three" or "third".
func parseCount(count string) int {
	for _, words := range []string{cardinals, ordinals} {
		if at := slices.Index(strings.Split(words, "|"), strings.ToLower(count)); at >= 0 {
			return at + 1
		}
	}
	number, _ := strconv.Atoi(count) // Atoi gives the largest int for too many digits
	return number
}
