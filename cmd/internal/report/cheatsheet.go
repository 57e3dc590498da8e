package report

import (
	"fmt"
	"io"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/sims/cheatsheet"
)

// Cheatsheet is the answer of the cheatsheet command.
type Cheatsheet struct{ *cheatsheet.Rating }

// Headline says what the sheet scores.
func (c Cheatsheet) Headline() string {
	return fmt.Sprintf("This sheet averages %s points, which is %s less than the best play.", words.Points(c.Mean), words.Points(c.Loss()))
}

// Text writes the sheet with its figures as comments, so that the whole text is a sheet too.
func (c Cheatsheet) Text(p *Page) {
	p.Lead("# %s", c.Headline())
	p.Note("# The figure after a line is its worth: the points that a game loses without it.")
	var worths []string
	for _, worth := range c.Worths {
		worths = append(worths, fmt.Sprintf("%6.2f", worth))
	}
	p.text.WriteString("\n" + c.Annotated(worths))
}

// File writes the sheet alone.
func (c Cheatsheet) File(w io.Writer) error {
	_, err := io.WriteString(w, c.String())
	return err
}

// HTML writes the sheet as one card to print.
func (c Cheatsheet) HTML(w io.Writer) error { return writeHTML(w, "cheatsheet.html", c, nil) }

// JSON returns the answer for programs.
func (c Cheatsheet) JSON() any {
	var par object
	for _, b := range c.Rules.Order() {
		par = append(par, member{b.String(), c.Par[b]})
	}
	lines := make([]object, len(c.Lines))
	for i, line := range c.Lines {
		lines[i] = object{{"text", line.Sentence(c.Rules)}, {"worth", c.Worths[i]}}
	}
	return object{
		{"rules", c.Rules}, {"text", c.String()}, {"mean", c.Mean}, {"loss", c.Loss()},
		{"par", par}, {"upper_weight", c.Weight}, {"lines", lines},
	}
}
