package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// start runs a program until the test ends.
func start(t *testing.T, cmd *exec.Cmd) {
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // it may have ended already
		_ = cmd.Wait()
	})
}

// startDisplay returns the name of a new X display without a screen.
func startDisplay(t *testing.T) string {
	cmd := exec.Command(findProgram(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp")
	out := must(cmd.StdoutPipe())
	start(t, cmd)
	return ":" + strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))
}

// A webDriver is the address of a WebDriver server, or of one of its sessions.
type webDriver string

func (d webDriver) call(method, path string, request, value any) error {
	wait := patience
	if method == http.MethodDelete { // The driver sometimes closes the browser and never answers.
		wait = 10 * time.Second
	}
	ctx, cancel := context.WithTimeout(context.Background(), wait)
	defer cancel()
	var body []byte
	if request != nil {
		body = must(json.Marshal(request))
	}
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, method, string(d)+path, bytes.NewReader(body))))
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, answer.Value)
	}
	if value == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, value)
}

type object = map[string]any

// startWebKit returns a session of WebKitGTK's own small browser.
func startWebKit(t *testing.T) webDriver {
	program := findProgram(t, "WebKitWebDriver")
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	address := free.Addr().(*net.TCPAddr)
	free.Close()
	home := t.TempDir()
	// Without a graphics card, animations take most of the time.
	must(0, os.Mkdir(filepath.Join(home, "gtk-3.0"), 0o700))
	must(0, os.WriteFile(filepath.Join(home, "gtk-3.0", "settings.ini"), []byte("[Settings]\ngtk-enable-animations=0\n"), 0o600))
	cmd := exec.Command(program, "--host=127.0.0.1", fmt.Sprint("--port=", address.Port))
	cmd.Env = append(os.Environ(), "DISPLAY="+startDisplay(t), "GDK_BACKEND=x11", "NO_AT_BRIDGE=1", "WEBKIT_DISABLE_COMPOSITING_MODE=1",
		"XDG_CACHE_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home)
	start(t, cmd)

	driver := webDriver("http://" + address.String())
	deadline := time.Now().Add(patience)
	for driver.call(http.MethodGet, "/status", nil, nil) != nil && time.Now().Before(deadline) {
		time.Sleep(50 * time.Millisecond)
	}
	var session struct{ SessionID string }
	if err := driver.call(http.MethodPost, "/session", object{"capabilities": object{}}, &session); err != nil {
		t.Fatal(err)
	}
	driver += webDriver("/session/" + session.SessionID)
	t.Cleanup(func() { _ = driver.call(http.MethodDelete, "", nil, nil) }) // this closes the browser
	return driver
}

// newWebKit returns the page in WebKit, which most phones at a table run.
func newWebKit(t *testing.T) (p *page, look func(name string)) {
	site := newHome(t)
	driver := startWebKit(t)
	p = &page{t: t, address: site.URL}
	post := func(path string, request, value any) {
		p.t.Helper()
		if err := driver.call(http.MethodPost, path, request, value); err != nil {
			p.t.Fatal(err)
		}
	}
	p.goTo = func(address string) {
		post("/url", object{"url": address}, nil)
		if screenshots == "" {
			p.eval(paintNothing)
		}
	}
	p.eval = func(expression string) (text string) {
		post("/execute/sync", object{"script": "return String(" + expression + ")", "args": []any{}}, &text)
		return text
	}
	p.clickAt = func(x, y float64) {
		post("/actions", object{"actions": []object{{"type": "pointer", "id": "finger", "parameters": object{"pointerType": "touch"}, "actions": []object{
			{"type": "pointerMove", "duration": 0, "x": int(x), "y": int(y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
		}}}}, nil)
	}
	look = func(name string) {
		p.checkView(name)
		if screenshots != "" {
			var picture string
			must(0, driver.call(http.MethodGet, "/screenshot", nil, &picture))
			must(0, os.WriteFile(filepath.Join(screenshots, "webkit-"+name+".png"), must(base64.StdEncoding.DecodeString(picture)), 0o600))
		}
	}
	post("/window/rect", object{"width": 390, "height": 760}, nil)
	return p, look
}

func TestWebKit(t *testing.T) {
	t.Parallel()
	p, look := newWebKit(t)
	t.Run("game", func(t *testing.T) {
		p.t = t
		playShortGame(p, look)
	})
	t.Run("taps", func(t *testing.T) {
		p.t = t
		tapTwiceAndQuickly(p)
	})
}

func playShortGame(p *page, look func(name string)) {
	p.visit()
	p.eval(`window.faults = [], onerror = (fault) => faults.push(fault), onunhandledrejection = (e) => faults.push(e.reason)`)

	p.tap("#new", "#add-computer", "#quick", "#house-rules summary")
	p.choose("seat-1", "hard")
	p.choose("rules", "official,3k=off,4k=off,fh=off,ss=off,ls=off,yahtzee=off,rolls=2")
	look("setup")
	p.tap("#submit")
	p.awaitText("#turn", "of 7")
	p.tap("#coach-on", "#roll", "#why")
	p.await(find("#chances svg"))
	look("coach")
	p.tap("#undo", "#coach-on")
	p.playTurn("Your turn", 1)
	for turn := 2; turn <= 7; turn++ {
		p.awaitText("#turn", fmt.Sprintf("Turn %d ", turn))
		p.awaitText("#status", "Your turn")
		p.hurry("roll", p.eval(`(`+find("#player-0")+`.click(), `+find(".box:not(.filled)")+`.id)`))
	}
	p.await(find("#again"))
	if !p.game().Over() {
		p.t.Errorf("the saved game is\n%s", p.record())
	}
	p.click("#see-review")
	p.await(find("#review-charts svg"))
	look("review")

	p.click("#to-companion")
	p.await(find("#key-1"))
	p.keys("61616")
	p.awaitText("#message", "hold 6 6 6")
	look("companion")
	p.equal("faults", "")
}
