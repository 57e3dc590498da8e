package api

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
)

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

func TestOdds(t *testing.T) {
	for _, c := range []struct {
		record, title string
		chance        float64
		move          string
	}{
		{"", "Yahtzee", 2783176.0 / 60466176, ""},
		{"33345", "Yahtzee", 121.0 / 1296, "hold 333"},
		{"12466 hold 66 12466", "Three Sixes", 1 - 125.0/216, "hold 66"},
		{"? ? 12466", "Yahtzee", 0, ""},
	} {
		all := must(shared.odds(t.Context(), gameRequest{Record: c.record}))
		got := all[slices.IndexFunc(all, func(o oddsView) bool { return o.Title == c.title })]
		move := ""
		if got.Move != nil {
			move = got.Move.Move
		}
		if len(all) != 13 || !near(got.Chance, c.chance, 1e-9) || move != c.move {
			t.Errorf("%q: %d odds, and %s has %v by %q", c.record, len(all), c.title, got.Chance, move)
		}
	}
	if left := must(shared.odds(t.Context(), gameRequest{Record: "card: 6=18,y=0"})); len(left) != 11 {
		t.Errorf("filled boxes have odds: %+v", left)
	}
}

func TestVerdict(t *testing.T) {
	wrong := must(shared.verdict(t.Context(), gameRequest{Record: "11666", Move: "score full-house"}))
	if wrong.Right || !near(wrong.Loss, 11.20, 0.005) || wrong.Best.Move != "hold 666" ||
		!strings.HasPrefix(wrong.Reason, `It beats "score full-house" by 11.20 points`) {
		t.Errorf("the full house: %+v", wrong)
	}
	right := must(shared.verdict(t.Context(), gameRequest{Record: "11666", Move: "hold 666"}))
	if !right.Right || right.Loss != 0 || right.Mistake != nil || !strings.HasPrefix(right.Reason, "It beats") {
		t.Errorf("the sixes: %+v", right)
	}
	for _, r := range []gameRequest{{Record: "11666", Move: "hold 5"}, {Record: "? ? 11666", Move: "hold 6"}, {Record: "11666"}, {Move: "hold 1"}} {
		if _, err := shared.verdict(t.Context(), r); err == nil {
			t.Errorf("%+v has a verdict", r)
		}
	}
}

// wholeGame has each line's start, such as "Red: 12346 score", fill every box in turn.
func wholeGame(starts ...string) (record string) {
	for box := range strings.FieldsSeq("fh 1 2 3 4 5 6 3k 4k ss ls y c") {
		for _, start := range starts {
			record += start + " " + box + "\n"
		}
	}
	return record
}

func TestGrade(t *testing.T) {
	record := "player: Red\nplayer: Hard=optimal\nplayer: Blue\n" + wholeGame("Red: 11666 score", "Hard: 12346 score", "Blue: ? ? 12346 score")
	grade := must(shared.grade(t.Context(), gameRequest{Record: record}))
	if len(grade.Players) != 2 || !grade.Players[0].Whole || grade.Players[1].Whole {
		t.Fatalf("want Red's whole game and Blue's partly seen one: %+v", grade)
	}
	red := grade.Players[0]
	reviewed := must(shared.review(t.Context(), gameRequest{Record: record}))[0]
	if !near(red.Errors, reviewed.Errors, 1e-4) || len(red.Mistakes) != mistakesKept || len(red.Habits) == 0 {
		t.Errorf("the review has %v errors: %+v", reviewed.Errors, red)
	}
	worst := red.Mistakes[0]
	if slices.ContainsFunc(reviewed.Decisions, func(d decisionView) bool { return d.Loss > worst.Loss+1e-4 }) {
		t.Errorf("%+v is not the costliest", worst)
	}
	dealt := must(shared.practice(t.Context(), practiceRequest{Rules: grade.Rules, Drill: &worst.drill}))
	if dealt.Drill.ID != worst.ID || dealt.Players[0].Card != worst.Card || dealt.Advice != nil {
		t.Errorf("%+v is dealt as %+v", worst, dealt)
	}
	if _, err := shared.grade(t.Context(), gameRequest{Record: "11666"}); err == nil {
		t.Error("an unfinished game has a grade")
	}
}

func TestFollowingTheCoachIsNoHabit(t *testing.T) {
	// With seven boxes open and far behind, Red gives up 1.33 points for a better chance of winning.
	record := "player: Red\nplayer: Blue\ncard: Red: 1=1,2=2,3=3,4=4,5=5,6=6\ncard: Blue: 1=3,2=6,3=9,4=12,5=15,6=18\nRed: ? ? 11266"
	advice := must(shared.coach(t.Context(), gameRequest{Record: record}))
	record += " " + advice.Options[0].Move + "\nBlue: chance=20\n"
	for box := range strings.FieldsSeq("3k 4k fh ss ls y") {
		record += fmt.Sprintf("Red: %[1]s=0\nBlue: %[1]s=0\n", box)
	}
	red := must(shared.grade(t.Context(), gameRequest{Record: record})).Players[0]
	if !near(red.Errors, 1.3319, 1e-4) || len(red.Habits) > 0 || len(red.Mistakes) > 0 {
		t.Errorf("got %+v, want 1.3319 in errors, no habit and nothing to practise", red)
	}
}

