package api

import (
	"context"
	"errors"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

type moveView struct {
	Move string `json:"move"`
	// Action is the move in words.
	Action string `json:"action"`
	// Box is the box that the move fills. If it is empty, the move holds these faces.
	Box  string `json:"box"`
	Held []int  `json:"held"`
}

func newMoveView(p engine.Position, m engine.Move) moveView {
	held, _ := m.Held()
	view := moveView{Move: m.String(), Action: words.Action(p, m), Held: held.Faces()}
	if b, scores := m.Box(); scores {
		view.Box = b.String()
	}
	return view
}

type adviceView struct {
	Headline string `json:"headline"`
	// Chances is whether values are chances of winning, and not points.
	Chances bool `json:"chances"`
	// Provisional is whether this advice is for points although the coach's full advice will be for the win.
	Provisional bool `json:"provisional"`
	// WinFrom is the turn from which the coach plays to win, if that is still to come.
	WinFrom int          `json:"winFrom,omitempty"`
	Remarks []string     `json:"remarks"`
	Options []optionView `json:"options"`
}

type optionView struct {
	moveView
	Value float64 `json:"value"`
	Loss  float64 `json:"loss"`
	// Cost is what the move would cost if a review would call it a mistake.
	Cost    review.Cost  `json:"cost"`
	Reasons []string     `json:"reasons"`
	Endings []endingView `json:"endings"`
}

// An endingView is one way in which the turn can end, to draw as a bar.
type endingView struct {
	Box   string `json:"box"`
	Title string `json:"title"`
	// Kind is "score", "zero", or "extra" for an extra Yahtzee that earns anything.
	Kind   string  `json:"kind"`
	Chance float64 `json:"chance"`
	// Points is the average, with the Yahtzee Bonus.
	Points float64 `json:"points"`
	Bonus  int     `json:"bonus"`
	// Odds and Pays are the chance and the points in words.
	Odds string `json:"odds"`
	Pays string `json:"pays"`
}

func newEndingViews(e coach.Explained) []endingView {
	return each(e.Results(coach.Rough), func(r coach.Result) endingView {
		kind := "score"
		if r.IsZero() {
			kind = "zero"
		} else if r.Joker || r.Bonus > 0 {
			kind = "extra"
		}
		return endingView{r.Box.String(), r.Title, kind, r.Chance, r.Points + float64(r.Bonus), r.Bonus, r.Odds, r.Pays}
	})
}

func newAdviceView(a coach.Advice) *adviceView {
	view := &adviceView{Headline: a.Headline(), Chances: !a.Aim.ForPoints(), Remarks: a.Remarks()}
	for i, c := range a.Choices {
		option := optionView{newMoveView(a.Position, c.Move), c.Value, c.Loss, a.Judge(c.Move).Cost, []string{}, []endingView{}}
		if i < len(a.Explained) {
			option.Reasons = a.Why(i, coach.Rough)
			option.Endings = newEndingViews(a.Explained[i])
		}
		view.Options = append(view.Options, option)
	}
	return view
}

// forPoints gives the whole advice for points.
func (a *API) forPoints(ctx context.Context, p engine.Position) (*adviceView, error) {
	advice, err := coach.Advise(ctx, a.cache, p, solver.Goal{})
	if err != nil {
		return nil, err
	}
	err = advice.Explain(ctx, a.options)
	return newAdviceView(advice), err
}

// coach gives the whole advice in a game, which for the win can take a while.
func (a *API) coach(ctx context.Context, r gameRequest) (*adviceView, error) {
	g, err := a.open(ctx, r)
	if err != nil {
		return nil, err
	}
	if _, rolled := g.Position(); !rolled {
		return nil, errors.New("advice needs the dice first")
	}
	if err := g.CheckAdvice(); err != nil {
		return nil, err
	}
	if r.Brief {
		return a.brief(ctx, g)
	}
	advice, err := coach.InGame(ctx, g)
	if err != nil {
		return nil, err
	}
	err = advice.Explain(ctx, a.options)
	return newAdviceView(advice).in(g), err
}

// in adds the turn from which the advice in a game will be for the win.
func (view *adviceView) in(g *play.Game) *adviceView {
	if from := g.Timetable().Win; len(g.Opponents()) > 0 && g.Goal() == (solver.Goal{}) && from <= g.Setup().Card.Rules().Boxes().Len() {
		view.WinFrom = from
	}
	return view
}

// brief gives the advice for points, without reasons.
func (a *API) brief(ctx context.Context, g *play.Game) (*adviceView, error) {
	p, _ := g.Position()
	advice, err := coach.Advise(ctx, a.cache, p, solver.Goal{})
	if err != nil {
		return nil, err
	}
	view := newAdviceView(advice).in(g)
	view.Provisional = g.Goal() != solver.Goal{}
	return view, nil
}

// withMove gives the advice that comes with a move's answer. It gives none if the game would have to be
// solved first, since that would delay the move by seconds.
func (a *API) withMove(ctx context.Context, g *play.Game) (*adviceView, error) {
	if p, _ := g.Position(); !g.IsReady(solver.Goal{}) || a.light && !a.cache.Has(p.Card, solver.Goal{}) {
		return nil, nil
	}
	return a.brief(ctx, g)
}

// A cardRequest is a card at a real table, and perhaps its dice.
type cardRequest struct {
	Rules, Card string
	Dice        []int
	Roll        int
	// Box, if set, is filled with the dice first.
	Box string
}

func (r cardRequest) card() (engine.Card, error) {
	rules, err := engine.ParseRules(r.Rules)
	if err != nil {
		return engine.Card{}, err
	}
	return engine.ParseCard(rules, r.Card)
}

type companionView struct {
	Rules  rulesView   `json:"rules"`
	Seat   seatView    `json:"seat"`
	Done   bool        `json:"done"`
	Joker  string      `json:"joker"`
	Advice *adviceView `json:"advice"`
}

// companion checks a card, and gives advice once it has a whole roll. It serves programs that keep no record.
func (a *API) companion(ctx context.Context, r cardRequest) (*companionView, error) {
	p, err := r.position()
	if err != nil {
		return nil, err
	}
	view := &companionView{Rules: newRulesView(p.Card.Rules()), Seat: newSeatView(p.Card), Done: p.Card.State().Done()}
	if p.Dice.Len() == p.Card.Rules().Cup().Len() && !view.Done {
		view.Joker = coach.Joker(p)
		view.Advice, err = a.forPoints(ctx, p)
	}
	return view, err
}

// position returns the card and the dice, once any box is filled.
func (r cardRequest) position() (engine.Position, error) {
	card, err := r.card()
	if err != nil {
		return engine.Position{}, err
	}
	dice, err := engine.NewDice(r.Dice...)
	switch cup := card.Rules().Cup(); {
	case err != nil:
		return engine.Position{}, err
	case dice.Len() > cup.Len():
		return engine.Position{}, cup.CheckRoll(dice)
	case r.Box == "":
		return engine.Position{Card: card, Dice: dice, Roll: r.Roll}, nil
	}
	b, err := card.Rules().ParseBox(r.Box)
	if err != nil {
		return engine.Position{}, err
	}
	p := engine.Position{Card: card, Dice: dice, Roll: r.Roll}
	if rules := card.Rules(); rules.HasSpare() || rules.FirstRollBonus() > 0 { // Only then does the roll matter.
		if err := p.Check(); err != nil {
			return engine.Position{}, err
		}
	}
	card, err = p.Fill(b)
	return engine.Position{Card: card}, err
}
