// Package report lays out what it is given, as text for people and as JSON and CSV for programs.
package report

import (
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
)

var (
	strong = lipgloss.NewStyle().Bold(true)
	faint  = lipgloss.NewStyle().Faint(true)
	good   = lipgloss.NewStyle().Foreground(lipgloss.Green)
	bars   = lipgloss.NewStyle().Foreground(lipgloss.Cyan)
)

// Page collects text for a terminal or a file.
type Page struct {
	Colour bool
	text   strings.Builder
}

// Flush writes the text so far, and forgets it.
func (p *Page) Flush(w io.Writer) error {
	defer p.text.Reset()
	_, err := io.WriteString(w, p.text.String())
	return err
}

func (p *Page) styled(s lipgloss.Style, text string) string {
	if !p.Colour || text == "" {
		return text
	}
	return s.Render(text)
}

// Line adds a line.
func (p *Page) Line(format string, args ...any) { fmt.Fprintf(&p.text, format+"\n", args...) }

// Gap adds an empty line.
func (p *Page) Gap() { p.text.WriteString("\n") }

// Lead adds the sentence that gives the answer.
func (p *Page) Lead(format string, args ...any) {
	p.Line("%s", p.styled(strong, fmt.Sprintf(format, args...)))
}

// Note adds a line of lesser weight.
func (p *Page) Note(format string, args ...any) {
	p.Line("%s", p.styled(faint, fmt.Sprintf(format, args...)))
}

// table adds rows in columns after an empty line. The first row is the header. align has an l or an r
// for each column, and its last letter goes for all further ones.
func (p *Page) table(align string, rows [][]string) {
	p.Gap()
	for i, line := range strings.Split(strings.TrimRight(columns(align, rows), "\n"), "\n") {
		line = strings.TrimRight(line, " ")
		if i == 0 {
			line = p.styled(faint, line)
		}
		p.Line("%s", line)
	}
}

func columns(align string, rows [][]string) string {
	t := table.New().Rows(rows...).Wrap(false).
		BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false).
		StyleFunc(func(_, column int) lipgloss.Style {
			cell := lipgloss.NewStyle().PaddingLeft(2)
			if align[min(column, len(align)-1)] == 'r' {
				return cell.Align(lipgloss.Right)
			}
			return cell
		})
	return t.String()
}

// sentences adds each text that is not empty on a line of its own.
func (p *Page) sentences(texts ...string) {
	for _, text := range texts {
		if text != "" {
			p.Line("%s", text)
		}
	}
}

// paragraph adds lines after an empty one, if there are any.
func (p *Page) paragraph(lines []string) {
	if len(lines) > 0 {
		p.Line("\n%s", strings.Join(lines, "\n"))
	}
}
