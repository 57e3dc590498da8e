package skill

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

// The figures are worked by hand, with t from printed tables: 3.1824 for 3 degrees of freedom, 4.3027 for 2.
func TestSkill(t *testing.T) {
	skill := New([]float64{20, 14, 16, 10})
	near(t, "errors", skill.Errors.Value, 15, 1e-12)
	near(t, "their margin", skill.Errors.Margin, 3.1824*math.Sqrt(52.0/3/4), 1e-3)
	near(t, "trend", skill.Trend.Value, -2.8, 1e-12)
	near(t, "its margin", skill.Trend.Margin, 4.3027*math.Sqrt(12.8/2/5), 1e-3)
	if one, two := New([]float64{3}), New([]float64{3, 3}); one.Errors != nil || two.Errors.Margin != 0 || two.Trend != nil {
		t.Errorf("one game gives %+v, and two %+v", one, two)
	}
}

func TestScaleIsNearTheExactLosses(t *testing.T) {
	scale := must(NewScale(t.Context(), nil, engine.Rules{}, solver.Options{}))
	for i, mean := range []float64{254.59, 237.35, 217.30} {
		near(t, scale[i].Strategy, scale[i].Errors.Value, 254.59-mean, 0.3)
	}
}

// Six boxes and one roll make a game that is quick to write and to solve.
const shortGame = `format: 2
rules: yacht,rolls=1,c=off,4k=off,fh=off,ss=off,ls=off,y=off
date: DATE
FIRST
12346 score twos
12346 score threes
12346 score fours
12346 score fives
LAST
`

func TestAssessOrdersByDateAndLeavesOutPartGames(t *testing.T) {
	var games []Reviewed
	for _, parts := range [][]string{
		{"2024-03-03", "11111 score ones", "66666 score sixes"},
		{"2024-03-01", "66666 score ones", "11111 score sixes"},
		{"2024-03-02", "11666 score ones", "66666 score sixes"},
		{"2024-03-04", "ones=3", "66666 score sixes"},
		{"2024-03-05", "11111 score ones", ""},
	} {
		text := strings.NewReplacer("DATE", parts[0], "FIRST", parts[1], "LAST", parts[2]).Replace(shortGame)
		g := must(record.Read(strings.NewReader(text)))
		games = append(games, Reviewed{Game: g, Players: must(review.Game(t.Context(), &cache, g))})
	}
	a := must(Assess(t.Context(), new(solver.Cache), games, solver.Options{}))
	if len(a.Careers) != 1 || len(a.Careers[0].Errors) != 3 || a.Careers[0].Finished != 4 || !a.ByDate || len(a.Rarities) != 4 || a.Unsolved != nil {
		t.Fatalf("%+v", a)
	}
	near(t, "trend", a.Careers[0].Skill.Trend.Value, (games[0].Players[0].Errors-games[1].Players[0].Errors)/2, 1e-9)
	if high, low := a.Rarities[Seat{0, 0}], a.Rarities[Seat{1, 0}]; high.AtLeast > 0.5 || low.AtMost > 0.05 {
		t.Errorf("44 points have the rarity %+v, and 9 have %+v", high, low)
	}
	if tight := must(Assess(t.Context(), new(solver.Cache), games, solver.Options{MaxMemory: 1})); tight.Unsolved == nil || len(tight.Careers) != 1 {
		t.Errorf("without memory: %+v", tight)
	}
}

func TestGroup(t *testing.T) {
	yacht := must(engine.ParseRules("yacht"))
	habit := []review.Habit{{Description: "Dithering", Count: 1, Loss: 2}}
	var grades []Grade
	for game, name := range []string{"", "You", "YOU", "Οδυσσέας", "ΟΔΥΣΣΈΑΣ"} {
		grades = append(grades, Grade{Seat: Seat{Game: game}, Name: name, Errors: float64(game), Whole: game != 1, Habits: habit})
	}
	grades = append(grades, Grade{Seat: Seat{Game: 5}, Name: "you", Rules: yacht, Habits: habit})
	learners := Group(nil, grades)
	var got []string
	for _, l := range learners {
		got = append(got, fmt.Sprintf("%q %s %v %v %v", l.Name, l.Rules, l.Seats, l.Errors, l.Habits[0].Loss))
	}
	want := []string{`"" official [{0 0} {1 0} {2 0}] [0 2] 6`, `"Οδυσσέας" official [{3 0} {4 0}] [3 4] 4`, `"you" yacht [{5 0}] [] 2`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if inParts := Group(Group(nil, grades[:2]), grades[2:]); !reflect.DeepEqual(inParts, learners) {
		t.Errorf("in two parts: %+v", inParts)
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.12g, want %.12g within %g", what, got, want, tolerance)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var cache solver.Cache
