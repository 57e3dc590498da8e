package report

import "strings"

// A browser has no terminal. Its text is plain, which keeps the terminal's libraries out of the site's download.
type style struct{}

var strong, faint, good, bars style

// Render returns the text as it is.
func (style) Render(text string) string { return text }

func columns(_ string, rows [][]string) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.Join(row, "\t") + "\n")
	}
	return text.String()
}
