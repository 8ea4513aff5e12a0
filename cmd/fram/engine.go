package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"runtime"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/cecp"
	"github.com/framchess/fram/internal/front/console"
	"github.com/framchess/fram/internal/front/uci"
)

// runEngine talks to a GUI, in the protocol of its first command, until it quits.
func runEngine(ctx context.Context, in io.Reader, out io.Writer) error {
	e, err := engine.New()
	if err != nil {
		return err
	}
	defer func() { _ = e.Close() }()
	// A blocking read keeps its place in Go's scheduler for up to 20 ms. With none to spare, "stop" and a
	// search's other threads would wait that long.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2))
	c := console.New(in, out)
	defer c.Close()
	name := "Fram " + cli.Version()
	if cli.IsTerminal(in) {
		c.Printf(`%s, a chess engine. Type "help" or "quit".`, name)
	}
	select {
	case first, open := <-c.Lines:
		switch {
		case !open:
		case cecp.Recognizes(first.Text):
			if !cli.IsTerminal(in) {
				signal.Ignore(os.Interrupt) // a version 1 GUI sends it to get the engine's attention
			}
			cecp.Run(ctx, c, e, name, first)
		default:
			uci.Run(ctx, c, e, name, first)
		}
	case <-ctx.Done():
	}
	return nil
}
