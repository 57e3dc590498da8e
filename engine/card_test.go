package engine_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
)

func parseCard(text string) (engine.Card, error) { return engine.ParseCard(engine.Rules{}, text) }

func readCard(text string) (engine.Card, error) {
	return engine.ReadCard(engine.Rules{}, strings.NewReader(text))
}

func TestParseCard(t *testing.T) {
	checkParser(t, parseCard,
		[][]string{
			{"empty", "", " Empty ", "ones="},
			{
				"ones=3,full-house=25,yahtzee=50,yahtzee-bonus=100", "Yahtzee Bonus = 100, Y = 50, FH = 25, Aces = 3,",
				"1:3;fh:25;y:50;yahtzee_bonus:100", "ones=3 fh=25 y=50 yahtzee-bonus=100", "ones=03,full house 25,y=50,yahtzee-bonus=100,total=178",
			},
			{"four-kind=0,large-straight=0", "4k=x,ls=X"},
			{"open=large-straight+chance,upper=55,lower=125,yahtzee=50", "OPEN=c+ls, yahtzee=50, lower=125, upper=55", "open=ls,chance,upper=55 lower=125 y=50", "open = lg straight + chance upper = 55 lower = 125 y = 50"},
			{"open=chance,yahtzee=0"},
			{"open=yahtzee,upper=70,lower=100"},
		},
		map[string]string{
			"fives=12":                       "fives=12: Fives holds 0, 5, 10, 15, 20 or 25",
			"chance=0":                       "Chance holds 5 to 30",
			"3k=4":                           "holds 0 or 5 to 30",
			"ones=3,aces=3":                  "Aces is named twice",
			"fulhouse=25":                    "did you mean full-house?",
			"ones":                           "give its points",
			"ones=-1":                        "whole number",
			"ones=2.5":                       "whole number",
			"sixes=x":                        "the points in Sixes change the advice",
			"yahtzee=x":                      "the points in Yahtzee change the advice",
			"pair=4":                         "official has no Pair box",
			"yahtzee-bonus=100":              "needs yahtzee=50",
			"y=0,1=5,yahtzee-bonus=100":      "needs yahtzee=50",
			"y=50,yahtzee-bonus=100":         "0 at most",
			"y=50,1=5,2=4,yahtzee-bonus=200": "100 at most",
			"y=50,1=5,yahtzee-bonus=50":      "steps of 100",
			"ones=3,chance=20,total=3":       "add up to 23",
			"upper=55":                       "needs its open boxes",
			"ones=3,upper=4":                 "add up to 3",

			"open=ones,yahtzee=0":                    "needs upper",
			"open=chance,lower=100,yahtzee=0":        "needs upper",
			"open=chance,upper=10":                   "needs yahtzee=50 or yahtzee=0",
			"open=1+2+3+4+5,upper=7,yahtzee=0":       "cannot add up to 7",
			"open=c,upper=106,yahtzee=0":             "cannot add up to 106",
			"open=c,upper=10,lower=49,yahtzee=50":    "cannot add up to 49",
			"open=c,upper=10,lower=200,yahtzee=0":    "cannot add up to 200",
			"open=c+c,yahtzee=0":                     "named twice",
			"open=c,upper=1,upper=1,yahtzee=0":       "named twice",
			"open=y,yahtzee=50":                      "both open and filled",
			"open=c,ones=3,yahtzee=0":                "a short card gives only",
			"open=c,upper=1,lower=0,y=0,total=2":     "add up to 1",
			"open=,yahtzee=0":                        "name is missing",
			"open=1+2+3+4+5+6+c,y=0,lower=0,upper=1": "cannot add up to 1",
		})
}

func TestShortCardTotals(t *testing.T) {
	for text, want := range map[string]int{"open=c,upper=63,lower=100,y=0": 198, "open=c,upper=62,lower=100,y=0": 162, "open=c,upper=63,y=0": 0} {
		if got := must(parseCard(text)).State().Total; got != want {
			t.Errorf("%s has a total of %d, want %d", text, got, want)
		}
	}
}

