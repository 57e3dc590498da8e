package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/web"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

type serveOptions struct {
	listen string
	rules  engine.Rules
	solver solver.Options
}

func newServe(s *streams) *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Play in the browser, with a coach and a review",
		Example: `  # Play on this computer
  yahtzee serve
  # Also let phones and other devices on your network connect
  yahtzee serve --listen :8080`,
		Long: `This starts a web server and prints the address to open in your browser. There you can play with a
coach, get advice for a game with real dice, and review your games. The browser stores the games,
and the server stores nothing. Press Ctrl-C to stop the server.`,
		Args: onlyFlags("--listen 8080"),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	addFlag(cmd, &o.listen, parseAddress, "listen", "HOST:PORT", "127.0.0.1:8080", "serve the page at this address; 8080 accepts only this computer, and :8080 also accepts other devices")
	addRules(cmd, &o.rules)
	addSolverFlags(cmd, &o.solver)
	return cmd
}

func parseAddress(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = "127.0.0.1", text
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("%q is not an address such as 127.0.0.1:8080, with a port up to 65535", text)
	}
	return net.JoinHostPort(host, port), nil
}

func (o *serveOptions) run(ctx context.Context, s *streams) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", o.listen)
	if busyPort(err) {
		// Falling back on a random port would hide the saved games, which the browser stores by port.
		err = fmt.Errorf("the port of %s is already in use: stop the program that has it, or choose another, as with --listen %s, "+
			"and use the same port each time, because the browser stores your games separately for each port", o.listen, nextPort(o.listen))
	}
	if err != nil {
		return failed(err)
	}
	defer listener.Close()
	host, _, _ := net.SplitHostPort(o.listen)
	here, network := addresses(listener.Addr().(*net.TCPAddr))
	err = s.printText(func(p *report.Page) {
		p.Lead("Open %s to play. Ctrl-C stops the server.", here)
		for _, address := range network {
			p.Line("On a phone in the same network, open %s", address)
		}
	})
	if err != nil {
		return err
	}
	return failed(web.Serve(ctx, listener, web.Options{Host: host, Rules: o.rules, Solver: o.solver}))
}

func busyPort(err error) bool {
	const onWindows = syscall.Errno(10048) // WSAEADDRINUSE
	return errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, onWindows)
}

// nextPort returns an address that parseAddress has given, with a neighbouring port.
func nextPort(address string) string {
	host, text, _ := net.SplitHostPort(address)
	port, _ := strconv.Atoi(text)
	if port == math.MaxUint16 {
		port -= 2
	}
	return net.JoinHostPort(host, strconv.Itoa(port+1))
}

// addresses returns where the server is reached from this computer, and from others.
func addresses(at *net.TCPAddr) (here string, network []string) {
	url := func(ip net.IP) string { return "http://" + (&net.TCPAddr{IP: ip, Port: at.Port}).String() }
	switch {
	case at.IP.IsLoopback():
		return url(at.IP), nil
	case !at.IP.IsUnspecified():
		return url(at.IP), []string{url(at.IP)}
	}
	own, _ := net.InterfaceAddrs() // without them, there is just nothing to add
	for _, address := range own {
		subnet, ok := address.(*net.IPNet)
		if ok && subnet.IP.To4() != nil && !subnet.IP.IsLoopback() {
			network = append(network, url(subnet.IP))
		}
	}
	return url(net.IPv4(127, 0, 0, 1)), network
}
