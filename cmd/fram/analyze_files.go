package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/internal/sys/shard"
	"github.com/framchess/fram/pgn"
)

const defaultEPDNodes = 500_000

// batch is one run of fram analyze over files. It searches several games at once, and writes them in
// the order of the input.
type batch struct {
	*input.Files
	cmd     *cobra.Command
	flags   *analyzeFlags
	ctx     context.Context
	engines *review.Engines
	options review.Options
	shard   shard.Shard
	outputs *outputs

	player *review.Player
	others []string // some names that --player did not match

	kind          string // "games" or "positions", from the first file
	seen, written int
	running       []chan finished
}

// finished writes the result of a search, or says why there is none.
type finished func() error

func analyzeFiles(cmd *cobra.Command, f *analyzeFlags, paths []string) (err error) {
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	b := &batch{Files: input.NewFiles(cmd, f.text), cmd: cmd, flags: f, ctx: ctx}
	b.options = review.Options{Nodes: f.nodes, MoveTime: f.moveTime(), Depth: f.depth}
	if b.shard, err = cli.Shard(f.shard); err != nil {
		return err
	}
	fallback := review.NewNotation
	if f.output != "" || f.html != "" || f.player != "" {
		fallback = review.NewText
	}
	if f.player != "" {
		b.player = review.NewPlayer(f.player)
	}
	if b.outputs, err = openOutputs(cmd, f, paths, fallback); err != nil {
		return err
	}
	defer b.outputs.abort()
	if err := b.openEngines(); err != nil {
		return err
	}
	defer b.engines.Close()
	if err := b.openJournal(); err != nil {
		return err
	}
	b.Bar = cli.NewProgress(cmd.ErrOrStderr(), 0, "positions searched")
	b.options.Progress = func(int, int) { b.Bar.Add(1) }

	for _, path := range paths {
		if err = b.Open(path, func(in *bufio.Reader) error { return b.read(path, in) }); err != nil {
			stop()
			break
		}
	}
	for len(b.running) > 0 {
		if failed := b.writeOldest(); failed != nil {
			stop()
			err = cmp.Or(err, failed)
		}
	}
	b.Bar.Close()
	return b.finish(cmp.Or(err, cmd.Context().Err()))
}

func (b *batch) openEngines() (err error) {
	single := b.flags.engineFlags
	single.threads = 1
	b.engines, err = pool.New(b.flags.threads, func() (*engine.Engine, error) {
		return single.open("MultiPV=" + strconv.Itoa(cmp.Or(b.flags.lines, 1)))
	})
	return err
}

func (b *batch) openJournal() (err error) {
	path := b.flags.journalPath()
	if path == "" {
		return nil
	}
	err = b.engines.With(b.ctx, func(e *engine.Engine) error {
		b.options.Journal, err = review.OpenJournal(path, fmt.Sprint(cli.Version(), e.Options()))
		return err
	})
	if err != nil {
		return err
	}
	if n := b.options.Journal.Len(); n > 0 {
		b.cmd.PrintErrf("resuming from %s, which holds %d finished\n", path, n)
	}
	return nil
}

// finish keeps what an interrupted run has done, and leaves old files alone if there is nothing to keep.
func (b *batch) finish(err error) error {
	interrupted := errors.Is(err, context.Canceled)
	if err == nil && b.seen == 0 && b.Errors == 0 {
		err = errors.New("the input holds no games")
		if b.others != nil {
			err = fmt.Errorf("no player is called %q; the games have, among others, %q", b.player.Name, b.others)
		}
	}
	if (err == nil || interrupted) && (b.written > 0 || err == nil && b.Errors == 0) {
		if failed := b.outputs.commit(b.player, !interrupted); failed != nil {
			err, interrupted = failed, false
		}
	}
	if b.player != nil && len(b.player.Matched) > 1 {
		b.cmd.PrintErrf("warning: %q matched several names, which are summed up as one player: %q\n", b.player.Name, b.player.Matched)
	}
	if journal := b.options.Journal; journal != nil {
		err = cmp.Or(err, journal.Close(err == nil && b.written > 0))
		if interrupted && b.written > 0 {
			b.cmd.PrintErrf("kept %d finished %s; run the same command again to resume\n", b.written, b.kind)
		}
	}
	return cmp.Or(err, b.Failure())
}

func (b *batch) read(path string, in *bufio.Reader) error {
	kind := "games"
	if input.HoldsPositions(path, in) {
		kind = "positions"
	}
	switch b.kind = cmp.Or(b.kind, kind); {
	case kind != b.kind:
		b.Fail(path, fmt.Errorf("it holds %s but an earlier file holds %s; analyse them in separate runs", kind, b.kind))
		return nil
	case kind == "positions" && b.player != nil:
		return cli.Usagef("--player needs games, but %s holds positions", cli.InputName(path))
	case kind == "positions":
		return b.readPositions(path, in)
	case b.flags.lines > 1:
		return cli.Usagef("--lines is for positions, but %s holds games", cli.InputName(path))
	}
	return b.Games(path, in, func(g *pgn.Game, number, line int) error {
		color, played, err := b.findPlayer(g)
		if err != nil {
			b.Fail(path, &pgn.Error{Game: number, Line: line, Err: err})
		}
		if !played {
			return nil
		}
		return b.start(2+b.engines.Size()/2, b.reviewGame(review.Source{File: cli.InputName(path), Number: number}, g, color))
	})
}

func (b *batch) findPlayer(g *pgn.Game) (chess.Color, bool, error) {
	if b.player == nil {
		return chess.White, true, nil
	}
	for _, name := range [2]string{g.Tags.Get("White"), g.Tags.Get("Black")} {
		if len(b.others) < 6 && !slices.Contains(b.others, name) {
			b.others = append(b.others, strings.Clone(name))
		}
	}
	return b.player.Find(g)
}

func (b *batch) reviewGame(source review.Source, g *pgn.Game, color chess.Color) func() (finished, error) {
	return func() (finished, error) {
		report, err := review.Game(b.ctx, b.engines, g, b.options)
		return func() error {
			if b.player != nil {
				b.player.Add(source, report, color)
			}
			return b.outputs.each(func(o review.Output) error { return o.Game(source, report) })
		}, err
	}
}

func (b *batch) readPositions(path string, in io.Reader) error {
	options := b.options
	if options.Nodes == 0 && options.MoveTime == 0 && options.Depth == 0 {
		options.Nodes = defaultEPDNodes
	}
	return b.Positions(path, in, func(record epd.Record) error {
		return b.start(2*b.engines.Size(), func() (finished, error) {
			analysis, err := review.Position(b.ctx, b.engines, record, options)
			b.Bar.Add(1)
			return func() error { return b.outputs.each(func(o review.Output) error { return o.Position(analysis) }) }, err
		})
	})
}

// start runs a search in the background if it falls to this shard, once fewer than limit are running.
func (b *batch) start(limit int, search func() (finished, error)) error {
	if b.seen++; !b.shard.Owns(uint64(b.seen - 1)) {
		return nil
	}
	if len(b.running) >= limit {
		if err := b.writeOldest(); err != nil {
			return err
		}
	}
	result := make(chan finished, 1)
	b.running = append(b.running, result)
	go func() {
		write, err := search()
		if err != nil {
			write = func() error { return err }
		}
		result <- write
	}()
	return nil
}

func (b *batch) writeOldest() error {
	write := <-b.running[0]
	b.running = b.running[1:]
	b.Bar.Clear()
	if err := write(); err != nil {
		return err
	}
	b.written++
	b.Bar.Describe(fmt.Sprintf("%d %s done", b.written, b.kind))
	return nil
}
