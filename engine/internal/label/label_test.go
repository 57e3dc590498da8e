package label

import (
	"strings"
	"testing"
)

func TestNoNameHasTwoMeanings(t *testing.T) {
	for language, kinds := range names {
		for kind, list := range kinds {
			for name := range strings.SplitSeq(list, ",") {
				if got := Of(name); got != kind {
					t.Errorf("%s %q has kind %d, but folds to a name of kind %d", language, name, kind, got)
				}
			}
		}
	}
}

func TestOf(t *testing.T) {
	for want, list := range map[Kind]string{
		Twos:          "TVÅOR,Tvaor,To’ere,ﾃﾞｭｰｽ,Tweeen,듀스",
		SmallStraight: "Small straights,Little Straight,Ｓ．ストレート,S. Straight",
		LargeStraight: "Høj,HOJ,Long straights,Grosse Strasse",
		Yahtzee:       "Yahtzees,Yams",
		UpperBonus:    "+35 Bonus,Bonus if over 70,Bonus si 63 ou plus,ボーナス+20",
		UpperTotal:    "Total 1,Total I,Summe Teil 1,Summa 1,合計1",
		Total:         "Total 2,Total III,Totaal deel 2,Totals",
		// Voicing marks, small kana and final consonants make other words.
		0: "テュース,ベア,ヘア,ホーナス,ヨツト,폭,식,Yahtzee bonus 100,Total 63,Straight",
	} {
		for name := range strings.SplitSeq(list, ",") {
			if got := Of(name); got != want {
				t.Errorf("%q has kind %d, want %d", name, got, want)
			}
		}
	}
}

func TestOnlyNearNamesAreSuggested(t *testing.T) {
	for name, want := range map[string]Kind{
		"Onse": Ones, "Etttor": Ones, "Litle straight": SmallStraight, "フルハス": FullHouse,
		"Tiny straight": 0, "Straight": 0, "Lucky dip": 0, "zz": 0, "Jedynki": 0,
	} {
		box, ok := Nearest(name)
		if ok != (want != 0) || ok && Kind(box)+Ones != want {
			t.Errorf("%q suggests box %d, %v; want kind %d", name, box, ok, want)
		}
	}
}