func TestGameID(t *testing.T) {
	id := func(record string) string { return must(shared.game(t.Context(), gameRequest{Record: record})).ID }
	record := wholeGame("11666 score")
	if id(record) != id("date: 2024-02-29\n# again\n"+record) {
		t.Error("a date or a comment makes another game")
	}
	if id(record) == id("12666 hold 666 "+record) {
		t.Error("another move makes the same game")
	}
}

func TestSkill(t *testing.T) {
	// The standard deviation is 10, and Student's t for two degrees of freedom is 4.303.
	skill := must(shared.skill(t.Context(), skillRequest{Rules: "yacht", Errors: []float64{30, 20, 10}, Scale: true}))
	if skill.Errors.Value != 20 || !near(skill.Errors.Margin, 43.03/math.Sqrt(3), 0.01) || !near(skill.Trend.Value, -10, 1e-9) {
		t.Errorf("errors %+v, trend %+v", skill.Errors, skill.Trend)
	}
	if len(skill.Scale) != 3 || len(skill.Sentences) != 3 {
		t.Errorf("%+v", skill)
	}
	if one := must(shared.skill(t.Context(), skillRequest{Errors: []float64{30}})); one.Errors != nil || len(one.Sentences) > 0 {
		t.Errorf("one game gives %+v", one)
	}
	if _, err := shared.skill(t.Context(), skillRequest{Errors: []float64{1e308, 1e308}}); err == nil {
		t.Error("impossible errors are taken")
	}
}

func TestInstructivePositions(t *testing.T) {
	for _, rules := range []string{"official", "yacht,rolls=1", "yacht,rolls=4,order=forced"} {
		seen := map[string]bool{}
		for seed := range uint64(10) {
			dealt := must(shared.practice(t.Context(), practiceRequest{Rules: rules, Seed: seed}))
			seen[dealt.Drill.ID] = true
			options := must(shared.coach(t.Context(), gameRequest{Record: dealt.Record})).Options
			for _, o := range []optionView{options[0], options[len(options)-1]} {
				verdict := must(shared.practice(t.Context(), practiceRequest{Rules: rules, Drill: &dealt.Drill, Move: o.Move})).Verdict
				if verdict.Loss != o.Loss || verdict.Right != (o.Move == options[0].Move) {
					t.Errorf("%s%s costs %v: %+v", dealt.Record, o.Move, o.Loss, verdict)
				}
			}
		}
		if len(seen) < 9 {
			t.Errorf("%s: ten seeds deal %d positions", rules, len(seen))
		}
	}
	_, err := shared.practice(t.Context(), practiceRequest{Rules: "yacht,rolls=1,order=forced"})
	if err == nil || !strings.Contains(err.Error(), "nothing to practise") {
		t.Errorf("with no choice at all: %v", err)
	}
}

// The longest game, after the most comments that can be opened, still fits a request in both of its forms.
func TestDownloadedRecordOpensAgain(t *testing.T) {
	turns := fmt.Sprintf("rules: official,rolls=%d\n", engine.MaxRolls)
	var starts []string
	for seat := range engine.MaxPlayers {
		name := strings.Repeat("𝔸", 39) + string(rune('a'+seat))
		turns += "player: " + name + "\n"
		starts = append(starts, name+": "+strings.Repeat("12346 hold 1234 ", engine.MaxRolls-1)+"12346 score")
	}
	turns += wholeGame(starts...)
	comments := func(text string, size int) string {
		return strings.Repeat("# "+strings.Repeat(text, 1020)+"\n", size>>10)
	}

	record := must(shared.game(t.Context(), gameRequest{File: []byte(comments("x", mostNotes-2048) + turns)})).Record
	for _, r := range []gameRequest{{Record: record}, {File: []byte(record)}} {
		if size := len(must(json.Marshal(r))); size > typed.MaxFile {
			t.Errorf("the request has %d bytes", size)
		}
		must(shared.game(t.Context(), r))
	}
	for _, file := range []string{comments("x", mostNotes+2048), comments(`\`, mostNotes*2/3)} {
		if _, err := shared.game(t.Context(), gameRequest{File: []byte(file + turns)}); err == nil || !strings.Contains(err.Error(), "comments") {
			t.Errorf("%d bytes of comments: %v", len(file), err)
		}
	}
}
