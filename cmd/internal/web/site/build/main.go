// Command build writes the static site into a folder. It runs at the top of the repository, as .ci/site does.
//
// All that the page loads is in a folder named after its content, so no cache can mix two versions.
package main

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

const source = "cmd/internal/web"

// files holds contents by their path in the site.
type files map[string][]byte

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: .ci/site FOLDER")
	}
	if err := build(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func build(folder string) error {
	old, err := earlierBuild(folder)
	if err != nil {
		return err
	}
	parts, err := gather()
	if err != nil {
		return err
	}
	site, err := arrange(parts)
	if err != nil {
		return err
	}
	for _, name := range old {
		if err := os.RemoveAll(name); err != nil {
			return err
		}
	}
	return site.write(folder)
}

// earlierBuild returns the folders of versions that the new one replaces. It refuses a folder that holds
// something else than the site, whose index.html would be lost.
func earlierBuild(folder string) (versions []string, err error) {
	entries, err := os.ReadDir(folder)
	if os.IsNotExist(err) {
		return nil, nil
	}
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		if _, err := os.Stat(filepath.Join(name, "site", "solver.bin")); err == nil {
			versions = append(versions, name)
		}
	}
	visible := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name()[0] != '.' })
	if visible && len(versions) == 0 {
		return nil, fmt.Errorf("%s holds other files than the site: name a new or empty folder", folder)
	}
	return versions, err
}

// gather returns the sources and the compiled modules.
func gather() (files, error) {
	parts := files{}
	for _, dir := range []string{"page", "site"} {
		entries, err := os.ReadDir(filepath.Join(source, dir))
		if err != nil {
			return nil, err
		}
		for _, entry := range slices.DeleteFunc(entries, os.DirEntry.IsDir) {
			name := path.Join(dir, entry.Name())
			parts[name], err = os.ReadFile(filepath.Join(source, name))
			if err != nil {
				return nil, err
			}
		}
	}
	return parts, addModules(parts)
}

// arrange lays out the site. What a browser must find again after an update stays at the top.
func arrange(parts files) (files, error) {
	version := parts.version()
	page := parts.take("page/index.html")
	offline := parts.take("site/offline.js")
	site := files{"manifest.json": parts.take("site/manifest.json")}
	site["yahtzee.js"] = fmt.Appendf(nil, "export { advise, solve } from \"./%s/site/yahtzee.js\";\n", version)
	site["package.json"] = []byte(`{ "type": "module" }`) // which node needs to import a .js file
	if err := addIcons(site, parts["page/icon.svg"]); err != nil {
		return nil, err
	}
	for name, content := range parts {
		site[path.Join(version, name)] = content
	}
	release, err := json.Marshal(map[string]any{"version": version, "files": site.checksums()})
	if err != nil {
		return nil, err
	}
	site["offline.js"], err = edited(offline, edit{`{ version: "", files: {} }`, string(release)})
	if err != nil {
		return nil, err
	}
	site["index.html"], err = sitePage(page, version, parts)
	return site, err
}

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) take(name string) []byte {
	defer delete(f, name)
	return f[name]
}

// checksums are in the form that fetch checks.
func (f files) checksums() map[string]string {
	sums := map[string]string{}
	for name, content := range f {
		sum := sha256.Sum256(content)
		sums[name] = "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
	}
	return sums
}

func (f files) version() string {
	sum := sha256.Sum256(fmt.Append(nil, f.checksums())) // fmt sorts the keys
	return fmt.Sprintf("v-%x", sum[:6])
}

func (f files) write(folder string) error {
	for name, content := range f {
		file := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
