package main

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"strings"
)

// policy goes in a meta tag, since a host of static files sends no Content-Security-Policy header.
const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'"

const notice = `<p id="notice">Loading the game… If this stays, check your connection and load the page again.</p>`

var pageFile = regexp.MustCompile(`(src|href)="([\w.-]+\.\w+)"`)

// sitePage turns the server's page into the site's.
func sitePage(page []byte, version string, parts files) ([]byte, error) {
	page = pageFile.ReplaceAll(page, []byte(`$1="`+version+`/page/$2"`))
	first := `</title>
    <meta http-equiv="Content-Security-Policy" content="` + policy + `" />
    <script src="` + version + `/site/start.js"></script>
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon-180.png" />`
	var last strings.Builder
	add := func(tag, file string) { fmt.Fprintf(&last, tag+"\n    ", path.Join(version, file)) }
	add(`<link rel="stylesheet" href="%s" />`, "site/site.css")
	// Without these, each script would be asked for only once the one that imports it has arrived.
	for _, name := range parts.names() {
		if path.Dir(name) == "page" && path.Ext(name) == ".js" {
			add(`<link rel="modulepreload" href="%s" />`, name)
		}
	}
	add(`<script type="module" src="%s"></script>`, "site/carrier.js")
	return edited(page,
		edit{`</title>`, first},
		edit{`<script type="module"`, last.String() + `<script type="module"`},
		edit{`<main `, notice + "\n    <main "},
		edit{`</main>`, `</main>` + "\n    " + `<p id="offline" role="status"></p>`},
		edit{`Waiting for the server…`, `Working it out…`},
	)
}

type edit struct{ old, new string }

func edited(text []byte, edits ...edit) ([]byte, error) {
	for _, e := range edits {
		if n := bytes.Count(text, []byte(e.old)); n != 1 {
			return nil, fmt.Errorf("the source must have %s once, and has it %d times", e.old, n)
		}
		text = bytes.Replace(text, []byte(e.old), []byte(e.new), 1)
	}
	return text, nil
}
