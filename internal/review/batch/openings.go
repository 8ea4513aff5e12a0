package batch

import (
	"context"
	"io"

	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/output"
	"github.com/framchess/fram/internal/review/repertoire"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/pgn"
)

// Openings gathers the repertoire of the batch's player, and judges only the moves that recur in at
// least minGames games. It writes nothing if it is interrupted.
func (b *Batch) Openings(paths []string, minGames int, w io.Writer, format output.RepertoireFormat) error {
	r := repertoire.New()
	b.Files.Mode = pgn.MainLine
	read := b.onlyGames(func(e entry) error {
		b.seen++
		return r.Add(e.source, e.game, e.color)
	})
	b.afterReading = func() error {
		for _, habit := range r.Habits(minGames) {
			if err := b.queue.Add(b.judgeHabit(r, habit)); err != nil {
				return err
			}
		}
		return nil
	}
	return b.run(paths, read, func(bool) error {
		b.written = b.seen
		r.Finish()
		return format(w, b.Player, r)
	})
}

func (b *Batch) judgeHabit(r *repertoire.Repertoire, habit *repertoire.Habit) pool.Job {
	return func(ctx context.Context) (func() error, error) {
		history, move := habit.Play()
		verdict, err := review.Check(ctx, b.Engines, history, move, b.Options)
		return func() error {
			r.Judge(habit, verdict)
			return nil
		}, err
	}
}
