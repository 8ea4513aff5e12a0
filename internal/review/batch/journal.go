package batch

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/review"
)

// JournalBeside names a journal after the first of the outputs that is an ordinary file, or will be
// one. It returns "" if none is.
func JournalBeside(outputs ...string) string {
	for _, path := range outputs {
		if path == "" || path == "-" {
			continue
		}
		if info, err := os.Lstat(path); err != nil || info.Mode().IsRegular() {
			return path + ".journal"
		}
	}
	return ""
}

func (b *Batch) openJournal() error {
	if b.Journal == "" {
		return nil
	}
	return b.Engines.With(b.Files.Context, func(e *engine.Engine) error {
		journal, err := review.OpenJournal(b.Journal, fmt.Sprint(cli.Version(), e.Options()))
		if err != nil {
			return err
		}
		if journal.Len() > 0 {
			b.say("resuming from %s, which holds %d finished", b.Journal, journal.Len())
		}
		b.Options.Journal = journal
		return nil
	})
}

// closeJournal takes the run's error, and returns it before any of its own.
func (b *Batch) closeJournal(runErr error) error {
	if b.Options.Journal == nil {
		return runErr
	}
	err := b.Options.Journal.Close(runErr == nil && b.written > 0)
	if errors.Is(runErr, context.Canceled) && b.written > 0 {
		b.say("kept %d finished %s; run the same command again to resume", b.written, b.unit)
	}
	if runErr != nil {
		return runErr
	}
	return err
}
