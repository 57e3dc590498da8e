package report

import (
	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
)

var (
	strong = lipgloss.NewStyle().Bold(true)
	faint  = lipgloss.NewStyle().Faint(true)
	good   = lipgloss.NewStyle().Foreground(lipgloss.Green)
	bars   = lipgloss.NewStyle().Foreground(lipgloss.Cyan)
)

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
