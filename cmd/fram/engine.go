package main

import (
	"context"
	"io"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/console"
	"github.com/framchess/fram/internal/uci"
)

// runEngine talks to a GUI until it quits.
func runEngine(ctx context.Context, in io.Reader, out io.Writer) error {
	e, err := engine.New()
	if err != nil {
		return err
	}
	defer func() { _ = e.Close() }()
	c := console.New(in, out)
	defer c.Close()
	name := "Fram " + cli.Version()
	if cli.IsTerminal(in) {
		c.Printf(`%s, a chess engine. Type "help" or "quit".`, name)
	}
	select {
	case first, open := <-c.Lines:
		if open {
			uci.Run(ctx, c, e, name, first)
		}
	case <-ctx.Done():
	}
	return nil
}
