package cardfile_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/cardfile"
	"github.com/yahtzee/yahtzee/engine/internal/parsetest"
	"github.com/yahtzee/yahtzee/engine/typed"
)

func readCard(text string) (engine.Card, error) {
	return cardfile.Read(engine.Rules{}, strings.NewReader(text))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rules(text string) engine.Rules { return must(engine.ParseRules(text)) }

// encodings are the ways in which people's programs save a card.
var encodings = append(parsetest.Unicode(), charmap.Windows1252)

var cardFiles = []string{
	"fours=16,fives=20,sixes=30,small-straight=30,yahtzee=0",
	"fours=16, fives=20\nsixes=30, ss=30,\ny=0\n",
	"Fours: 16\nFives: 20 # lucky\n\nSixes 30\nSm. Straight\t30\nYahtzee = 0\nChance:\nAces\n",
	"Yahtzee\nGame 3\nDate: 2024-01-02\n\nBox,Points\nFours,16\nFives,20\nSixes,30\nTwos,\nTotal score,66\nBonus,35\nTotal,101\n" +
		"Small Straight,30\nYahtzee,0\nYahtzee Bonus,\nTotal of lower section,30\nGRAND TOTAL,131\n# Saved on Sunday\n",
	"sep=;\n\"Feld\";\"Punkte\"\n\"Vierer\";\"16\"\nFünfer;20,00\nSechser;30\nKleine Straße;30\nKniffel;0\n;;\nEndsumme;96\n",
	",Box,How to score,Game 1,Game 2\n1,Fours,Count and add only fours,16.0,\n2,Fives,\"Count, and add\",20,\n3,Sixes,Add sixes,30,\n" +
		"4,Sm Straight,Score 30,30,\n5,Full House,Score 25,,\n6,Yahtzee,Score 50,0,\n",
	"Name,Fours,Fives,Sixes,Aces,Small Straight,Yahtzee,Total\nRed,16,20,30,,30,0,131\n",
	"| Box | Points |\n|---|---|\n| 4s | 16 |\n| 5s | 20 |\n| 6s | 30 |\n| ss | 30 |\n| y | 0 |\n",
	"Yahtzee,Game 1,,\nAces,,Small Straight,30\nFours,16,Chance,\nFives,20,Yahtzee,0\nSixes,30,,\n",
	"Upper,Fours,16\nUpper,Fives,20\nUpper,Sixes,30\nLower,Small Straight,30\nLower,5 of a kind,0\n",
	"Points,Box\n16,Fours\n20,Fives\n,Twos\n30,Sixes\n30,Small Straight\n0,Yahtzee\n131,Grand total\n",
	"Sunday match 2\nSaved 2024-01-02 10:30\nFours,1.6E+01,\nFives,20,\nSixes,30,\nChance,,\nss,30,\ny,0,\n",
	"Box,Points,Most\nFours,16,20\nFives,20,25\nSixes,30,30\nChance,,30\nss,30,30\ny,0,50\n",
	"Box\t\tPoints\nFours\t\t16\nFives\t\t20\nSixes\t\t30\nSmall Straight\t30\nYahtzee\t\t0\n",
	"- Fours - 16\nFives.....20\nSixes (6s) 30\nSmall Straight (30): 30\nFull House (25):\nBonus (63+): 35\nYahtzee 0\n",
	"4,16\n5,20\n6,30\nss,30\ny,0\n",
	"4 16\n5 20\n6 30\nss 30\ny 0\n",
	"Yahtzee 2026\n1. Fours: 16 pts\n2. Fives 20 points\n3) Sixes: 30\n+35 Bonus: 35\n4. Small Straight: 30pts\n5. Yahtzee: 0\n",
	"Box,Points,Note\nFours,16,\"Next time:\nTwos, 8\"\nFives,20,\nSixes,30,\nBonus if over 63,35,\n\"Small\nStraight\",30,\nYahtzee,0,\n",
	"Box,How to score,Score\nFours,,16\nFives,,20\nSixes,,30\nFull House,25 points,\nSmall Straight,30 points,30\nYahtzee,50 points,0\n",
	"Fours,16,\nFives,20,\nSixes,30,\nSubtotal,,66\nss,30,\ny,0,\n",
	"Box,How to score,Score\nFours = 4,Add fours,16\nFives = 5,Count # of fives,20\nSixes = 6,\"Add, then write\",30\nAces = 1,Add,\nss,Score 30,30\ny,50,0\n",
	"#,Points,Box\n1,16,Fours\n2,20,Fives\n3,30,Sixes\n4,30,ss\n5,0,y\n",
	"Family cup 3\nPlayed 12 March 2024\nFours\t= 16\nFives\t= 20\nSixes\t= 30\nss\t= 30\ny\t= 0\nNote: Full House scores 25 points\n",
	"Case;Points\nQuatre;16\nCinq;20\nSix;30\nPrime si 63;35\nTotal I;101\nPetite suite;30\nYam's;0\nTotal II;30\nTotal général;131\n",
	"Vak;Punten\nVieren;16\nVijven;20\nZessen;30\nSubtotaal;66\nKleine straat;30\nYahtzee;0\nTotaal generaal;131\n",
	"Ruutu;Pisteet\nNeloset;16\nViitoset;20\nKuutoset;30\nVälisumma;66\nPieni suora;30\nYatzy;0\nYhteensä;131\n",
	"Firere 16 poeng\nFemmere 20 poeng\nSeksere 30 poeng\nSum 66\nLiten straight 30\nHus\nYatzy 0\n",
}

func TestOrdinaryFilesOpen(t *testing.T) {
	same := []string{cardFiles[0]}
	for _, file := range cardFiles {
		same = append(same, parsetest.AsSaved(file, encodings)...)
	}
	same = append(same, "족보,점수\n포,16\n파이브,20\n식스,30\n스몰 스트레이트,30\n요트,0\n총점,131\n")
	parsetest.Check(t, readCard, [][]string{
		same,
		{"empty", "", "\n\n", "empty\n", "Box,Points\nAces,\nTwos,\n", "Box,Points\n", "Box,Points,Max\nAces,,5\n", "Aces,\nTotal,0\n"},
		{"yahtzee=0,chance=22", "Hint,Box,Points\nFive alike,Yahtzee,0\nAll dice,Chance,22\n", "Yahtzee 0\nChance 22"},
		{"twos=4,fours=0", "#,Box,Score\n1,2,4\n2,4,0\n", "No,Box,Points\n1,1\n2,2,4\n3,3\n4,4,0\n"},
		{
			"twos=4,full-house=25",
			"Aces,,Chance,\nTwos,4,Yahtzee,\nTotal,4,Full House,25\nTotal,29\n",
			"Category\tScore\t\tCategory\tScore\nTwos\t4\t\tFull House\t25\n",
			"Turn,Box,Points\n2,Twos,4\n,Aces,\n1,Full House,25\n", "Upper,2,4\nLower,fh,25\n", "Twos,4\nFull House 25,\n",
			"# | Box | How to score | Score\n1 | Twos | | 4\n2 | Full House | 25 | 25\n3 | Yahtzee | 50 |\n",
			"Aces\t\t\tThree of a Kind\t\nTwos\t4\t\tFull House\t25\nNote: 2 rolls left\n",
			"Full House,25\ntwos=4,total=29\n", "{\n  \"twos\": 4,\n  \"full_house\": 25\n}\n", `{"twos":4,"full-house":25}`,
			"Player:,Red\nDate,2024-01-02\nTwos,4\nFull House,25\n", "rules: Official\nTwos 4\nFull House 25\n",
			"Yahtzee with Grandma, 12 March 2024\n\nBox   Points\n---   ------\nTwos       4\nFull House 25\n",
			"## Upper\n| Box | Score |\n|:--|--:|\n| Twos | 4 |\n## Lower\n| Box | Score |\n|:--|--:|\n| Full House | 25 |\n\n**Total: 29**\n",
			"UPPER SECTION,HOW TO SCORE,GAME #1,GAME #2\nTwos = 2,Count and add only twos,,4\nTOTAL SCORE,,,4\n" +
				"BONUS (If total score is 63 or over),SCORE 35,,0\nLOWER SECTION,HOW TO SCORE,GAME #1,GAME #2\nFull House,SCORE 25,,25\n" +
				"Sm. Straight (Sequence of 4),SCORE 30,,\nYAHTZEE,5 of a kind,,\nGRAND TOTAL,,,29\n",
		},
		{"open=large-straight+chance,upper=55,lower=125,yahtzee=50", "open: ls, chance\nupper: 55\nlower: 125\nyahtzee: 50\n", "open,ls+c\nupper,55\ntotal,180\ny,50"},
		{"total=251", "Total: 251\n"},
	}, nil)
}

func TestReleasedFilesOpen(t *testing.T) {
	for _, name := range []string{"card-utf-16.csv", "card-windows-1252.csv"} {
		card, err := readCard(string(must(os.ReadFile("testdata/" + name))))
		if err != nil || card.String() != "ones=3,fives=15,large-straight=40" {
			t.Errorf("%s reads as %s, %v", name, card, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	parsetest.Check(t, readCard, nil, map[string]string{
		"Fives,12":                            "line 1, Fives=12: Fives holds 0, 5",
		"Box,Points\nAces,3\nFives,12\n":      "line 3, Fives=12: Fives holds 0, 5",
		"Aces,3\nTwos,4\nUpper total,8\n":     "line 3, Upper total=8: the boxes add up to 7",
		"Aces,3\nBonus,35\n":                  "line 2, Bonus=35: the upper boxes add up to 3",
		"Aces,3\nChance,20\nTotal,3\n":        "line 3, Total=3: the boxes add up to 23",
		"Aces;3\nGrand total;1,205\n":         "line 2, Grand total=1205: the boxes add up to 3",
		"Aces,3\nAces,3\n":                    "line 2, Aces=3: Aces is named twice",
		"Onse,3\nTwos,4\n":                    `line 1: no box is called "Onse": did you mean ones?`,
		"Aces 3\nFul Hous 25\n":               `line 2: no box is called "Ful Hous": did you mean full-house?`,
		"Aces,3\nTwos,four\n":                 "line 2, Twos=four: points are a whole number",
		"Aces,#REF!\n":                        "line 1, Aces=#REF!: points are a whole number",
		"Full House,-\n":                      "write 0 for a crossed-out box, or nothing",
		"Aces,3,2\n":                          `line 1: "Aces" has a number outside the column of points`,
		"Box,Points,Red\nAces,,3\n":           `line 1: the heading "Red" is not known to mean points`,
		"Box,Value,Score\nFull House,25,\n":   `line 1: the points may be those under "Value" or "Score"`,
		"name,box,score\nred,1s,2\nblue,2s,4": `line 3: this row belongs to another "name"`,
		"Aces 3\nSixes 24 ✓\n":                `line 2: "Sixes 24 ✓" is not just a box and its points: write it as in "Sixes 24"`,
		"rules=yatzy\nOnes 3\n":               "line 1: \"rules=yatzy\" names other rules",
		"Box,Points,Note\n1s,3,\"so\n2s,4,\n": "line 2: a quotation mark opens a cell",
		"PK\x03\x04\x00\x00":                  "not a text file",
		"1\x00=\x003\x00":                     "UTF-16 without a byte-order mark",

		strings.Repeat("\n", typed.MaxFile+1):               "limit of 1 MiB",
		strings.Repeat("1,", 100_000) + "Aces,3\n":          "line 1: ",
		"Aces,3\n" + strings.Repeat("and so on\n", 100_000): "more than 5000 cells",
	})
}

// Each of these files could be misread, or lose points, if it were not refused at that line.
func TestDoubtfulFilesAreRefused(t *testing.T) {
	for line, files := range map[int][]string{
		1: {
			"Dear diary\n", "Tiny little run 30\nAces 3\n", "Lucky dip,3\nTwos,4\n", "Aces (3)\nTwos (6)\n", "Full House (25)\nAces 3\n",
			"Yahtzee 50 (+100)\nAces 5\n", "Yahtzee (+100) 50\nAces 5\n", "Yahtzee (x2),50\n", "Yahtzee,/\nAces,3\n", "X Yahtzee\nAces 3\n",
			"Yahtzee crossed out\nAces 3\n", "Yahtzee ✓\nAces 3\n", "Kniffel gestrichen\nEinser 3\n", "Got 24 in sixes today\nAces,3\n",
			"Aces 3 perhaps\n", "1,,5\n2,,10\n3,,15\n", "1,Aces\n2,Twos\n", "Aces,Twos,4\n", "Yahtzee, Large Straight, 0\n", "1,4,3k,28\n2,8,4k,19\n",
			"Box,Red\nAces,3\n", "Box Max\nAces 5\n", ",Par\nAces,3\n", "Box,Points needed\nAces,3\n", "Box,Max points\nAces,5\n", "Max\n5,Aces\n",
			"Red,Box,Blue\n3,Aces,2\n", "Red,,Blue,\nAces,3,Fives,15\n", "Box,Points,Game 1\nfh,25,\n", "Full House,25,not yet\n",
			"Aces = 1,Add the aces,\n", "Yahtzee: 5O\nAces: 3\n", "Maximum points\nAces,5\n", "#1,Aces,3\n",
			"16\tFours\n20\tFives\n30\tSixes\n30\tSmall Straight\n0\tYahtzee\n", "Aces,3,Fives,15,Chance,20\n",
			"Game 1,Box,Game 1,Box\n,Aces,5,Chance\n", "Points,Box,Points,Box\n3,Aces,5,Chance\n",
		},
		2: {
			"Aces 3\nLarge straight crossed out\n", "Aces 3\n✗ Yahtzee\n", "Aces,3\n~~Yahtzee~~,\n", "Aces,3\nYahtzee (scratched),\n",
			"Aces,3\nYahtzee,*\n", "Aces,3\nComment,Twos\n", "Aces\n3\n", "Aces,\n3,\n", "Aces,,Twos,\n3,,4,\n", "Aces 3\n4 Fours\n", "Yahtzee 50\n+100 bonus\n", "Aces,3\nTwos,,6\n",
			"Twos,4\nUpper,Fuors,4\n", "Box,Points\n,3\n", "Box,Points\nRoom No 43,3\n", "Box,Max,Points\nAces,3\n", "Aces 3\nPlayer 2\nTwos 4\n",
			"Box,Points,Notes\nYahtzee,,crossed out\n", "Box,Points,Notes\nChance,,22 pts\n", "Box,Game 1,Game 2\nAces,3,2\n",
			"Box\t\tPoints\tMax\nFull House\t\t25\n", "Box,Notes,Score\nAces,Count, add,3\n", "Aces,3\ngot 6,Twoz\n",
		},
		3: {"Aces,Twos\n1,2\n3,4\n", "Box,Game 1\nAces,3\nBox,Game 2\nTwos,4\n", "Red,Points\nAces,3\nBlue,Points\nTwos,4\n"},
	} {
		for _, file := range files {
			card, err := readCard(file)
			if refusedLine(err) != line {
				t.Errorf("%q reads as %s, %v; want a refusal of line %d", file, card, err, line)
			}
		}
	}
}

// refusedLine returns the line that an error names, or 0.
func refusedLine(err error) (line int) {
	if _, notNamed := fmt.Sscanf(fmt.Sprint(err), "line %d", &line); notNamed != nil {
		return 0
	}
	return line
}

func TestLateAccentsChangeNoCard(t *testing.T) {
	for _, start := range []string{strings.Repeat("# plain\n", 200), "# é\n" + strings.Repeat("#\n", 600)} {
		for _, e := range []encoding.Encoding{unicode.UTF8, charmap.Windows1252} {
			for _, line := range []string{"Fünfer 15", "Fünfer;15", "Fives\u00a015", "Feld;Punkte;Notiz\nFives;15;schön"} {
				file := must(e.NewEncoder().String(start + line + "\n"))
				if card, err := readCard(file); card.String() != "fives=15" {
					t.Errorf("%q in %s reads as %s, %v", line, e, card, err)
				}
			}
		}
	}
	for _, note := range []string{"Fives 15 # schön", "Fives 15\nNote: schön", "Box;Points;Notes\nFives;15;schön\nSixes;;später"} {
		for _, file := range parsetest.AsSaved(strings.Repeat("# plain\n", 200)+note, encodings) {
			if card, err := readCard(file); card.String() != "fives=15" {
				t.Errorf("a late %q reads as %s, %v", note, card, err)
			}
		}
	}
	for _, line := range []string{"Yahtzee ✓\nAces 3", "Yahtzee ✗\nAces 3", "Große Straße\u00a0×\nAces 3", "Fünfer ×\nAces 3", "Box,Points,Notes\nYahtzee,,✗"} {
		_, err := readCard(strings.Repeat("# plain\n", 200) + line + "\n")
		parsetest.Refused(t, line, err, "save it as UTF-8")
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range cardFiles {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		card, err := readCard(text)
		if err != nil {
			if message := err.Error(); strings.ContainsAny(message, "\n\r\x1b") || len(message) > 3000 {
				t.Errorf("%q is refused with %q", text, message)
			}
		} else if again, err := readCard(card.String()); again != card {
			t.Errorf("%q reads as %s, and that as %s, %v", text, card, again, err)
		}
	})
}

func TestCardFileUnderHouseRules(t *testing.T) {
	house := rules("official,upper-goal=20,upper-bonus=200")
	file := "Fours;20\nBonus for 20 or more;200\nTotal 1;220\nGrand total;220\n"
	if card, err := cardfile.Read(house, strings.NewReader(file)); err != nil || card.String() != "fours=20" {
		t.Errorf("%q reads as %s, %v", file, card, err)
	}
}
