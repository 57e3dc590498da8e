package report

import (
	"slices"

	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver/review"
)

// JSON returns the answer for programs.
func (r Reviews) JSON() any {
	games, habits, skills := []object{}, []object{}, []object{}
	for game, g := range r.Games {
		var players []object
		for seat, p := range g.Players {
			players = append(players, r.playerJSON(skill.Seat{Game: game, Player: seat}, p))
		}
		head := object{{"file", g.File}, {"rules", g.Rules()}, {"finished", g.Game.Over()}}
		if first := g.Players[0].FirstTurn; first > 0 {
			head = append(head, member{"first_turn", first})
		}
		games = append(games, slices.Concat(head, contestJSON(g), object{{"players", players}}))
	}
	for _, c := range r.Assessment.Careers {
		for _, h := range c.Habits {
			habits = append(habits, object{
				{"name", c.Name}, {"rules", c.Rules}, {"habit", h.Description}, {"count", h.Count}, {"loss", h.Loss}, {"command", adviseCommand(h.Worst.Position, h.Worst.Opponents...)},
			})
		}
		if c.Skill.Errors != nil {
			skills = append(skills, r.skillJSON(c))
		}
	}
	return object{{"games", games}, {"habits", habits}, {"skill", skills}}
}

// contestJSON has the keys that only a game against others has.
func contestJSON(g skill.Reviewed) (keys object) {
	if len(g.Players) == 1 {
		return nil
	}
	var winners []string
	for _, seat := range g.Game.Winners() {
		winners = append(winners, g.Players[seat].Name)
	}
	if g.Game.Over() {
		keys = object{{"winners", winners}}
	}
	chances := make([][]float64, len(g.Players[0].Course))
	for _, p := range g.Players {
		for moment, prospect := range p.Course {
			if prospect.HasChance {
				chances[moment] = append(chances[moment], prospect.Chance)
			}
		}
	}
	return append(keys, member{"chances", chances})
}

func (r Reviews) playerJSON(seat skill.Seat, p review.Player) object {
	player := object{{"name", p.Name}, {"final", p.Final}, {"expected", p.Expected}, {"luck", p.Luck}, {"errors", p.Errors}, {"unseen", p.Unseen}}
	if len(r.Games[seat.Game].Players) > 1 {
		player = append(player, member{"win_errors", p.WinErrors}, member{"cost", p.Cost})
	}
	if rarity, known := r.Assessment.Rarities[seat]; known {
		player = append(player, member{"rarity", object{{"at_least", rarity.AtLeast}, {"at_most", rarity.AtMost}}})
	}
	return append(player, member{"decisions", objects(p.Decisions, decisionJSON)})
}

func decisionJSON(d review.Decision) object {
	decision := object{
		{"turn", d.Turn}, {"roll", d.Position.Roll}, {"dice", d.Position.Dice}, {"move", d.Move}, {"best", d.Best},
		{"loss", d.Loss}, {"luck", d.Luck}, {"expected", d.Expected},
	}
	if len(d.Opponents) > 0 {
		decision = append(decision, object{{"win", d.Win}, {"win_best", d.Better}, {"win_loss", d.WinLoss}, {"mistake", d.IsMistake()}, {"cost", d.Cost.Points}}...)
	}
	if d.WinGain > 0 {
		decision = append(decision, member{"for_win", true}, member{"win_gain", d.WinGain})
	}
	return decision
}

func (r Reviews) skillJSON(c skill.Career) object {
	errors, trend := c.Skill.Errors, c.Skill.Trend
	item := object{{"name", c.Name}, {"rules", c.Rules}, {"games", errors.Games}, {"errors", errors.Value}, {"errors_interval", errors.Interval()}}
	if trend != nil {
		item = append(item, member{"trend", trend.Value}, member{"trend_interval", trend.Interval()})
	}
	var scale object
	for _, level := range r.Assessment.Scales[c.Rules] {
		scale = append(scale, member{level.Strategy, level.Errors.Value})
	}
	return append(item, member{"scale", scale})
}
