package api

import (
	"errors"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/play"
)

type gameView struct {
	Record  string     `json:"record"`
	Rules   rulesView  `json:"rules"`
	Players []seatView `json:"players"`
	Seat    int        `json:"seat"`
	Turn    int        `json:"turn"`
	Roll    int        `json:"roll"`
	// Rolls is the most that this turn can have, spare ones included.
	Rolls int `json:"rolls"`
	// Dice are the roll on the table, or else those that are held.
	Dice    []int                `json:"dice"`
	Rolled  bool                 `json:"rolled"`
	Offers  map[string]offerView `json:"offers"`
	Joker   string               `json:"joker"`
	CanUndo bool                 `json:"canUndo"`
	Outcome string               `json:"outcome"`
	Winners []int                `json:"winners"`
	// ID names the game by its moves, once it is over.
	ID string `json:"id"`
	// Played is the move that the request made, if any.
	Played *moveView `json:"played"`
	// Offhand is whether the computer made it by rules of thumb, since the game is not solved yet.
	Offhand bool `json:"offhand,omitempty"`
	// AdviceFrom is the turn from which the game is small enough for advice, if that is still to come.
	AdviceFrom int `json:"adviceFrom,omitempty"`
	// Advice is for points, which is quick. The coach's own request has the rest.
	Advice *adviceView `json:"advice"`
	// Scores are all that the turn can end with in each box, for a table with real dice.
	Scores map[string][]offerView `json:"scores"`
}

type seatView struct {
	Name         string         `json:"name"`
	Strategy     string         `json:"strategy"`
	Avatar       string         `json:"avatar"`
	Card         string         `json:"card"`
	Boxes        map[string]int `json:"boxes"`
	Upper        int            `json:"upper"`
	UpperBonus   int            `json:"upperBonus"`
	YahtzeeBonus int            `json:"yahtzeeBonus"`
	Lower        int            `json:"lower"`
	Total        int            `json:"total"`
	Spare        int            `json:"spare"`
}

// An offerView is what the dice would earn in a box that they may go in.
type offerView struct {
	Points int `json:"points"`
	Bonus  int `json:"bonus"`
	// Rolls lists the rolls of the turn, from 1, after which these points can be scored. Only games with spare rolls need it.
	Rolls []int `json:"rolls,omitempty"`
}

func newGameView(g *play.Game) *gameView {
	p, rolled := g.Position()
	state := p.Card.State()
	view := &gameView{
		Record:  g.String(),
		Rules:   newRulesView(state.Rules),
		Players: newSeatViews(g.Game),
		Seat:    g.Seat(),
		Turn:    state.Filled.Len() + 1,
		Roll:    p.Roll,
		Rolls:   state.Rolls(),
		Dice:    p.Dice.Faces(),
		Rolled:  rolled,
		Offers:  map[string]offerView{},
		Scores:  map[string][]offerView{},
		CanUndo: g.CanTakeBack(),
		Winners: []int{},
	}
	if g.Over() {
		view.Outcome = coach.Outcome(g.Game)
		view.Winners = g.Winners()
		view.ID = gameID(g.Game)
	}
	if delay, ok := errors.AsType[*play.Delay](g.CheckAdvice()); ok && !g.Over() {
		view.AdviceFrom = delay.Turn
	}
	if rolled {
		view.Joker = coach.Joker(p)
		for b := range state.Choices(p.Dice).All() {
			score := p.Score(b)
			view.Offers[b.String()] = offerView{Points: score.Points, Bonus: score.Bonus}
		}
	}
	if g.NeedsRealDice() {
		view.Scores = possibleScores(state)
	}
	return view
}

// possibleScores returns every way in which a turn can end, by box.
func possibleScores(state engine.State) map[string][]offerView {
	rolls := map[engine.Score][]int{}
	if state.Rules.HasSpare() {
		scores := state.ScoresAt(1)
		for roll := 1; roll <= state.Rolls(); roll++ {
			if roll == 2 { // Only the first roll can pay differently.
				scores = state.ScoresAt(roll)
			}
			for _, score := range scores {
				rolls[score] = append(rolls[score], roll)
			}
		}
	}
	byBox := map[string][]offerView{}
	for _, score := range state.Scores() {
		box := score.Box.String()
		byBox[box] = append(byBox[box], offerView{score.Points, score.Bonus, rolls[score]})
	}
	return byBox
}

func newSeatViews(g *record.Game) []seatView {
	setup := g.Setup()
	var views []seatView
	for seat, card := range g.Cards() {
		view := newSeatView(card)
		view.Name = words.Who(setup.Players[seat].Name)
		view.Strategy = setup.Players[seat].Strategy
		if len(setup.Avatars) > 0 {
			view.Avatar = setup.Avatars[seat]
		}
		views = append(views, view)
	}
	return views
}

func newSeatView(card engine.Card) seatView {
	state := card.State()
	view := seatView{
		Card: card.String(), Boxes: map[string]int{}, Upper: state.Upper, UpperBonus: state.UpperBonus(),
		YahtzeeBonus: card.YahtzeeBonus(), Lower: card.Lower(), Total: state.Total, Spare: state.Spare(),
	}
	for b := range state.Filled.All() {
		view.Boxes[b.String()], _ = card.Points(b)
	}
	return view
}

// fingerprint is a short name for a text. A cryptographic hash would only add to the site's download.
func fingerprint(text string) string {
	hash := fnv.New64a()
	fmt.Fprint(hash, text)
	return fmt.Sprintf("%016x", hash.Sum64())
}

// gameID depends only on the rules, the players' names and their moves, and not on comments, seed or avatars.
func gameID(g *record.Game) string {
	var text strings.Builder
	fmt.Fprintln(&text, g.Setup().Card.Rules())
	for seat, p := range g.Setup().Players {
		fmt.Fprintln(&text, p.Name, g.History(seat))
		for _, d := range g.Decisions(seat) {
			fmt.Fprintln(&text, d.Position.Dice, d.Move)
		}
	}
	return fingerprint(text.String())
}
