package record_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/parsetest"
	"github.com/yahtzee/yahtzee/engine/record"
)

func readGame(text string) (*record.Game, error) { return record.Read(strings.NewReader(text)) }

// format1 has every part of the first format, which every later release must read.
const format1 = `format: 1
rules: official,joker=free
seed: 7
player: Zoë
player: Blue=target:300
# a note
Zoë: 11346 hold 34 23445 hold 2345 23456 score large-straight
Blue: 22244 score full-house
Zoë: 12346 hold none 11111 hold 11
`

func TestReadGame(t *testing.T) {
	const solo = "format: 1\nrules: official\n11346 hold 34 23445 hold 2345 23456 score large-straight\n22244\n"
	parsetest.Check(t, readGame,
		[][]string{
			append([]string{format1}, parsetest.AsSaved(format1, parsetest.Unicode())...),
			{
				solo, strings.ToUpper(solo), "\n 1 1 3 4 6  keep 3 4  2 3 4 4 5 keep 2 3 4 5 2 3 4 5 6 score Lg. Straight\n\n2,2,2,4,4",
				"[1,1,3,4,6] hold [3,4] [2,3,4,4,5]\thold 2345 ⚁⚂⚃⚄⚅ score ls\n42224",
				"format: 1;;\nrules:;official;\n11346;hold 34;23445;hold 2345;23456;score ls\n;;\n22244;;",
				`"rules: official,joker=forced","",""` + "\n" + `"11346","hold 34","23445","hold 2345","23456","score ls"` + "\n22244,,",
			},
			{
				"format: 1\nrules: official\nplayer: Red\nplayer: Blue\nRed: 11111 score yahtzee\nBlue: 11111 score ones\nRed: 12345 hold 1234\n",
				"Red: 11111 score y\nBlue : 11111 score 1\nRED:12345 hold 1 2 3 4",
			},
			{"format: 1\nrules: official\nplayer: Red, \"Jr\"\n", `"player: Red, ""Jr""",,`},
			{"format: 1\nrules: yatzy\ndice: real\ncard: pair=12\n", "card: pair=12\nDICE: Real\nrules: Yatzy"},
		},
		map[string]string{
			"format: 4\nsomething new":               `line 1: the record has format "4"`,
			"11346 hold 34 11256":                    "line 1: the roll 11256 lacks the held dice 34",
			"11346 hold 55":                          "line 1: hold 55: the dice 11346 do not contain 55",
			"11346 hold 34 2344":                     "line 1: dice 2344: a roll is five dice, not 4",
			"11346 hold 1 11346 hold 1 11346 hold 1": "must be scored",
			"11346 score c\n\n11346 score c":         "line 3: score chance: Chance is already filled",
			"11111 score y\n22222 score c":           "line 2: score chance: by the joker rule",
			"11346 hold 1\n11346 score c":            "line 2: the turn before this one is not finished",
			"11346 score c score y":                  "goes on after scoring",
			"score c":                                "must be rolled first",
			"11346 score c\nrules: yatzy":            "line 2: headers come before",
			"My game\nrules: yatzy":                  "line 1: this is neither a turn nor a header",
			"rules: poker":                           "line 1: rules",
			"seed: 1\ndice: real":                    "line 2: a game has a seed or real dice",
			"player: A\nplayer: a":                   "line 2: two players are called",
			"player: A\nplayer: B\nB: 11111":         "line 3: it is the turn of A",
			"player: A\nplayer: B\n11111":            "line 3: with several players",
			"player: A\nC: 11111":                    "neither a player nor a header",
			"player: A=bot:rm x":                     "never starts a bot",
			"player: A\x1b[2J":                       "would break",
			"card: open=c,yahtzee=0":                 "give the card in full",
			"card: c=9\nplayer: A\nplayer: B":        "only a game of one player",
			"player: " + strings.Join(strings.Split("123456789", ""), "\nplayer: "): "line 9: 9 players are too many",
		})
}