// encodings are the ways in which people's programs save text.
var encodings = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// asSaved returns a text in every encoding and with every line end.
func asSaved(text string) (files []string) {
	for _, e := range encodings {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			files = append(files, must(e.NewEncoder().String(strings.ReplaceAll(text, "\n", end))))
		}
	}
	return files
}

var cardFiles = []string{
	"fours=16,fives=20,sixes=30,small-straight=30,yahtzee=0",
	"fours=16, fives=20\nsixes=30, ss=30,\ny=0\n",
	"Fours: 16\nFives: 20 # lucky\n\nSixes 30\nSm. Straight\t30\nYahtzee = 0\nChance:\nAces\n",
	"Yahtzee\nGame 3\nDate: 2024-01-02\n\nBox,Points\nFours,16\nFives,20\nSixes,30\nTwos,\nTotal score,66\nBonus,35\nTotal,101\n" +
		"Small Straight,30\nYahtzee,0\nYahtzee Bonus,\nTotal of lower section,30\nGRAND TOTAL,131\nSaved on Sunday\n",
	"sep=;\n\"Feld\";\"Punkte\"\n\"Vierer\";\"16\"\nFünfer;20,00\nSechser;30\nKleine Straße;30\nKniffel;0\n;;\nEndsumme;96\n",
	",Box,How to score,Game 1,Game 2\n1,Fours,Count and add only fours,16.0,\n2,Fives,\"Count, and add\",20,\n3,Sixes,Add sixes,30,\n" +
		"4,Sm Straight,Score 30,30,\n5,Full House,Score 25,,\n6,Yahtzee,Score 50,0,\n",
	"Name,Fours,Fives,Sixes,Aces,Small Straight,Yahtzee,Total\nRed,16,20,30,,30,0,131\n",
	"| Box | Points |\n|---|---|\n| 4s | 16 |\n| 5s | 20 |\n| 6s | 30 |\n| ss | 30 |\n| y | 0 |\n",
	"Yahtzee,Game 1,,\nAces,,Small Straight,30\nFours,16,Chance,\nFives,20,Yahtzee,0\nSixes,30,,\n",
	"Upper,Fours,16\nUpper,Fives,20\nUpper,Sixes,30\nLower,Small Straight,30\nYahtzee,5 of a kind,0\n",
	"Points,Box\n16,Fours\n20,Fives\n,Twos\n30,Sixes\n30,Small Straight\n0,Yahtzee\n131,Grand total\n",
	"16\tFours\n20\tFives\n30\tSixes\n30\tSmall Straight\n0\tYahtzee\n",
	"Sunday match 2\nSaved 2024-01-02 10:30\nFours,1.6E+01,checked\nFives,20,\nSixes,30,\nChance,,checked\nss,30,\ny,0,\n",
	"Box,Points,Most\nFours,16,20\nFives,20,25\nSixes,30,30\nChance,,30\nss,30,30\ny,0,50\n",
	"Box\t\tPoints\nFours\t\t16\nFives\t\t20\nSixes\t\t30\nSmall Straight\t30\nYahtzee\t\t0\n",
	"- Fours - 16\nFives.....20\nSixes (6s) 30\nSmall Straight (30, fixed): 30\nFull House (25)\nBonus (63+): 35\nYahtzee 0\n",
	"4,16\n5,20\n6,30\nss,30\ny,0\n",
	"4 16\n5 20\n6 30\nss 30\ny 0\n",
	"Yahtzee 2026\n1. Fours: 16 pts\n2. Fives 20 points\n3) Sixes: 30\n+35 Bonus: 35\n4. Small Straight: 30pts\n5. Yahtzee: 0\n",
	"Box,Points,Note\nFours,16,\"Next time:\nTwos, 8\"\nFives,20,\nSixes,30,\nBonus if over 63,35,\n\"Small\nStraight\",30,\nYahtzee,0,\n",
	"Box,How to score,Red\nFours,,16\nFives,,20\nSixes,,30\nFull House,25 points,\nSmall Straight,30 points,30\nYahtzee,50 points,0\n",
	"Fours,16,\nFives,20,\nSixes,30,\nSubtotal,,66\nss,30,\ny,0,\n",
	"\"Fours,16\nFives,20\nSixes,30\nss,30\ny,0\"\n",
	"Box,How to score,Score\nFours = 4,Add fours,16\nFives = 5,Count # of fives,20\nSixes = 6,\"Add, then write\",30\nAces = 1,Add,\nss,Score 30,30\ny,50,0\n",
	"Fours,Count, and add,16\nFives,\"Add,20\nSixes,Add,30\nss,30\ny,0\n",
	"#,Points,Box\n1,16,Fours\n2,20,Fives\n3,30,Sixes\n4,30,ss\n5,0,y\n",
	"Box\t\tPoints\t\tNotes\nFours\t\t16\t\t2nd try\nFives\t\t20\nSixes\t\t30\nSmall Straight\t30\t\tlucky\nYahtzee\t\t0\n",
	"Family cup 3\nPlayed 12 March 2024\nFours\t= 16\nFives\t= 20\nSixes\t= 30\nss\t= 30\ny\t= 0\nNote: Full House scores 25 points\nPage 1 of 1\n",
	"Box:Points:Turn\nFours:16:2\nFives:20:1\nSixes:30:5\nss:30:3\ny:0:4\n",
	"Case;Points\nQuatre;16\nCinq;20\nSix;30\nPrime si 63;35\nTotal I;101\nPetite suite;30\nYam's;0\nTotal II;30\nTotal général;131\n",
	"Vak;Punten\nVieren;16\nVijven;20\nZessen;30\nSubtotaal;66\nKleine straat;30\nYahtzee;0\nTotaal generaal;131\n",
	"Ruutu;Pisteet\nNeloset;16\nViitoset;20\nKuutoset;30\nVälisumma;66\nPieni suora;30\nYatzy;0\nYhteensä;131\n",
	"Firere 16 poeng\nFemmere 20 poeng\nSeksere 30 poeng\nSum 66\nLiten straight 30\nHus\nYatzy 0\n",
}

