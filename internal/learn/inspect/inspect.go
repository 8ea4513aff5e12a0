// Package inspect checks files of games, and describes them or exports them as PGN.
package inspect

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/sys/pool"
)

// Input is the files that a command line names.
type Input struct {
	Files []string
	stdin io.Reader
}

// Find takes files and directories, or "-" alone for stdin.
func Find(paths []string, stdin io.Reader) (Input, error) {
	if slices.Equal(paths, []string{"-"}) {
		return Input{paths, stdin}, nil
	}
	files, err := games.Find(paths)
	return Input{files, stdin}, err
}

func (in Input) read(ctx context.Context, path string, visit func(*games.Game) error) error {
	file, err := cli.OpenContext(ctx, in.stdin, path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return games.Read(file, cli.InputName(path), visit)
}

// Summarise replays every game, and shows its progress on log. It reports every damaged file, not just the first.
func (in Input) Summarise(ctx context.Context, log io.Writer) (*Summary, error) {
	bar := cli.NewProgress(log, int64(len(in.Files)), "files")
	defer bar.Close()
	var total games.Stats
	var damage []error
	queue := pool.NewQueue(ctx, runtime.GOMAXPROCS(0))
	for _, file := range in.Files {
		err := queue.Add(func(ctx context.Context) (func() error, error) {
			var stats games.Stats
			err := in.read(ctx, file, stats.Add)
			return func() error {
				total.Merge(&stats)
				damage = append(damage, err)
				bar.Add(1)
				return nil
			}, nil
		})
		if err != nil {
			break
		}
	}
	_ = queue.Wait() // no job fails
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return summaryOf(&total, len(in.Files)), errors.Join(damage...)
}
