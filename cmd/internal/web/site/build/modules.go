package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// addModules compiles the solver and its kernel, and adds the script that this release of Go needs to run them.
func addModules(parts files) error {
	work, err := os.MkdirTemp("", "site")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	module := filepath.Join(work, "module.wasm")

	kernel := exec.Command("go", "run", "-C", "solver/internal/kernel/_gen", ".", "-wasm", module)
	solver := exec.Command("go", "build", "-tags=simd128", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", module, "./"+source+"/site/solver")
	solver.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	// A host would announce a name that ends in .gz as compressed, and the browser unpack it once too often.
	for name, cmd := range map[string]*exec.Cmd{"site/kernel.bin": kernel, "site/solver.bin": solver} {
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", cmd, err, out)
		}
		parts[name], err = compressed(module)
		if err != nil {
			return err
		}
	}

	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	parts["site/wasm_exec.js"], err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	return err
}

func compressed(file string) ([]byte, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var small bytes.Buffer
	w, _ := gzip.NewWriterLevel(&small, gzip.BestCompression) // the level is valid
	if _, err := w.Write(content); err != nil {
		return nil, err
	}
	err = w.Close()
	return small.Bytes(), err
}