func TestReadCard(t *testing.T) {
	same := []string{cardFiles[0]}
	for _, file := range cardFiles {
		same = append(same, asSaved(file)...)
	}
	same = append(same, "족보,점수\n포,16\n파이브,20\n식스,30\n스몰 스트레이트,30\n요트,0\n총점,131\n")
	checkParser(t, readCard,
		[][]string{
			same, {"empty", "", "\n\n", "empty\n", "Box,Points\nAces,\nTwos,\n", "Box,Points\n", "1,Aces,\n2,Twos,\n"},
			{"empty", "Box,Points,Seat\nAces,,77\nTwos,,31\n", "Box,How to score,Red\nAces,Add aces,\nFull House,25,\n"},
			{
				"empty", "Box,Red,Max\nAces,,5\n", "Red\t\tBox\t\tMax\n\t\tAces\t\t5\n", "Upper section;Max;Red\nOnes;5;\nTwos;10;\n",
				"Red,Box,How to score\n,Aces,\n,Full House,25\n", "ss,Sequence of 4,\nls,Sequence of 5,\n", "1,Upper,Aces\n2,Upper,Twos\n", "- 1\n- 2\n- fh\n",
				"#;Box;Red;Notes\n", "Box\t\tScore\tNotes\nTwos\t\t\tso close\nFull House\t\tlucky\n",
			},
			{"yahtzee=0,chance=22", "Hint,Box,Points\nFive alike,Yahtzee,0\nAll dice,Chance,22\n"},
			{"twos=4,fours=0", "#,Box,Score\n1,2,4\n2,4,0\n", "No,Box,Points\n1,1\n2,2,4\n3,3\n4,4,0\n"},
			{
				"twos=4,full-house=25", "Red: Twos: 4\nRed: Aces:\nFull House: 25, lucky\n", "Aces: , lucky\nTwos: 4, lucky\nFull House: 25\n",
				"Box\t\tPoints\t\tMax\nTwos\t\t4\t\t10\nFull House\t25\t\t25\nLg. Straight\t\t\t40\n",
				"Box\t\tHint\t\tPoints\nTwos\t\tCount, and add\t4\nFull House\tThree and two\t25\n",
				"Aces,,Chance,\nTwos,4,Yahtzee,\nTotal,4,Full House,25\nTotal,29\n",
				"Category\tRed\t\tCategory\tRed\nTwos\t\t4\t\tFull House\t25\n",
				"Turn,Box,Red\n2,Twos,4\n,Aces,\n1,Full House,25\n", "Player: Red\n2,Twos,4\n9,Full House,25\n",
				"1,,3k,\n2,4,4k,\n3,,fh,25\n4,,ss,\n5,,ls,\n6,,y,\n,,c,\n", "Upper,2,4\nLower,fh,25\n", "Twos,4\nFull House 25,\n",
				"# | Box | How to score | Score\n1 | Twos | | 4\n2 | Full House | 25 | 25\n3 | Yahtzee | 50 |\n",
				"Twos\t\tSum of 2s\t4\nFull House\t25 points\t25\nYahtzee\t\t50 points\n",
				"Twos\t\tFull House\t\tChance\n4\t\t25\n",
				"Aces\t\t\tThree of a Kind\t\nTwos\t4\t\tFull House\t25\nNote: 2 rolls left\n",
				"Box\t\tRed\tBlue\nTwos\t\t\t4\nFull House\t\t25\n",
				"Full House,25\ntwos=4,total=29\n",
				"Summer holiday 3\nTwos (2),4\nFull House (9),25\nRemember the large straight\n",
			},
			{"open=large-straight+chance,upper=55,lower=125,yahtzee=50", "open: ls, chance\nupper: 55\nlower: 125\nyahtzee: 50\n"},
		},
		map[string]string{
			"Box,Points\nAces,3\nFives,12\n":      "line 3, Fives=12: Fives holds 0, 5",
			"Aces,3\nTwos,4\nUpper total,8\n":     "line 3, Upper total=8: the boxes add up to 7",
			"Aces,3\nBonus,35\n":                  "line 2, Bonus=35: the upper boxes add up to 3",
			"Aces,3\nChance,20\nGrand total,25\n": "line 3, Grand total=25: the boxes add up to 23",
			"Aces,3\nAces,3\n":                    "line 2, Aces=3: Aces is named twice",
			"Onse,3\nTwos,4\n":                    "line 1, Onse=3: no box is called",
			"Aces,3\nFul Hous,25\n":               "line 2, Ful Hous=25: no box is called",
			"Aces,3\nTwos,four\n":                 "line 2, Twos=four: points are a whole number",
			"Aces,3,2\n":                          "line 1: \"Aces\" has points in a second column",
			"Box,Red,Blue\nAces,3,\nTwos,,4\n":    "line 3: \"Twos\" has points in a second column",
			"Twos,4\n\"Aces\nand so on\",3\n":     "line 2, Aces and so on=3: no box is called",
			"Full House,-\n":                      "write 0, or nothing",
			"Aces,Twos\n1,2\n3,4\n":               `line 3: "Aces" has points in a second column`,
			"Lucky dip,3\nTwos,4\n":               "line 1, Lucky dip=3: no box is called",
			"Box,Points\n,3\n":                    "line 2, =3: a box's name is missing",
			"Aces,#REF!\n":                        "line 1, Aces=#REF!: points are a whole number",
			"Aces 3 perhaps\n":                    `line 1: "Aces 3 perhaps" is not just a box and its points`,
			"Dear diary\n":                        "names no box",
			"PK\x03\x04\x00\x00":                  "not a text file",
			strings.Repeat("\n", typed.MaxFile+1): "limit of 1 MiB",
		})
}

