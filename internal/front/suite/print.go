package suite

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/pool"
)

// Command is a run over suite files, as a terminal shows it.
type Command struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Limits         engine.Limits
	Quiet          bool // print only the faults and the total
}

// Run prints each answer and the total. It fails if the engine has said something false.
func (c Command) Run(ctx context.Context, engines *pool.Pool[*engine.Engine], paths []string) error {
	var problems []Problem
	for _, path := range paths {
		more, err := c.load(ctx, path)
		if err != nil {
			return err
		}
		problems = append(problems, more...)
	}

	bar := cli.NewProgress(c.Stderr, int64(len(problems)), "positions")
	summary, err := Run(ctx, engines, problems, c.Limits, func(a *Answer) {
		if !c.Quiet || a.Faulty() {
			bar.Clear()
			fmt.Fprintln(c.Stdout, a)
		}
		bar.Add(1)
	})
	bar.Close()
	_, writeErr := fmt.Fprintln(c.Stdout, summary)
	if err == nil && summary.WrongSigns+summary.BadLines > 0 {
		err = errors.New("the engine claimed a mate of the wrong sign or gave a bad line")
	}
	return errors.Join(err, writeErr)
}

func (c Command) load(ctx context.Context, path string) ([]Problem, error) {
	in, err := cli.OpenUnpacked(ctx, c.Stdin, path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return Load(in, cli.InputName(path))
}