// format2 has every part that the second format added.
const format2 = `format: 2
date: 2024-02-29
avatars: owl,fox
rules: official
dice: real
player: Red
player: Date
card: Red: ones=3,yahtzee=50
card: Date: chance=22
Date: full-house=25
# a note
Red: fours=20,yahtzee-bonus=100
Date: ? 12344 hold 44 24445 score fours
Red: ? ? 23456
`

func TestFormat2(t *testing.T) {
	parsetest.Check(t, readGame,
		[][]string{
			append([]string{format2}, parsetest.AsSaved(format2, parsetest.Unicode())...),
			{
				"format: 2\nrules: official\nplayer: Red\nplayer: Blue\nRed: 22244 score full-house\nBlue: three-kind=17\n",
				"Red: 22244 score fh\nBlue: 3k=17", "Red: 22244 score fh\nBlue : Three of a Kind = 17;;", "Red: 22244 score fh\nBlue: three-kind 17",
			},
			{"format: 1\nrules: official\n22244\n", "format: 2\n22244"},
			{"format: 1\nrules: official\nplayer: Date\nplayer: Avatars\nDate: 22244 score full-house\nAvatars: 12345\n", "Date: 22244 score fh\nAvatars: 12345"},
		},
		map[string]string{
			"fh=24":                              "line 1: full-house=24: in this turn Full House can take 0 or 25",
			"fh=25\nfh=0":                        "line 2: full-house=0: Full House is already filled",
			"pair=12":                            "has no Pair box",
			"rules: yacht\nfh=25,c=20":           "a turn fills one box",
			"y=50\nfours=20":                     "so write fours=20,yahtzee-bonus=100",
			"y=50\nfours=20,yahtzee-bonus=200":   "so write fours=20,yahtzee-bonus=100",
			"y=50\nfours=16,yahtzee-bonus=100":   "earns no Yahtzee bonus",
			"y=0\nfours=20,yahtzee-bonus=100":    "earns no Yahtzee bonus",
			"y=50\nchance=30,yahtzee-bonus=100":  "can take 6 to 29", // the joker belongs in Sixes
			"11346 hold 34\nfh=25":               "line 2: the turn before this one is not finished",
			"? ? ? 11346":                        "roll 4",
			"11346 hold 34 ? ? 23445":            "roll 4",
			"11346 hold 34 ?":                    "not 0",
			"11346 hold ? hold ? 22666":          "stands between two rolls",
			"11346 hold ?":                       "stands between two rolls",
			"? ? 11346 hold ? 23445":             "must be scored",
			"? 11346 hold 34 ? ? c=20":           "more rolls than the rules allow",
			"? 11346 hold 34 ? y=50":             "no roll with the held dice 34",
			"fh=25 hold 34":                      "goes on after scoring",
			strings.Repeat("? hold ? ", 1e4):     "more rolls than the rules allow",
			"date: yesterday":                    "line 1: the date",
			"avatars: fox,owl":                   "line 1: 2 avatars do not go with 1 player",
			"avatars: <b>":                       "line 1: the avatar",
			"player: A\nplayer: B\ncard: B: c=9": "line 3: A plays before B",
			"player: A\nplayer: B\ncard: A: c=9\ncard: a: c=10": "line 4: the card of A is given twice",
		})
}

// format3 has every part that the third format added.
const format3 = `format: 3
rules: maxi-yatzy,saved-rolls=on
card: ones=3,spare=2
223334 score full-house
castle=27,roll=1
112346 hold 6 ? tower=0,roll=5
? ? ? ? 123456 hold 6 666666 score five-kind
`

