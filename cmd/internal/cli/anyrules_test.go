package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/cheatsheet"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// smallRules draws a game that is quick to solve whole, since it keeps few lower boxes. The switches that
// are given stay as they are. The others are often at their limits.
func smallRules(t *testing.T, random *rand.Rand, given string, lowerBoxes int) engine.Rules {
	items := []string{pick(random, engine.Games()...).String(), given}
	for _, s := range engine.Switches() {
		value := fmt.Sprint(pick(random, s.Min, s.Max, s.Min+random.IntN(s.Max-s.Min+1)))
		if len(s.Choices) > 0 {
			value = pick(random, s.Choices...)
		}
		// These do not go with all the others, or make a game large.
		if slices.Contains([]string{"dice", "saved-rolls", "bonus-rolls", "first-roll-bonus"}, s.Name) {
			continue
		}
		if s.Name == "upper-goal" {
			value = fmt.Sprint(pick(random, 1, 105, 1+random.IntN(105)))
		}
		if random.IntN(2) == 0 && !strings.Contains(given, s.Name+"=") {
			items = append(items, s.Name+"="+value)
		}
	}
	for i, n := range random.Perm(engine.NumBoxes - int(engine.Pair)) {
		b := engine.Pair + engine.Box(n)
		pay := pick(random, "sum", "match", "0", "190", "sum+154", fmt.Sprint(random.IntN(60)))
		if b != engine.Yahtzee {
			pay = pick(random, "any", "aa", "aabb", "aaabb/aaaaa", "abcd", "1", "66/55", "12345", "aaaaa") + ":" + pay
		}
		if i >= lowerBoxes {
			pay = "off"
		}
		items = append(items, b.String()+"="+pay)
	}
	rules, err := engine.ParseRules(strings.Join(items, ","))
	check(t, err)
	return rules
}

// lateRandomCard fills boxes with random dice until two are open.
func lateRandomCard(t *testing.T, random *rand.Rand, rules engine.Rules) engine.Card {
	card := engine.NewCard(rules)
	rolls := slices.Collect(rules.Cup().Rolls())
	for card.State().Open().Len() > 2 {
		roll := pick(random, pick(random, rolls...), rules.Cup().Yahtzee(1+random.IntN(6)))
		var err error
		card, err = engine.Position{Card: card, Dice: roll, Roll: 1 + random.IntN(card.State().Rolls())}.Fill(pick(random, slices.Collect(card.State().Choices(roll).All())...))
		check(t, err)
	}
	return card
}

// garbled matches what a slip in arithmetic or in a format leaves in a text.
var garbled = regexp.MustCompile(`NaN|\bInf\b|%!|<nil>`)

func TestEveryCommandRunsUnderAnyRules(t *testing.T) {
	extremes := []string{
		"upper-goal=5,upper-bonus=200", "rolls=1,bonus-rolls=2", "order=forced,saved-rolls=on", "rolls=4,upper-goal=105", "upper-bonus=0,first-roll-bonus=10",
		"joker=best,upper-goal=1", "dice=6,upper-goal=126,first-roll-bonus=3", "saved-rolls=2,rolls=2,first-roll-bonus=5", "rolls=1",
	}
	for n, extreme := range extremes {
		t.Run(extreme, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(n), 19))
			rules := smallRules(t, random, extreme, random.IntN(3))
			runEveryCommand(t, random, rules)
		})
	}
}

