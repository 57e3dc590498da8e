package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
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
	if left := must(shared.odds(t.Context(), gameRequest{Record: "card: 6=18,y=0"})); len(left) != 12 || left[6].Box != "extra-yahtzee" {
		t.Errorf("filled boxes have odds: %+v", left)
	}
}

func TestVerdict(t *testing.T) {
	wrong := must(shared.verdict(t.Context(), gameRequest{Record: "11666", Move: "score full-house"}))
	if wrong.Right || !near(wrong.Loss, 11.20, 0.005) || wrong.Best.Move != "hold 666" ||
		!strings.HasPrefix(wrong.Reason, "On average, holding 6 6 6 is about 11 points better than scoring Full House: ") {
		t.Errorf("the full house: %+v", wrong)
	}
	right := must(shared.verdict(t.Context(), gameRequest{Record: "11666", Move: "hold 666"}))
	if !right.Right || right.Loss != 0 || right.Mistake != nil || !strings.HasPrefix(right.Reason, "On average, holding 6 6 6 is") {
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
	if !near(red.Errors, reviewed.Cost, 1e-4) || len(red.Mistakes) != mistakesKept || len(red.Habits) == 0 {
		t.Errorf("the review has %v errors: %+v", reviewed.Cost, red)
	}
	worst := red.Mistakes[0]
	if slices.ContainsFunc(reviewed.Decisions, func(d decisionView) bool { return d.Cost.Chance > worst.WinLoss+1e-4 }) {
		t.Errorf("%+v is not the costliest", worst)
	}
	dealt := must(shared.practice(t.Context(), practiceRequest{Rules: grade.Rules.String(), Drill: &worst.drill}))
	if dealt.Drill.ID != worst.ID || dealt.Players[dealt.Seat].Card != worst.Card || len(worst.Vs) != 2 || !slices.Equal(dealt.Drill.Vs, worst.Vs) || dealt.Advice != nil {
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
	if red.Errors != 0 || len(red.Habits) > 0 || len(red.Mistakes) > 0 {
		t.Errorf("got %+v, want no errors, no habit and nothing to practise", red)
	}
}

// Scoring now wins for certain, and rolling all dice again is best for points.
func TestPracticeKnowsTheOpponents(t *testing.T) {
	const card = "1=3,2=6,3=9,4=12,5=15,6=18,3k=22,4k=20,fh=25,ss=30,ls=40,y=0"
	const record = "player: Opp\nplayer: Me\ncard: Opp: " + card + ",c=16\ncard: Me: " + card + "\nMe: 33344 hold none 11223 hold none 12246 score chance"
	me := must(shared.grade(t.Context(), gameRequest{Record: record})).Players[0]
	if len(me.Mistakes) != 1 || me.Errors != 0 {
		t.Fatalf("want one mistake that cost no points: %+v", me)
	}
	for move, right := range map[string]bool{"score chance": true, "hold none": false} {
		v := must(shared.practice(t.Context(), practiceRequest{Drill: &me.Mistakes[0].drill, Move: move})).Verdict
		if v.Right != right || v.Best.Move != "hold none" || !strings.HasPrefix(v.Reason, "The chance of winning is 100% after ") {
			t.Errorf("%s: %+v", move, v)
		}
	}
}

func TestAdviceForPointsSaysWhy(t *testing.T) {
	request := gameRequest{Record: "player: Red\nplayer: Blue\nRed: 11666"}
	small := New(engine.Rules{}, solver.Options{MaxMemory: 40 << 20})
	if advice := must(small.coach(t.Context(), request)); advice.Chances || !strings.Contains(advice.Remarks[0], "too large to solve until turn") {
		t.Errorf("with little memory: %q", advice.Remarks)
	}
	light := New(engine.Rules{}, solver.Options{MaxMemory: 216 << 20})
	light.light = true
	if advice := must(light.coach(t.Context(), request)); advice.WinFrom != 4 || !strings.Contains(advice.Remarks[0], "to win from turn 4 on") {
		t.Errorf("in a browser: %q", advice.Remarks)
	}
	if !must(shared.coach(t.Context(), request)).Chances {
		t.Error("the server does not play to win in the first turn")
	}
}

// Stored grades, sent a few at a time, give the figures that the review of the records gives.
func TestLearnersAgreeWithTheReview(t *testing.T) {
	var games []skill.Reviewed
	var learners []learnerView
	for i, text := range []string{wholeGame("11666 score"), "player: you\n" + wholeGame("12346 hold 1 11235 score"), "rules: rolls=2\n" + wholeGame("11666 score")} {
		game := must(record.Read(strings.NewReader(text)))
		games = append(games, skill.Reviewed{Game: game, Players: must(review.Game(t.Context(), shared.cache, game))})
		grade := must(shared.grade(t.Context(), gameRequest{Record: text}))
		sent := must(json.Marshal(learnersRequest{Grades: []gradeView{*grade}, First: i, Earlier: learners}))
		learners = must(shared.Routes()["learners"](t.Context(), bytes.NewReader(sent))).([]learnerView)
	}
	careers := must(skill.Assess(t.Context(), solver.NewCache(solver.Options{MaxMemory: 1}), games, solver.Options{MaxMemory: 1})).Careers
	if len(learners) != 2 || len(careers) != 2 || !slices.Equal(learners[0].Games, [][2]int{{0, 0}, {1, 0}}) {
		t.Fatalf("the page has %+v, and the review %+v", learners, careers)
	}
	for i, c := range careers {
		sameErrors := slices.EqualFunc(learners[i].Errors, c.Errors, func(a, b float64) bool { return near(a, b, 1e-4) })
		sameHabits := slices.EqualFunc(learners[i].Habits, c.Habits, func(a habitView, b review.Habit) bool {
			return a.Habit == b.Description && a.Count == b.Count && near(a.Loss, b.Loss, 2e-4) && a.Example == coach.Example(c.Rules, b)
		})
		if !sameErrors || !sameHabits {
			t.Errorf("the page has %+v, and the review %+v", learners[i], c)
		}
	}
}

func TestAGradeWithoutExamplesStillCounts(t *testing.T) {
	const stored = `{"rules":"official","players":[{"name":"You","errors":13.9974,"whole":true,"habits":[{"habit":"Holding nothing rather than dice of one face","count":4,"loss":13.9974}]}]}`
	answer := must(shared.Routes()["learners"](t.Context(), strings.NewReader(`{"grades":[`+stored+`,`+stored+`]}`)))
	want := `[{"name":"You","rules":"official","games":[[0,0],[1,0]],"errors":[13.9974,13.9974],"habits":[{"habit":"Holding nothing rather than dice of one face","count":8,"loss":27.9948}]}]`
	if got := string(must(json.Marshal(answer))); got != want {
		t.Errorf("got %s", got)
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
	if len(skill.Scale) != 3 || skill.Scale[0].Title != "Hard" || skill.Telling || !regexp.MustCompile(`Hard 0, Medium \d+, Easy \d+`).MatchString(skill.Sentences[1]) {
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
