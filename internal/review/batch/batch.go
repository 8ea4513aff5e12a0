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

	queue        *pool.Queue
	afterReading func() error // if not nil, starts the searches that need all the input
	unit         string       // "games" or "positions"
	others       []string     // some names in the games
	seen         int          // by all shards
	written      int
}

// New returns a batch of all the games, or only those of a player whose name is not "".
func New(files *input.Files, engines *review.Engines, options review.Options, player string) *Batch {
	b := &Batch{Files: files, Engines: engines, Options: options, Shard: shard.Whole()}
	if player != "" {
		b.Player = summary.NewPlayer(player)
	}
	return b
}

// HashMegabytes returns a table size that fits the searches, up to most. A review clears the table
// often, so a large one wastes time on short searches.
func HashMegabytes(options review.Options, most int) int {
	const nodesPerMegabyte = 4000 // of the first look; a stretch of positions shares the table
	if options.MoveTime != 0 || options.Depth != 0 {
		return most
	}
	return int(min(max(1, options.Limits().Nodes/nodesPerMegabyte), uint64(most)))
}

// entry is a game of the input.
type entry struct {
	source review.Source
	game   *pgn.Game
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
	if err := b.startAll(paths, read); err != nil {
		b.queue.Cancel()
		_ = b.queue.Wait() // its failure is this one, or follows from it
		return err
	}
	if err := b.queue.Wait(); err != nil {
		return err
	}
	return b.Files.Context.Err()
}

func (b *Batch) startAll(paths []string, read func(path string, in *bufio.Reader) error) error {
	for _, path := range paths {
		if err := b.Files.Open(path, func(in *bufio.Reader) error { return read(path, in) }); err != nil {
			return err
		}
	}
	if b.afterReading == nil {
		return nil
	}
	return b.afterReading()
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
	case b.written == 0 && b.Files.Errors > 0 && (b.afterReading == nil || b.seen == 0):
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

// eachGame visits the games of an open file that the batch takes.
func (b *Batch) eachGame(path string, in *bufio.Reader, visit func(entry) error) error {
	return b.Files.Games(path, in, func(g *pgn.Game, number, line int) error {
		color, played, err := b.findPlayer(g)
		if played && len(g.Moves) > review.MaxPlies {
			err = review.ErrTooLong
		}
		if err != nil {
			b.Files.Fail(path, &pgn.Error{Game: number, Line: line, Err: err})
		}
		if err != nil || !played {
			return nil
		}
		return visit(entry{review.Source{File: cli.InputName(path), Number: number}, g, color})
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
