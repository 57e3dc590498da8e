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
					t.Errorf("%s %q has kind %q, but folds to a name of kind %q", language, name, kind, got)
				}
			}
		}
	}
}

func TestOf(t *testing.T) {
	for want, list := range map[Kind]string{
		"twos":           "TVÅOR,Tvaor,To’ere,ﾃﾞｭｰｽ,Tweeen,듀스",
		"small-straight": "Small straights,Little Straight,Ｓ．ストレート,S. Straight",
		"large-straight": "Høj,HOJ,Long straights,Grosse Strasse",
		"yahtzee":        "Yahtzees,Yams",
		"tower":          "TÅRN,Torn,Torni,Torre",
		UpperBonus:       "+35 Bonus,Bonus if over 70,Bonus si 63 ou plus,ボーナス+20",
		UpperTotal:       "Total 1,Total I,Summe Teil 1,Summa 1,合計1",
		Total:            "Total 2,Total III,Totaal deel 2,Totals",
		// Voicing marks, small kana and final consonants make other words.
		Unknown: "テュース,ベア,ヘア,ホーナス,ヨツト,폭,식,Yahtzee bonus 100,Total 63,Straight",
	} {
		for name := range strings.SplitSeq(list, ",") {
			if got := Of(name); got != want {
				t.Errorf("%q has kind %q, want %q", name, got, want)
			}
		}
	}
}

func TestOnlyNearNamesAreSuggested(t *testing.T) {
	for name, want := range map[string]Kind{
		"Onse": "ones", "Etttor": "ones", "Litle straight": "small-straight", "フルハス": "full-house",
		"Tiny straight": Unknown, "Straight": Unknown, "Lucky dip": Unknown, "zz": Unknown, "Jedynki": Unknown,
	} {
		box, ok := Nearest(name)
		if ok != (want != Unknown) || ok && box != want {
			t.Errorf("%q suggests box %q, %v; want kind %q", name, box, ok, want)
		}
	}
}
