package loop

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/selfplay"
)

// minProofGames is the fewest for which a match's own variance is a fair guess at the true one.
const minProofGames = 60

// proves reports whether a match shows that the challenger is stronger, and not just that it was luckier.
func proves(score selfplay.Score) bool {
	_, low, _ := score.Elo()
	return score.Games() >= minProofGames && low > 0
}

// challenge plays the latest generation against the best, whose place it takes only on proof.
func (r *run) challenge(ctx context.Context) error {
	f := r.folder
	if r.MatchGames == 0 || f.number == f.Best {
		return nil
	}
	score, err := r.match(ctx)
	if err != nil {
		return err
	}
	if score.Games() == 0 {
		return f.report("no pair of games ended in time; %s", f.describeBest())
	}
	err = f.report("match: %s against generation %d at %d nodes: %v", f.path(latestFile), f.Best, r.Nodes, score)
	if err != nil {
		return err
	}
	if proves(score) {
		if err := f.crown(); err != nil {
			return err
		}
	}
	return f.report("%s", f.describeBest())
}

func (r *run) match(ctx context.Context) (selfplay.Score, error) {
	f, pairs := r.folder, int64(r.MatchGames+1)/2
	holder, err := f.loadBest()
	if err != nil {
		return selfplay.Score{}, err
	}
	allowed, stop := r.schedule.until(ctx, matchEnds)
	defer stop()
	f.note("Playing a match of up to %d games on the CPU", 2*pairs)
	bar := cli.NewProgress(f.log, 2*pairs, "match")
	defer bar.Close()

	// Each match has its own openings, so that no network is chosen for suiting one set.
	seed := sha256.Sum256(fmt.Appendln(nil, "match", r.Seed, f.number))
	match := selfplay.Match{Challenger: f.latest, Holder: holder, Nodes: r.Nodes, Threads: r.Machine.Threads}
	match.OnPair = func() { bar.Add(2) }
	score, err := match.Play(allowed, selfplay.NewSource(r.Openings, seed, pairs))
	if errors.Is(err, allowed.Err()) {
		return score, ctx.Err()
	}
	return score, err
}
