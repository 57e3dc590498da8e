package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var release = flag.String("release", "", "the absolute `path` of a released program: test that one, and store its answers")

// With this variable set the test binary is the program, which saves building it.
const beTheProgram = "BE_YAHTZEE"

func TestMain(m *testing.M) {
	if os.Getenv(beTheProgram) != "" {
		main()
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return content
}

func program(t *testing.T, args ...string) *exec.Cmd {
	if *release != "" {
		return exec.CommandContext(t.Context(), *release, args...)
	}
	self, err := os.Executable()
	check(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(os.Environ(), beTheProgram+"=1")
	return cmd
}

// run runs a command line among the sample files. It returns what another program could rely on: the exit
// status, any JSON, the flags in a help text, and the files named out.*.
func run(t *testing.T, line string) map[string]any {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/inputs")))
	check(t, os.CopyFS(dir, os.DirFS("testdata/released")))

	line, input, redirected := strings.Cut(line, " < ")
	words := csv.NewReader(strings.NewReader(line))
	words.Comma = ' '
	args, err := words.Read()
	check(t, err)

	var stdout, stderr bytes.Buffer
	cmd := program(t, args...)
	cmd.Dir = dir
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if redirected {
		cmd.Stdin = bytes.NewReader(readFile(t, filepath.Join(dir, input)))
	}
	check(t, cmd.Start())
	_ = cmd.Wait() // the exit status is part of the answer

	answer := map[string]any{"status": float64(cmd.ProcessState.ExitCode())}
	if !cmd.ProcessState.Success() {
		answer["error"] = stderr.String()
	}
	switch {
	case slices.Contains(args, "--help"):
		answer["flags"] = listedFlags(stdout.String())
	case slices.Contains(args, "--json"), slices.Contains(args, "--batch"):
		answer["stdout"] = jsonLines(t, stdout.Bytes())
	}
	outputs, err := filepath.Glob(filepath.Join(dir, "out.*"))
	check(t, err)
	for _, path := range outputs {
		answer[filepath.Base(path)] = readOutput(t, path)
	}
	return answer
}

var flagLine = regexp.MustCompile(`(?m)^ {2,6}(-\w, )?--[\w-]+`)

func listedFlags(help string) map[string]any {
	flags := map[string]any{}
	for _, names := range flagLine.FindAllString(help, -1) {
		for name := range strings.SplitSeq(names, ",") {
			flags[strings.TrimSpace(name)] = true
		}
	}
	return flags
}

func readOutput(t *testing.T, path string) any {
	content := readFile(t, path)
	switch filepath.Ext(path) {
	case ".jsonl":
		return jsonLines(t, content)
	case ".csv":
		return csvRows(t, content)
	case ".txt":
		return string(content)
	}
	return http.DetectContentType(content) // a plot may be drawn differently
}

func jsonLines(t *testing.T, text []byte) []any {
	values := []any{}
	for line := range bytes.Lines(text) {
		var value any
		check(t, json.Unmarshal(line, &value))
		values = append(values, value)
	}
	return values
}

func csvRows(t *testing.T, text []byte) []any {
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	check(t, err)
	var rows []any
	for _, record := range records {
		var row []any
		for _, cell := range record {
			number, err := strconv.ParseFloat(cell, 64)
			if err == nil {
				row = append(row, number)
			} else {
				row = append(row, cell)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// A server returns the address of a running "yahtzee serve".
type server func() string

// serve starts the server only at its first request, because an idle server solves a whole game in advance.
func serve(t *testing.T, flags ...string) server {
	return sync.OnceValue(func() string { return startServer(t, flags) })
}

func startServer(t *testing.T, flags []string) string {
	cmd := program(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	cmd.Stderr = os.Stderr
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test kills it

	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(greeting)
	if address == "" {
		t.Fatalf("serve gave no address in %q", greeting)
	}
	return address
}

// post returns the status and the body of a route's answer.
func (s server) post(t *testing.T, route, request string) map[string]any {
	response, err := http.Post(s()+route, "application/json", strings.NewReader(request))
	check(t, err)
	defer func() { check(t, response.Body.Close()) }()
	text, err := io.ReadAll(response.Body)
	check(t, err)
	var body any
	check(t, json.Unmarshal(text, &body))
	return map[string]any{"status": float64(response.StatusCode), "body": body}
}