func TestFormat3(t *testing.T) {
	parsetest.Check(t, readGame,
		[][]string{
			append([]string{format3}, parsetest.AsSaved(format3, parsetest.Unicode())...),
			{"format: 3\nrules: official\n11346 hold 6 ? ones=5\n", "format: 2\n11346 hold 6 ? ones=5"},
			{"format: 3\nrules: generala\n22244 score full-house\nfour-kind=45\n", "rules: generala\n22244 score Full\nPóker 45"},
			{"format: 2\nrules: official\n11111 score yahtzee\n? 11222 score chance\n", "11111 score 5k\n? 11222 score c"},
		},
		map[string]string{
			"rules: maxi-yatzy\n11346 score ones":                    "a roll is six dice, not 5",
			"rules: maxi-yatzy\n222333 score Hus":                    "may mean full-house or castle",
			"rules: saved-rolls=on\nfh=25":                           "as in full-house=25,roll=3",
			"rules: saved-rolls=on\nfh=25,roll=2\nc=9,roll=5":        "line 3: chance=9,roll=5: roll 5: with spare=1",
			"rules: saved-rolls=on\n11346 hold 6 ? c=9,roll=1":       "has already reached roll 2",
			"rules: saved-rolls=on\n11346 hold 6 ? c=9,roll=2":       "no roll with the held dice 6",
			"rules: bonus-rolls=1\n? ? ? 11346 score c\n? ? ? 11346": "line 3: roll 4: with spare=0",
			"rules: saved-rolls=on\ncard: ones=3":                    "line 2: the card needs spare",
			"rules: generala\n22245 hold 222 ? fh=35":                "only a turn's first roll",
			"rules: generala\n? ? fh=35":                             "only a turn's first roll",
			"fh=25,roll=2":                                           "has no spare rolls",
		})
	if spare := must(readGame(format3)).Cards()[0].State().Spare(); spare != 2+2+2-2-3 {
		t.Errorf("%d spare rolls are left", spare)
	}
}

func TestTurnNumbersAreNoPlayers(t *testing.T) {
	solo := []string{"format: 1\nrules: official\n22244 score full-house\n12345 score large-straight\n"}
	pair := []string{"format: 1\nrules: official\nplayer: Red\nplayer: Blue\nRed: 22244 score full-house\nBlue: 12345 score large-straight\nRed: 11111\n"}
	for _, label := range []string{"Turn N", "Roll N", "round N", "Runde N", "N. Runde", "N", "N.", "TN", "TurnN", "Turn N of 13", "Omgång N", "Tour no. N", "第Nターン"} {
		first := strings.ReplaceAll(label, "N", "1")
		second := strings.ReplaceAll(label, "N", "2")
		solo = append(solo, first+": 22244 score fh\n"+second+": 12345 score ls")
		pair = append(pair, first+": Red: 22244 score fh\n"+first+": Blue: 12345 score ls\n"+second+": Red: 11111")
	}
	solo = append(solo, "First turn: 22244 score fh\n2nd turn: 12345 score ls")
	nine := ""
	for seat := range 9 {
		nine += fmt.Sprintf("Player %d: 12346 score c\n", seat+1)
	}
	pair = append(pair,
		"Round 1:\nRed: 22244 score fh\nBlue: 12345 score ls\nRound 2:\nRed: 11111",
		"1: Red: 22244 score fh\n2: Blue: 12345 score ls\n3: Red: 11111",
		"Turn 1 Red: 22244 score fh\nTurn 1 Blue: 12345 score ls\nTurn 2 Red: 11111",
		"Red (round 1): 22244 score fh\nBlue (round 1): 12345 score ls\nRed (round 2): 11111")
	parsetest.Check(t, readGame, [][]string{solo, pair}, map[string]string{
		"Round 1: 22244 score fh\nRound 1: 12345 score ls": "line 2: this turn has the number 1, but turn 2 is next",
		"Turn 1: 22244 score fh\nTurn 3: 12345 score ls":   "line 2: this turn has the number 3, but turn 2 is next",
		"2: 22244 score fh\n1: 12345 score ls":             "line 1: this turn has the number 2, but turn 1 is next",
		"First turn: fh=25\nThird turn: ls=40":             "line 2: this turn has the number 3",
		"Turn 1 A: fh=25\nTurn 2 B: fh=0\nTurn 2 A: c=9":   "line 3: this turn has the number 2, but turn 3 is next",
		"Round 1:\nA: fh=25\nB: fh=0\nRound 3:\nA: c=9":    "line 4: this turn has the number 3",
		"Roll 1: 11346 hold 34\nRoll 2: 23445 score ss":    "line 2: the turn before this one is not finished",
		"Hand 1: fh=25\nHand 2: ls=40":                     `line 1: "Hand 1" and "Hand 2" may be players or turns`,
		"#1: 22244 score fh\n#2: 12345 score ls":           "line 1: # starts a comment",
		"Turn 1 A: B: fh=25":                               "line 1: ",
		"A: fh=25\nTodo:":                                  `line 2: "Todo" is neither a player nor a header`,
		"Rules:":                                           "line 1: the header rules has no value",
		nine:                                               "line 9: 9 players are too many: the limit is 8",
	})

	for text, want := range map[string]int{
		"card: c=9\nTurn 2: fh=25":                                         1,
		"card: c=9\nTurn 1: fh=25":                                         1,
		"player: Red\nTurn 1: 22244 score fh\nTurn 2: 12345":               1,
		"player: Turn 1\nplayer: Turn 2\nTurn 1: 22244 score fh":           2,
		"Player 1: 22244 score fh\nPlayer 2: 12345 score ls":               2,
		"1: 22244 score fh\n2: 12345 score ls\n1: 11111 score y":           2,
		"Saturn 5: 22244 score fh\nTurner: 12345 score ls\nGoone 2: 11111": 3,
	} {
		if got := len(must(readGame(text)).Cards()); got != want {
			t.Errorf("%q has %d players, want %d", text, got, want)
		}
	}
}

