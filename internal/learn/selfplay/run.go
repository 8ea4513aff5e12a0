package selfplay

import (
	"context"
	"errors"
	"fmt"
	"io"
)

// Run is a job, and where and how to play it.
type Run struct {
	Job
	Dir     string
	Games   int64 // in all shards together
	PerFile int
	Log     io.Writer
}

// Opener returns a Player for up to that many games.
type Opener func(games int64) (Player, error)

// Play plays those of the shard's games that the directory lacks. It returns the job's files, and how
// many games they hold.
func (r *Run) Play(ctx context.Context, open Opener) (files []string, count int64, err error) {
	store, err := r.OpenStore(r.Dir, r.PerFile)
	if err != nil {
		return nil, 0, err
	}
	for _, file := range store.Recovered {
		fmt.Fprintf(r.Log, "Recovered %s from a run that was killed\n", file)
	}
	if store.Games > 0 {
		fmt.Fprintf(r.Log, "%s already holds %d of these games\n", r.Dir, store.Games)
	}
	wanted := r.Shard.Share(r.Games)
	if store.Games < wanted {
		err = r.play(ctx, open, store, wanted-store.Games)
	}
	err = WorseOf(err, store.Close())
	if err != nil && store.Games > 0 {
		fmt.Fprintf(r.Log, "Stopped with %d of %d games. The same command plays the rest.\n", store.Games, wanted)
	}
	return store.Files, store.Games, err
}

func (r *Run) play(ctx context.Context, open Opener, store *Store, missing int64) error {
	player, err := open(missing)
	if err != nil {
		return err
	}
	defer func() { _ = player.Close() }()
	source := store.Source(r.Openings, missing)
	if _, err := source.Resume(store.UnfinishedPath()); err != nil {
		return err
	}

	fmt.Fprintf(r.Log, "Playing %d games on %s\n", missing, player.Name())
	meter := NewMeter(r.Log, missing)
	err = player.Play(ctx, r.Network, source, func(news Report) error {
		meter.Add(news)
		return store.Add(news.Games)
	})
	meter.Close()
	fmt.Fprintln(r.Log, meter.Totals())

	_, saveErr := source.Suspend(player, store.UnfinishedPath())
	return WorseOf(err, saveErr)
}

// WorseOf chooses between the errors of some work and of cleaning up after it. The first is the cause of
// the second, unless it is only an interruption.
func WorseOf(work, cleanup error) error {
	if cleanup != nil && (work == nil || errors.Is(work, context.Canceled)) {
		return cleanup
	}
	return work
}