// Each of these could be misread, or lose points, if it were not refused.
func TestDoubtfulCardFiles(t *testing.T) {
	checkParser(t, readCard, nil, map[string]string{
		"Aces 3\nSixes 24 ✓\n":                              `line 2: "Sixes 24 ✓" is not just a box and its points`,
		"Aces 3\nLarge straight crossed out\n":              "line 2: ",
		"Tiny little run 30\nAces 3\n":                      "line 1, Tiny little run=30: no box is called",
		"Aces (3)\nTwos (6)\n":                              "line 1: ",
		"Yahtzee 50 (+100)\nAces 5\n":                       "line 1: ",
		"Yahtzee,/\nAces,3\n":                               "line 1, Yahtzee=/: points are a whole number",
		"Aces;3\nGrand total;1,205\n":                       "line 2, Grand total=1205: the boxes add up to 3",
		"Twos,4\nUpper,Fuors,4\n":                           "line 2, Fuors=4: no box is called",
		"Twos,4\nAces,,3 ✓\n":                               "line 2, Aces=3 ✓: points are a whole number",
		"Box,Points\nRoom No 43,3\nTwos,4\n":                "line 2, Room No 43=3: no box is called",
		strings.Repeat("1,", 100_000) + "Aces,3\n":          "more than 2000 cells",
		"1,,5\n2,,10\n3,,15\n4,,20\n5,,25\n6,,30\ny,,50\n":  "line 1: these may be the numbers of a blank card",
		"Box,Points,Red\nAces,,3\n":                         `line 1: the points may be those under "Points" or "Red"`,
		"Box,Fives\nGame 1,10\n":                            "line 2, Game 1=10: no box is called",
		"Aces\t\tFull House\tChance\n\t\t25\t\t\t20\n":      "line 2, =20: a box's name is missing",
		"Aces,Twos,3\n":                                     "line 1, Twos=3: Twos holds",
		"Aces,3\ngot 6,Twoz\n":                              "line 2: ",
		"22;Chance\nUpper;My Threes;(6)\n":                  "line 2, Upper=(6)",
		"Box,Red,Blue\nUpper,Fours,8\n6,Sixes\n":            `line 3: "Sixes" has points in a second column`,
		"Aces,3\nChance,20\nTotal,3\n":                      "line 3, Total=3: the boxes add up to 23",
		"Aces,3\nTwos,,6\n":                                 `line 2: "Twos" has points in a second column`,
		"Box\tRed\tBlue\nAces\t3\nTwos\t\t6\n":              `line 3: "Twos" has points in a second column`,
		"Red,Box,Blue\n3,Aces,2\n4,Twos,6\n":                `line 2: "Aces" has points in a second column`,
		"1,4,3k,28\n2,8,4k,19\n":                            `line 1: "3k" has points in a second column`,
		"Box,How,Score,Max\nAces,Count, add,3,5\n":          `line 2: "Aces" has points in a second column`,
		"player,box,score\nred,ones,2\nblue,twos,4\n":       `line 3 is of another "player"`,
		"Box,Points,Red\nfh,25,\nss,30,\nls,40,\ny,50,\n":   `line 1: the points may be those under "Points" or "Red"`,
		"Aces,3\n" + strings.Repeat("and so on\n", 100_000): "more than 2000 cells",
	})
}

func TestCardFileUnderHouseRules(t *testing.T) {
	house := rules("official,upper-goal=20,upper-bonus=200")
	file := "Fours;20\nBonus for 20 or more;200\nTotal 1;220\nGrand total;220\n"
	if card, err := engine.ReadCard(house, strings.NewReader(file)); err != nil || card.String() != "fours=20" {
		t.Errorf("%q reads as %s, %v", file, card, err)
	}
}
