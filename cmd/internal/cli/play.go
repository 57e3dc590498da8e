package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

type playOptions struct {
	cardFlags
	names      []string
	against    []strategy.Spec
	realDice   bool
	coach      coachFlags
	seed       *uint64
	record     string
	botTimeout time.Duration
	solver     solver.Options
	given      func(flag string) bool
}

func newPlay(s *streams) *cobra.Command {
	var o playOptions
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play in the terminal, with a coach if you like",
		Example: `  # Play alone, and see the best move at each roll
  yahtzee play --coach
  # Play against the strongest computer opponent, and save the game
  yahtzee play --against win --record game.txt
  # Keep the score for two people who roll real dice
  yahtzee play --real-dice --player Red --player Blue`,
		Long: `Play alone, with other people or against the computer. When the game ends, a review shows how much
of your score was luck, and which mistakes cost the most.

` + movesHelp,
		Args: onlyFlags("--player Red --against optimal"),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	o.given = cmd.Flags().Changed
	o.add(cmd)
	addListFlag(cmd, &o.names, parseName, "player", "NAME", "add a person with this name to the game; may be repeated")
	addListFlag(cmd, &o.against, strategy.Parse, "against", "STRATEGY",
		"add a computer opponent: greedy or tips for an easier game, optimal for one that plays for the highest average score, "+
			"or win for one that plays to win; may be repeated")
	addSwitch(cmd, &o.realDice, "real-dice", "roll your own dice and type what they show, instead of letting the program roll")
	o.coach.add(cmd)
	addFlag(cmd, &o.record, parseRecordPath, "record", "FILE", "", "save the game to this file after every move; if the file holds an unfinished game, continue it")
	addSeed(cmd, &o.seed)
	addBotTimeout(cmd, &o.botTimeout)
	addSolverFlags(cmd, &o.solver)
	return cmd
}

func parseName(name string) (string, error) { return name, typed.CheckText([]byte(name)) }

func (o *playOptions) run(ctx context.Context, s *streams) error {
	in, err := s.takeInput()
	if err != nil {
		return err
	}
	game, err := o.newGame(s)
	if err != nil {
		return err
	}
	file := recordFile{path: o.record}
	saved, err := file.open()
	if err != nil {
		return err
	}
	if saved != nil {
		if err := o.checkResume(game.Setup(), saved); err != nil {
			return fmt.Errorf("%s: %w", o.record, err)
		}
		game = saved
	}
	session, err := newSession(s, in, game, &file, o.coach, o.solver)
	if err != nil {
		return err
	}
	bots := slices.DeleteFunc(slices.Clone(o.against), func(s strategy.Spec) bool { return !strategy.IsExternal(s.Kind) })
	if err := s.readSheets(game.Setup().Card.Rules(), bots); err != nil {
		return err
	}
	started, err := parseEach(bots, func(bot strategy.Spec) (sims.Strategy, error) { return s.start(ctx, bot, 0, o.botTimeout) })
	if err != nil {
		return err
	}
	resume := o.resumeCommand(game.Setup(), bots)
	if session.game.SeatBots(started) != nil {
		return fmt.Errorf("this game has a bot or a cheat sheet as a player, and for safety a record never starts one: "+
			"fill in its COMMAND or FILE, and run %s", resume)
	}
	return session.run(ctx, resume)
}

// resumeCommand returns the command that continues the game. It repeats the flags that a record does not store.
func (o *playOptions) resumeCommand(setup record.Setup, bots []strategy.Spec) string {
	args := []string{"play", "--record", o.record}
	var opponents []string
	hasBot := false
	for _, p := range setup.Players {
		opponent := p.Strategy
		if strategy.IsExternal(opponent) {
			hasBot = true
			opponent = strategy.Form(opponent)
			if len(bots) > 0 {
				opponent = bots[0].String()
				bots = bots[1:]
			}
		}
		if opponent != "" {
			opponents = append(opponents, "--against", opponent)
		}
	}
	if hasBot { // Then all opponents are named, or the flags would contradict the record.
		args = append(args, opponents...)
	}
	if o.given("bot-timeout") {
		args = append(args, "--bot-timeout", o.botTimeout.String())
	}
	return report.Command(append(args, o.coach.args()...)...)
}

// newGame returns the game that the flags describe.
func (o *playOptions) newGame(s *streams) (game *record.Game, err error) {
	var setup record.Setup
	switch {
	case o.realDice && o.seed != nil:
		return nil, errors.New("--seed sets the dice that the program rolls, so it cannot go with --real-dice: leave out one of them")
	case o.realDice:
		setup.Source = record.RealDice
	case o.seed != nil:
		setup.Source = record.SeededDice
		setup.Seed = *o.seed
	}
	setup.Card, err = o.card(s)
	if err != nil {
		return nil, err
	}
	for _, name := range o.names {
		setup.Players = append(setup.Players, record.Player{Name: name})
	}
	if len(o.names) == 0 && len(o.against) > 0 {
		setup.Players = []record.Player{{Name: "You"}}
	}
	for _, spec := range o.against {
		setup.Players = play.Seat(setup.Players, spec)
	}
	return record.New(setup)
}

// checkResume refuses a saved game that is finished, or that the flags contradict.
func (o *playOptions) checkResume(asked record.Setup, saved *record.Game) error {
	if saved.Over() {
		return errors.New("this game is finished: see its mistakes with yahtzee review, or give --record another file for a new game")
	}
	if saved.Setup().Source == record.UnstatedDice {
		saved.SetDice(asked.Source, asked.Seed)
	}
	setup := saved.Setup()
	askedPeople, askedComputers := seats(asked)
	people, computers := seats(setup)
	for _, flag := range []struct {
		name   string
		agrees bool
	}{
		{"rules", asked.Card.Rules() == setup.Card.Rules()},
		{"card", asked.Card.String() == setup.Card.String()},
		{"seed", asked.Source == setup.Source && asked.Seed == setup.Seed},
		{"real-dice", o.realDice == (setup.Source == record.RealDice)},
		{"player", slices.Equal(askedPeople, people)},
		{"against", slices.Equal(askedComputers, computers)},
	} {
		if o.given(flag.name) && !flag.agrees {
			return fmt.Errorf("--%s contradicts the game in this record: leave it out to resume, or record in another file", flag.name)
		}
	}
	return nil
}

// seats returns the people's names, in lower case, and the computers' strategies.
func seats(setup record.Setup) (people, computers []string) {
	for _, p := range setup.Players {
		if p.Strategy == "" {
			people = append(people, strings.ToLower(p.Name))
		} else {
			computers = append(computers, p.Strategy)
		}
	}
	return people, computers
}
