package web

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// libraryChecks returns a script that holds yahtzee.js, in the folder at an address, to the brute-force solver.
func libraryChecks(folder string) string {
	var reference []string
	for _, name := range []string{"official", "targets", "duels"} {
		lines := strings.Split(string(must(os.ReadFile("../../../solver/testdata/"+name+".jsonl"))), "\n")
		reference = append(reference, lines[:4]...)
	}
	checks := "data:text/javascript," + url.PathEscape(string(must(os.ReadFile("pagetest/library-checks.js"))))
	return fmt.Sprintf(`Promise.all([import(%q), import(%q)]).then(([{ checkLibrary }, library]) => checkLibrary(library, [%s]))`,
		checks, folder+"yahtzee.js", strings.Join(reference, ","))
}

const libraryAgrees = "12 positions agree"

func TestStaticLibraryInABrowser(t *testing.T) {
	b := newStaticBrowser(t)
	b.goTo(b.Server.URL + "/another-page")
	if got := b.result(libraryChecks(subPath)); got != libraryAgrees {
		t.Error(got)
	}
}

var (
	jsBlock     = regexp.MustCompile("(?ms)^```js\n(.*?)^```$")
	shownOutput = regexp.MustCompile(`// Output: (.*\n)`)
)

// Node runs the checks and the manual's example, and must then end by itself.
func TestStaticLibraryInNode(t *testing.T) {
	if _, err := exec.LookPath("node"); staticFolder == "" || err != nil && os.Getenv("CI") == "" {
		t.Skip("needs node and $STATIC_SITE")
	}
	t.Parallel()
	example := jsBlock.FindStringSubmatch(string(must(os.ReadFile("../../../docs/javascript.md"))))[1]
	want := ""
	for _, shown := range shownOutput.FindAllStringSubmatch(example, -1) {
		want += shown[1]
	}
	node := exec.CommandContext(t.Context(), "node", "--input-type=module")
	node.Dir = staticFolder
	node.Stdin = strings.NewReader(example + "console.log(await " + libraryChecks("./") + ")")
	if got, err := node.CombinedOutput(); err != nil || string(got) != want+libraryAgrees+"\n" {
		t.Errorf("%v: %s", err, got)
	}
}

func TestStaticSiteIsASmallDownload(t *testing.T) {
	if staticFolder == "" {
		t.Skip("needs $STATIC_SITE")
	}
	if size := downloadSize(); size >= 2_500_000 {
		t.Errorf("the download is %d bytes, want less than 2.5 MB", size)
	}
}

// downloadSize returns the bytes of a first visit, which fetches every file to keep it for use offline.
// Hosts compress all but the icons and the modules.
func downloadSize() int {
	var download bytes.Buffer
	must(0, filepath.WalkDir(staticFolder, func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		content := must(os.ReadFile(path))
		if slices.Contains([]string{".bin", ".png"}, filepath.Ext(path)) {
			download.Write(content)
			return nil
		}
		small := gzip.NewWriter(&download)
		must(small.Write(content))
		return small.Close()
	}))
	return download.Len()
}
