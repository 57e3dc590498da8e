package main

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

// The program's types check on each platform that .ci/release builds for. Compiling them all would take minutes.
func TestEveryPlatformTypeChecks(t *testing.T) {
	if testing.Short() {
		t.Skip("reads every dependency")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	files := token.NewFileSet()
	parsed := map[string]*ast.File{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			checked := checkedPackages{"unsafe": types.Unsafe}
			for _, p := range dependencies(t, system, arch) {
				ours := strings.HasPrefix(p.ImportPath, module)
				var syntax []*ast.File
				for _, name := range p.GoFiles {
					path := filepath.Join(p.Dir, name)
					if parsed[path] == nil {
						parsed[path] = parse(t, files, path, ours)
					}
					syntax = append(syntax, parsed[path])
				}
				config := types.Config{Importer: checked, IgnoreFuncBodies: !ours}
				result, err := config.Check(p.ImportPath, files, syntax, nil)
				if err != nil {
					t.Fatalf("%s/%s: %v", system, arch, err)
				}
				checked[p.ImportPath] = result
			}
		}
	}
}

// parse empties the functions and tables of other modules. Only their types matter, and the rest would take most of
// the time and memory.
func parse(t *testing.T, files *token.FileSet, path string, ours bool) *ast.File {
	file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	check(t, err)
	if ours {
		return file
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			node.List = nil
		case *ast.CompositeLit:
			// The entries of a short [...] array give its length, which constants may use.
			if array, ok := node.Type.(*ast.ArrayType); !ok || array.Len == nil || len(node.Elts) > 1000 {
				node.Elts = nil
			}
		}
	}
	return file
}

type listedPackage struct {
	ImportPath, Dir string
	GoFiles         []string
}

// dependencies lists the program's packages on a platform, each after those that it imports.
func dependencies(t *testing.T, system, arch string) []listedPackage {
	cmd := exec.CommandContext(t.Context(), "go", "list", "-deps", "-json=ImportPath,Dir,GoFiles")
	cmd.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0")
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	check(t, err)
	var packages []listedPackage
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listedPackage
		check(t, decoder.Decode(&p))
		if p.ImportPath != "unsafe" {
			packages = append(packages, p)
		}
	}
	return packages
}

type checkedPackages map[string]*types.Package

func (c checkedPackages) Import(path string) (*types.Package, error) {
	if c[path] == nil {
		return c["vendor/"+path], nil // as the standard library imports golang.org/x
	}
	return c[path], nil
}