func TestOtherTextIsNoRecord(t *testing.T) {
	for _, text := range []string{"Todo:", "Turn 1:", "milk\neggs", "Milk: 2\nEggs: 12", "2 eggs", "x=1", "<html>", strings.Repeat("1\n", 400_000)} {
		_, err := readGame(text)
		parsetest.Refused(t, text[:min(len(text), 20)], err, "this is not a game record")
	}
}

func TestCommentsAreCheap(t *testing.T) {
	text := strings.Repeat("#\n", 349_000)
	var saved string
	allocations := testing.AllocsPerRun(1, func() { saved = must(readGame(text)).String() })
	if allocations > 200 || !strings.HasSuffix(saved, text) {
		t.Errorf("%v allocations gave %d bytes", allocations, len(saved))
	}
}

func TestNamesThatWouldBreakARecord(t *testing.T) {
	for _, name := range []string{"a:b", "a=b", "a#b", "a\nb", "Rules", "\u202eevil", strings.Repeat("n", 41)} {
		_, err := record.New(record.Setup{Players: []record.Player{{Name: name}}})
		parsetest.Refused(t, name, err, "the name")
	}
}

func TestTiesShareTheWin(t *testing.T) {
	record := ""
	for b := range strings.FieldsSeq("1 2 3 4 5 6 4k fh ss ls y c") {
		record += "A: 12346 score " + b + "\nB: 11223 score " + b + "\nC: 12346 score " + b + "\n"
	}
	if got := must(readGame("rules: yacht\n" + record)).Winners(); !slices.Equal(got, []int{0, 2}) {
		t.Errorf("the winners are %v, want 0 and 2", got)
	}
}

