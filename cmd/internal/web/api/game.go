package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

// A gameRequest names a game in one of three ways, and says what to do in it.
type gameRequest struct {
	Record string
	File   []byte // a record as it was saved, in any encoding
	New    *newRequest
	// Real makes it a game with real dice, and Avatars gives its players pictures.
	Real    bool
	Avatars []string

	// Action is "roll", "dice", "score", "fill", "correct", "computer", "undo" or nothing.
	Action string
	// Move is the one to play, or the hold before a roll.
	Move string
	// Dice were rolled at a real table. With Roll, they are that roll of the turn, whatever came before.
	Dice []int
	Roll int
	// Score is the result of a turn, to fill in.
	Score string
	// Cards are all the players' cards as they should be.
	Cards []string

	Coach bool
	// Brief asks the coach for no more advice than comes with a move.
	Brief bool
}

type newRequest struct {
	Rules   string
	Usual   bool // takes the server's rules instead
	Players []record.Player
}

func (a *API) open(ctx context.Context, r gameRequest) (*play.Game, error) {
	game, err := a.read(ctx, r)
	if err != nil {
		return nil, err
	}
	if r.Real {
		game.SetDice(record.RealDice, 0)
	}
	if len(r.Avatars) > 0 {
		if err := game.SetAvatars(r.Avatars); err != nil {
			return nil, err
		}
	}
	g, err := play.New(game, a.cache)
	if err != nil || g.Over() {
		return g, err
	}
	g.Impatient = true
	if a.light {
		g.WinFrom = game.Setup().Card.Rules().Boxes().Len() - mostOpenWhenLight + 1
	}
	return g, g.SeatBots(nil)
}

func (a *API) read(ctx context.Context, r gameRequest) (*record.Game, error) {
	switch {
	case r.New != nil:
		return a.newGame(ctx, r.New)
	case r.File != nil:
		return readFile(r.File)
	}
	return record.Read(strings.NewReader(r.Record))
}

// readFile refuses a file that says nothing about a game, since opening it would only discard the current game.
func readFile(file []byte) (*record.Game, error) {
	game, err := record.Read(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if err := checkNotes(game); err != nil {
		return nil, err
	}
	blank := new(record.Game).String()
	for line := range strings.Lines(game.String()) {
		if !strings.HasPrefix(line, "#") && !strings.Contains(blank, line) {
			return game, nil
		}
	}
	return nil, errors.New("this is not a game record: it has no players and no turns")
}

// mostNotes leaves room in a request for the turns of the longest game, even as a file in Base64.
const mostNotes = 700 << 10

// checkNotes refuses a game whose record could outgrow a request, and then be neither played on nor opened again.
// It counts only what stays the same as the game goes on, so a record that has passed always will.
func checkNotes(game *record.Game) error {
	var notes []string
	for line := range strings.Lines(game.String()) {
		if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "player:") {
			notes = append(notes, line)
		}
	}
	sent, err := json.Marshal(strings.Join(notes, ""))
	if len(sent) > mostNotes {
		return fmt.Errorf("its comments take more than the %d KiB that the page has room for", mostNotes>>10)
	}
	return err
}

func (a *API) newGame(ctx context.Context, r *newRequest) (*record.Game, error) {
	rules, err := engine.ParseRules(r.Rules)
	if err != nil {
		return nil, err
	}
	if r.Usual {
		rules = a.usual
	}
	var players []record.Player
	for _, p := range r.Players[:min(len(r.Players), engine.MaxPlayers+1)] {
		players, err = a.seat(ctx, rules, players, p)
		if err != nil {
			return nil, err
		}
	}
	return record.New(record.Setup{Card: engine.NewCard(rules), Players: players})
}

func (a *API) game(ctx context.Context, r gameRequest) (*gameView, error) {
	g, err := a.open(ctx, r)
	if err != nil {
		return nil, err
	}
	before, _ := g.Position()
	played, err := act(ctx, g, r)
	if err != nil {
		return nil, err
	}
	a.expect(g)
	view := newGameView(g)
	if played != nil {
		view.Played = new(newMoveView(before, *played))
		view.Offhand = g.StandIn == strategy.Tips
	}
	_, rolled := g.Position()
	if r.Coach && rolled && !g.ComputersTurn() {
		view.Advice, err = a.withMove(ctx, g)
	}
	return view, err
}

// act does what a request asks for, and returns the move that was played, if any.
func act(ctx context.Context, g *play.Game, r gameRequest) (*engine.Move, error) {
	switch r.Action {
	case "":
		return nil, nil
	case "undo":
		return nil, g.TakeBack()
	case "correct":
		return nil, correct(g, r.Cards)
	case "computer":
		return computerStep(ctx, g)
	case "roll", "score", "dice", "fill":
		return personStep(ctx, g, r)
	}
	return nil, fmt.Errorf("no action is called %q", r.Action)
}

func computerStep(ctx context.Context, g *play.Game) (*engine.Move, error) {
	if !g.ComputersTurn() {
		return nil, errors.New("it is not the computer's turn")
	}
	if _, rolled := g.Position(); !rolled {
		return nil, g.RollDice()
	}
	m, err := g.ComputerMove(ctx)
	if err != nil {
		return nil, err
	}
	return &m, g.Play(m)
}

func personStep(ctx context.Context, g *play.Game, r gameRequest) (*engine.Move, error) {
	_, rolled := g.Position()
	switch {
	case g.ComputersTurn():
		return nil, errors.New("it is the computer's turn")
	case r.Action == "dice":
		return enterDice(ctx, g, r)
	case r.Action == "fill":
		return nil, fill(g, r.Score)
	case r.Action == "roll" && !rolled:
		return nil, g.RollDice()
	}
	m, err := playMove(g, r.Move)
	if err != nil {
		return nil, err
	}
	if _, holds := m.Held(); holds && r.Action == "roll" {
		return &m, g.RollDice()
	}
	return &m, nil
}

func playMove(g *play.Game, text string) (engine.Move, error) {
	m, err := g.Setup().Card.Rules().ParseMove(text)
	if err != nil {
		return m, err
	}
	return m, g.Play(m)
}

// enterDice takes a roll at a real table. If dice still wait for a move, it first plays the hold.
func enterDice(ctx context.Context, g *play.Game, r gameRequest) (*engine.Move, error) {
	dice, err := engine.NewDice(r.Dice...)
	if err != nil {
		return nil, err
	}
	_, rolled := g.Position()
	switch {
	case r.Roll > 0:
		return nil, g.JoinTurn(dice, r.Roll)
	case !rolled:
		return nil, g.RollReal(dice)
	case r.Move == "":
		return g.RollAgain(ctx, dice)
	}
	hold, err := playMove(g, r.Move)
	if err != nil {
		return nil, err
	}
	return &hold, g.RollReal(dice)
}

func fill(g *play.Game, text string) error {
	score, err := g.Setup().Card.Rules().ParseScore(text)
	if err != nil {
		return err
	}
	return g.Fill(score)
}

func correct(g *play.Game, texts []string) error {
	setup := g.Setup()
	if len(texts) != len(setup.Players) {
		return fmt.Errorf("give a card for each of the %s", words.Plural(len(setup.Players), "player"))
	}
	var cards []engine.Card
	for seat, text := range texts {
		card, err := engine.ParseCard(setup.Card.Rules(), text)
		if err != nil {
			return fmt.Errorf("%s: %w", words.Who(setup.Players[seat].Name), err)
		}
		cards = append(cards, card)
	}
	return g.Correct(cards)
}
