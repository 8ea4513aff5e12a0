// Package batch reviews whole files. It searches several games or positions at once, writes them in
// the order of the input, and keeps what is finished when it is interrupted.
package batch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/summary"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/internal/sys/shard"
	"github.com/framchess/fram/pgn"
)

const namesSuggested = 6 // when no game has the player asked for

// Batch is one run over files. Use it once.
type Batch struct {
	Files   *input.Files // also gives the context, and the stream for messages
	Engines *review.Engines
	Options review.Options
	Shard   shard.Shard
	Player  *summary.Player // if not nil, only their games are taken
	Journal string          // where finished searches are kept until the run is complete, or ""

	queue   *pool.Queue
	unit    string   // "games" or "positions"
	others  []string // some names in the games
	seen    int      // by all shards
	written int
}

// entry is a reviewed game.
type entry struct {
	source review.Source
	report *review.Report
	color  chess.Color // the player's, if the batch has one
}

// run calls read for each file, lets the searches that it started end, and calls commit if there is
// something to keep.
func (b *Batch) run(paths []string, read func(path string, in *bufio.Reader) error, commit func(complete bool) error) error {
	if err := b.openJournal(); err != nil {
		return err
	}
	b.Files.Bar = cli.NewProgress(b.Files.Stderr, 0, "positions searched")
	b.Options.Progress = func(int, int) { b.Files.Bar.Add(1) }
	err := b.readAll(paths, read)
	b.Files.Bar.Close()

	err = b.conclude(err, commit)
	if b.Player != nil && len(b.Player.Matched) > 1 {
		b.say("warning: %q matched several names, which are summed up as one player: %q", b.Player.Name, b.Player.Matched)
	}
	if err := b.closeJournal(err); err != nil {
		return err
	}
	return b.Files.Failure()
}

func (b *Batch) readAll(paths []string, read func(path string, in *bufio.Reader) error) error {
	b.queue = pool.NewQueue(b.Files.Context, 2*b.Engines.Size())
	for _, path := range paths {
		err := b.Files.Open(path, func(in *bufio.Reader) error { return read(path, in) })
		if err != nil {
			b.queue.Cancel()
			_ = b.queue.Wait() // its failure is this one, or follows from it
			return err
		}
	}
	if err := b.queue.Wait(); err != nil {
		return err
	}
	return b.Files.Context.Err()
}

// conclude keeps what an interrupted run has done, and leaves old files alone if there is nothing to keep.
func (b *Batch) conclude(err error, commit func(complete bool) error) error {
	switch {
	case errors.Is(err, context.Canceled) && b.written > 0:
		if failure := commit(false); failure != nil {
			return failure
		}
		return err
	case err != nil:
		return err
	case b.written == 0 && b.Files.Errors > 0:
		return nil
	case b.seen > 0:
		return commit(true)
	case b.others != nil:
		return fmt.Errorf("no player is called %q; the games have, among others, %q", b.Player.Name, b.others)
	}
	return errors.New("the input holds no games")
}

func (b *Batch) say(format string, args ...any) { fmt.Fprintf(b.Files.Stderr, format+"\n", args...) }

// start runs a job in the background, if it falls to this shard.
func (b *Batch) start(job pool.Job) error {
	b.seen++
	if !b.Shard.Owns(uint64(b.seen - 1)) {
		return nil
	}
	return b.queue.Add(func(ctx context.Context) (func() error, error) {
		write, err := job(ctx)
		return func() error { return b.deliver(write) }, err
	})
}

func (b *Batch) deliver(write func() error) error {
	b.Files.Bar.Clear()
	if err := write(); err != nil {
		return err
	}
	b.written++
	b.Files.Bar.Describe(fmt.Sprintf("%d %s done", b.written, b.unit))
	return nil
}

// reviewGames reviews the games of an open file, and hands each to write in order.
func (b *Batch) reviewGames(path string, in *bufio.Reader, write func(entry) error) error {
	return b.Files.Games(path, in, func(g *pgn.Game, number, line int) error {
		color, played, err := b.findPlayer(g)
		if err != nil {
			b.Files.Fail(path, &pgn.Error{Game: number, Line: line, Err: err})
		}
		if !played {
			return nil
		}
		source := review.Source{File: cli.InputName(path), Number: number}
		return b.start(func(ctx context.Context) (func() error, error) {
			report, err := review.Game(ctx, b.Engines, g, b.Options)
			return func() error { return write(entry{source, report, color}) }, err
		})
	})
}

func (b *Batch) findPlayer(g *pgn.Game) (chess.Color, bool, error) {
	if b.Player == nil {
		return chess.White, true, nil
	}
	for _, name := range [2]string{g.Tags.Get("White"), g.Tags.Get("Black")} {
		if len(b.others) < namesSuggested && !slices.Contains(b.others, name) {
			b.others = append(b.others, strings.Clone(name))
		}
	}
	return b.Player.Find(g)
}