// At every point of any game, its record and its card read back the same, and undoing a move restores them.
func TestGamesRoundTrip(t *testing.T) {
	seedProperties(t)
	rapid.Check(t, func(t *rapid.T) {
		r := rules(rapid.SampledFrom([]string{
			"official", "joker=free,yahtzee-bonus=7", "joker=none", "yatzy", "yacht,upper-bonus=0",
			"maxi-yatzy,saved-rolls=on", "generala,saved-rolls=2", "bonus-rolls=2,first-roll-bonus=7",
		}).Draw(t, "rules"))
		players := []record.Player{{Name: "A b"}, {Name: "Ü", Strategy: "tips"}}[:rapid.IntRange(0, 2).Draw(t, "players")]
		g := must(record.New(record.Setup{Card: engine.NewCard(r), Players: players}))
		highest := rapid.SampledFrom([]int{1, 2, 6}).Draw(t, "highest face") // few faces make many jokers
		for !g.Over() {
			p, rolled := g.Position()
			if slip := rapid.IntRange(0, 9).Draw(t, "slip"); slip < 3 {
				takeShortCut(t, g, slip)
				continue
			}
			if !rolled {
				for p.Dice.Len() < r.Cup().Len() {
					p.Dice = p.Dice.With(rapid.IntRange(1, highest).Draw(t, "face"))
				}
				must(0, g.Roll(p.Dice))
				continue
			}
			m := rapid.SampledFrom(p.Moves()).Draw(t, "move")
			before := g.String()
			must(0, g.Play(m))
			if !g.Undo() || g.String() != before {
				t.Fatalf("undoing %s does not restore\n%s", m, before)
			}
			must(0, g.Correct(g.Cards()))
			if g.String() != before {
				t.Fatalf("correcting nothing turns\n%sinto\n%s", before, g)
			}
			must(0, g.Play(m))
			for _, card := range []engine.Card{p.Card, p.Card.State().Card()} {
				if again, err := engine.ParseCard(r, card.String()); err != nil || again.State() != card.State() {
					t.Fatalf("%s reads as %s, %v", card, again, err)
				}
			}
			if rapid.IntRange(0, 9).Draw(t, "reread") == 0 || g.Over() {
				if again := must(readGame(g.String())); again.String() != g.String() || !slices.Equal(again.Cards(), g.Cards()) {
					t.Fatalf("this reads back differently:\n%s", g)
				}
			}
		}
	})
}

// takeShortCut tries a result or a roll out of turn, which the game must either refuse whole or record.
func takeShortCut(t *rapid.T, g *record.Game, slip int) {
	p, _ := g.Position()
	before := g.String()
	var err error
	if slip == 0 {
		roll := rapid.SampledFrom(slices.Collect(p.Card.Rules().Cup().Rolls())).Draw(t, "dice")
		err = g.JoinTurn(roll, rapid.IntRange(1, p.Card.State().Rolls()).Draw(t, "roll"))
	} else {
		score := rapid.SampledFrom(p.Card.State().Scores()).Draw(t, "score")
		if p.Card.Rules().HasSpare() {
			score.Roll = rapid.IntRange(1, p.Card.State().Rolls()).Draw(t, "scored roll")
		}
		err = g.Fill(score)
	}
	after := g.String()
	if err != nil && after != before || err == nil && slip > 0 && !strings.HasPrefix(turnsIn(after), strings.TrimSpace(turnsIn(before))) {
		t.Fatalf("%v, and\n%sbecame\n%s", err, before, after)
	}
}

// turnsIn leaves out the first line of a record, whose format may change.
func turnsIn(text string) string {
	_, rest, _ := strings.Cut(text, "\n")
	return rest
}

// Whatever is corrected, the game has the new cards, reads back the same, and keeps the other player's moves.
func TestCorrectingOnePlayerLeavesTheOther(t *testing.T) {
	seedProperties(t)
	rolls := slices.Collect(engine.Rules{}.Cup().Rolls())
	rapid.Check(t, func(t *rapid.T) {
		g := must(readGame("player: A\nplayer: B"))
		turns := rapid.IntRange(2, 26).Draw(t, "turns")
		other := engine.Card{}
		for turn := range turns {
			roll := rapid.SampledFrom(rolls).Filter(func(d engine.Dice) bool { return d.Count(d.Faces()[0]) < d.Len() }).Draw(t, "roll")
			must(0, g.Roll(roll))
			must(0, g.Play(engine.ScoreIn(rapid.SampledFrom(slices.Collect(g.Cards()[g.Seat()].State().Open().All())).Draw(t, "box"))))
			if turn%2 == 0 { // the same dice, in boxes of their own
				other = must(other.Fill(roll, rapid.SampledFrom(slices.Collect(other.State().Open().All())).Draw(t, "other box")))
			}
		}
		cards, moves := []engine.Card{other, g.Cards()[1]}, g.Decisions(1)
		must(0, g.Correct(cards))
		again := must(readGame(g.String()))
		if !slices.Equal(again.Cards(), cards) || !slices.Equal(again.Decisions(1), moves) || again.Setup().Cards != nil {
			t.Fatalf("correcting to %s gives\n%s", other, g)
		}
	})
}

// seedProperties makes rapid draw the same cases on every run, unless it is given a seed.
func seedProperties(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
}
