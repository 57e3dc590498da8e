package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver"
)

// SkillSentences say what somebody loses to errors, how that compares, and where it is heading.
// The skill must have two games or more. The scale may be nil.
func SkillSentences(shown skill.Skill, rules engine.Rules, scale []skill.Level) []string {
	sentences := []string{fmt.Sprintf("Errors cost %.2f ± %.2f points a game, over %s under %s rules (a 95%% interval).",
		shown.Errors.Value, shown.Errors.Margin, words.Plural(shown.Games, "whole game"), rules)}
	if scale != nil {
		sentences = append(sentences, scaleSentence(*shown.Errors, scale))
	}
	if shown.Trend != nil {
		sentences = append(sentences, trendSentence(*shown.Trend))
	}
	return sentences
}

func scaleSentence(errors skill.Estimate, scale []skill.Level) string {
	var levels, beaten, ahead []string
	for _, level := range scale {
		levels = append(levels, fmt.Sprintf("%s %.0f", level.Strategy, level.Errors.Value))
		gap := level.Errors.Value - errors.Value
		switch {
		case math.Abs(gap) <= errors.Margin+level.Errors.Margin+solver.Tolerance:
		case gap > 0:
			beaten = append(beaten, level.Strategy)
		case level.Errors.Value > 0:
			ahead = append(ahead, level.Strategy)
		}
	}
	var places []string
	if beaten != nil {
		places = append(places, "better than "+series.And(beaten))
	}
	if ahead != nil {
		places = append(places, "worse than "+series.And(ahead))
	}
	text := "For scale, the computer's strategies lose: " + strings.Join(levels, ", ") + "."
	if places == nil {
		return text + " It takes more games to tell where this stands."
	}
	return text + " This is " + strings.Join(places, ", but ") + "."
}

func trendSentence(trend skill.Estimate) string {
	// Over hundreds of games, the change from one to the next is tiny.
	decimals := 2
	if 0 < trend.Margin && trend.Margin < 0.05 {
		decimals = 4
	}
	switch {
	case math.Abs(trend.Value) <= trend.Margin+solver.Tolerance:
		return fmt.Sprintf("There is no clear trend: errors change by %+.*f ± %.*f from one game to the next.", decimals, trend.Value, decimals, trend.Margin)
	case trend.Value < 0:
		return fmt.Sprintf("Play is improving: errors fall by %.*f ± %.*f with each game.", decimals, -trend.Value, decimals, trend.Margin)
	}
	return fmt.Sprintf("Play is slipping: errors rise by %.*f ± %.*f with each game.", decimals, trend.Value, decimals, trend.Margin)
}

// Rarity says where a score stands among those of optimal play, as in "top 14.33%" or "bottom 2.10%".
func Rarity(r skill.Rarity) string {
	switch {
	case r.AtLeast == 0:
		return "above all"
	case r.AtMost == 0:
		return "below all"
	case r.AtLeast <= r.AtMost:
		return "top " + words.Percent(r.AtLeast)
	}
	return "bottom " + words.Percent(r.AtMost)
}

// skill writes how well the players with one name play.
func (r Reviews) skill(p *Page, name string) {
	for _, player := range r.Assessment.Players {
		if !strings.EqualFold(player.Name, name) {
			continue
		}
		for _, sentence := range SkillSentences(player.Skill, player.Rules, r.Assessment.Scales[player.Rules]) {
			p.Line("%s", sentence)
		}
		if player.Trend != nil && !player.ByDate {
			p.Note("The trend takes the files in the order given, since not all have a date.")
		}
	}
}

// rarity is a cell of the table of games.
func (r Reviews) rarity(g skill.Reviewed, seat int) string {
	rarity, known := r.Assessment.Rarities[skill.Seat{Game: g.Game, Number: seat}]
	if !known {
		return ""
	}
	return Rarity(rarity)
}

// rarityNotes follow the table of games.
func (r Reviews) rarityNotes(p *Page) {
	if len(r.Assessment.Rarities) > 0 {
		p.Note("Rarity is the share of optimal play's games that end as high (top) or as low (bottom).")
	}
	if r.Assessment.Unsolved != nil {
		p.Note("A scale or some rarities are missing: %s.", r.Assessment.Unsolved)
	}
}

// rarityJSON is nil where the rarity is not known.
func (r Reviews) rarityJSON(g skill.Reviewed, seat int) object {
	rarity, known := r.Assessment.Rarities[skill.Seat{Game: g.Game, Number: seat}]
	if !known {
		return nil
	}
	return object{{"at_least", rarity.AtLeast}, {"at_most", rarity.AtMost}}
}

func (r Reviews) skillJSON(p skill.PlayerSkill) object {
	item := object{{"name", p.Name}, {"rules", p.Rules}, {"games", p.Games}, {"errors", p.Errors.Value}, {"errors_interval", intervalJSON(*p.Errors)}}
	if p.Trend != nil {
		item = append(item, member{"trend", p.Trend.Value}, member{"trend_interval", intervalJSON(*p.Trend)})
	}
	var scale object
	for _, level := range r.Assessment.Scales[p.Rules] {
		scale = append(scale, member{level.Strategy, level.Errors.Value})
	}
	return append(item, member{"scale", scale})
}

func intervalJSON(e skill.Estimate) [2]float64 {
	return [2]float64{e.Value - e.Margin, e.Value + e.Margin}
}