func runEveryCommand(t *testing.T, random *rand.Rand, rules engine.Rules) {
	card := lateRandomCard(t, random, rules)
	game := " --rules " + rules.String()
	late := game + " --card " + card.String()
	target := fmt.Sprint(card.State().Total + 10)
	vs := " --vs " + lateRandomCard(t, random, rules).String()
	dice := pick(random, slices.Collect(rules.Cup().Rolls())...).String()
	yahtzee := rules.Cup().Yahtzee(6).String()
	folder := t.TempDir()
	file := func(name string) string { return filepath.Join(folder, name) }

	ran := map[string]bool{"serve": true, "help": true, "completion": true}
	serveOneGame(t, game)
	answer := func(input, command string) string {
		ran[strings.Fields(command)[0]] = true
		status, written := attempt(t, input, strings.Fields(command)...)
		if status != exitDone || written == "" || garbled.MatchString(written) {
			t.Errorf("yahtzee %s: got status %d and\n%.3000s", command, status, written)
		}
		return written
	}
	enters := strings.Repeat("why\n\n", (rules.Rolls()+1)*rules.Boxes().Len())
	answer(enters, "play --coach --seed 1 --against win --record "+file("two.txt")+game)
	answer(enters, "play --coach --seed 1 --record "+file("late.txt")+late)
	answer(dice+"\nhint\n", "play --real-dice --record "+file("open.txt")+late)
	answer(`{"game":1}`, "env --seed 1"+late)
	answer(`{"dice":"`+dice+`"}`, "advise --batch - --explain"+late)
	answer("", "guide"+game)
	// The page goes to standard output, and the JSON follows it on standard error.
	_, guideJSON, _ := strings.Cut(answer("", "guide --json --html -"+game), "</html>")
	if !json.Valid([]byte(guideJSON)) {
		t.Errorf("yahtzee guide%s --json: %.300s is no JSON", game, guideJSON)
	}
	sheet := cheatsheet.Sheet{Rules: rules}
	check(t, os.WriteFile(file("sheet.txt"), []byte(sheet.String()+"Hold two or more alike"), 0o600))
	const few = " --games 20 --seed 1"
	for _, command := range []string{
		"rules" + game,
		"cheatsheet --html " + file("card.html") + " " + file("sheet.txt") + game,
		"odds" + game, "odds " + dice + late, "odds " + yahtzee + late,
		"advise --explain --all " + dice + game, "advise --explain " + yahtzee + late,
		"advise --explain " + dice + late + " --target " + target, "advise --explain " + dice + late + vs,
		"advise --record " + file("open.txt"),
		"solve --export " + file("states.csv") + late, "solve" + late + " --target " + target, "solve" + late + vs + vs,
		"review " + file("late.txt"), "review --all " + file("two.txt") + " " + file("late.txt"),
		"distribution --strategy optimal --strategy tips --strategy greedy" + late,
		"simulate --scores " + file("scores.csv") + " --decisions " + file("decisions.jsonl") + few + late,
		"compare --all optimal greedy tips random target:" + target + few + late,
		"match win tips random cheatsheet:" + file("sheet.txt") + few + late,
	} {
		text := answer("", command)
		asJSON := answer("", command+" --json")
		for line := range strings.Lines(asJSON) {
			if !json.Valid([]byte(line)) {
				t.Errorf("yahtzee %s --json: %.300s is no JSON", command, line)
			}
		}
		if strings.Contains(command, few) && answer(asJSON, fmt.Sprint("merge - --all=", strings.Contains(command, "--all"))) != text {
			t.Errorf("yahtzee %s: its answer merges to another text", command)
		}
	}
	for _, cmd := range newRoot(new(streams)).Commands() {
		if !ran[cmd.Name()] {
			t.Errorf("%s was not run", cmd.Name())
		}
	}
}

// serveOneGame starts a server, and has it coach the first roll of a game under its usual rules.
func serveOneGame(t *testing.T, flags string) {
	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		run(ctx, &streams{out: out, err: out}, strings.Fields("serve --listen 0"+flags))
		_ = out.Close() // which cannot fail
	}()
	defer func() { stop(); <-ended }()
	line := make([]byte, 1<<10)
	n, err := printed.Read(line)
	check(t, err)
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).Find(line[:n])
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, string(address)+"/api/game",
		strings.NewReader(`{"new":{"usual":true},"action":"roll","coach":true}`))
	check(t, err)
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	body, _ := io.ReadAll(response.Body)
	check(t, response.Body.Close())
	if response.StatusCode != http.StatusOK {
		t.Errorf("serve%s: got %s, %s", flags, response.Status, body)
	}
}
