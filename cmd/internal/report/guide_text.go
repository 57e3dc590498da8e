package report

import (
	"fmt"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
)

// Text writes the guide for a terminal.
func (g Guide) Text(p *Page) {
	p.Lead("%s", g.Headline())
	if len(g.Tips) > 0 {
		section(p, "What the common tips cost", g.TipsIntro())
		g.tips(p)
	}
	section(p, "The first roll", g.OpeningsIntro())
	g.openingList(p)
	section(p, "What each box is worth", g.ParIntro())
	p.table("lr", g.UpperPar())
	if len(g.Odds) == 0 { // the card has no lower box
		return
	}
	p.table("lr", g.LowerPar())
	section(p, "The odds", g.OddsIntro())
	oddsTable(p, g.Odds)
	g.nearMisses(p)
}

func section(p *Page, title, intro string) {
	p.Gap()
	p.Lead("%s", title)
	wrapped(p, "", intro)
}

// wrapped wraps an English text to a narrow terminal.
func wrapped(p *Page, indent, text string) {
	const width = 80
	all := strings.Fields(text)
	line := indent + all[0]
	for _, word := range all[1:] {
		if len(line)+len(word) < width {
			line += " " + word
			continue
		}
		p.Line("%s", line)
		line = indent + word
	}
	p.Line("%s", line)
}

func (g Guide) tips(p *Page) {
	const indent = "         "
	for _, tip := range g.Tips {
		p.Gap()
		p.Lead("  %5s  %s", words.Small(tip.Price), tip.Words)
		if tip.Worst == nil {
			p.Line("%sFollowing it costs nothing.", indent)
			continue
		}
		wrapped(p, indent, fmt.Sprintf("Break it %s %s: %s", g.Where(tip.Worst), tip.Worst.Position.Dice, g.Instead(tip.Worst)))
	}
}

func (g Guide) openingList(p *Page) {
	p.Gap()
	for i, line := range g.OpeningList {
		p.Line("  %2d. %s", i+1, line.Text(g.Rules))
	}
}

func (g Guide) nearMisses(p *Page) {
	if len(g.NearMisses) == 0 {
		return
	}
	rows := [][]string{append([]string{"To make", "Holding, say"}, g.RollsLeft()...)}
	for _, miss := range g.NearMisses {
		row := []string{g.Rules.Title(miss.Box), miss.Hold.String()}
		for _, chance := range miss.Chances {
			row = append(row, words.Percent(chance))
		}
		rows = append(rows, row)
	}
	p.table("llr", rows)
}
