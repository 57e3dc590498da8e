package report

import (
	"embed"
	"html/template"
	"io"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
)

//go:embed *.html
var pages embed.FS

// writeHTML fills in one of the pages to print, which may use the templates of print.html.
func writeHTML(w io.Writer, name string, data any, own template.FuncMap) error {
	shared := template.FuncMap{"faces": words.Faces, "game": gameTitle}
	page, err := template.New(name).Funcs(shared).Funcs(own).ParseFS(pages, name, "print.html")
	if err != nil {
		return err
	}
	return page.Execute(w, data)
}

func gameTitle(rules engine.Rules) string {
	if rules.Game() == "classic-yacht" {
		return "Classic Yacht"
	}
	return rules.Title(engine.Yahtzee)
}
