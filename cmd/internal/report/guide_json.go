package report

import "github.com/yahtzee/yahtzee/solver/guide"

// JSON returns the answer for programs.
func (g Guide) JSON() any {
	var par object
	for _, box := range g.Par {
		par = append(par, member{box.Box.String(), box.Points})
	}
	return object{
		{"rules", g.Rules},
		{"value", g.Expected},
		{"tips", objects(g.Tips, tipJSON)},
		{"par", par},
		{"openings", objects(g.Openings, openingJSON)},
		{"opening_list", objects(g.OpeningList, openingLineJSON)},
		{"odds", objects(g.Odds, oddsJSON)},
		{"near_misses", objects(g.NearMisses, nearMissJSON)},
	}
}

func tipJSON(tip guide.Tip) object {
	var position any
	if e := tip.Worst; e != nil {
		position = object{ // which advise --batch can read
			{"rules", e.Position.Card.Rules()}, {"card", e.Position.Card.String()}, {"dice", e.Dice}, {"roll", e.Roll},
			{"best", e.Best}, {"obedient", e.Obedient}, {"loss", e.Loss}, {"chance", e.Chance},
		}
	}
	return object{{"tip", tip.Words}, {"obey", tip.Obey.List()}, {"price", tip.Price}, {"position", position}}
}

func openingJSON(o guide.Opening) object {
	return object{{"dice", o.Dice}, {"move", o.Move}, {"value", o.Value}}
}

func openingLineJSON(line guide.Step) object {
	if line.Holds == nil {
		return object{{"score", line.Box.String()}, {"at_least", line.AtLeast}}
	}
	return object{{"hold", line.Holds}}
}

func nearMissJSON(miss guide.NearMiss) object {
	return object{{"box", miss.Box.String()}, {"hold", miss.Hold}, {"chances", miss.Chances}}
}
