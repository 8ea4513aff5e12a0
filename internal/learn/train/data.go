package train

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/framchess/fram/internal/learn/games"
)

// maxValidation is about the most scored positions that are held out, however large the set.
const maxValidation = 1 << 20

// Census identifies a set of games, whatever its files are called.
type Census struct {
	Games     int64
	Positions int64  // with a score
	Hash      uint64 // of the games, in order
}

// dataset is the files to learn from.
type dataset struct {
	files     []string
	threads   int
	lookAhead float64
	Census
}

// survey reads every file to its checksum, so that a damaged one is refused before any work is done.
func survey(ctx context.Context, files []string, threads int) (*dataset, error) {
	counts, errs := make([]Census, len(files)), make([]error, len(files))
	parallel(min(threads, 8), len(files), func(i int) {
		c := &counts[i]
		errs[i] = games.ReadFile(files[i], func(g *games.Game) error {
			c.Games++
			c.Positions += int64(len(g.Scores))
			total := int64(g.Result)
			for _, score := range g.Scores {
				total += int64(score)
			}
			c.Hash = mix(c.Hash^gameKey(g)) + uint64(total)
			return ctx.Err()
		})
	})
	d := &dataset{files: files, threads: threads}
	for _, c := range counts {
		d.Census = Census{d.Games + c.Games, d.Positions + c.Positions, mix(d.Hash) ^ c.Hash}
	}
	return d, cmp.Or(ctx.Err(), cmp.Or(errs...))
}

// gameKey depends on the moves alone, so a game that is stored twice is never both learnt and held out.
func gameKey(g *games.Game) uint64 {
	key := uint64(len(g.Moves))<<32 | uint64(crc32.ChecksumIEEE(g.Moves))
	return mix(key)
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// heldOut reports whether a game is among the given share that is kept for validation.
func (d *dataset) heldOut(key uint64, share float64) bool {
	return float64(key>>11)/(1<<53) < min(share, maxValidation/float64(d.Positions))
}

// load appends the samples of the chosen games, in the order of the files.
func (d *dataset) load(ctx context.Context, samples []Sample, choose func(key uint64) bool) ([]Sample, error) {
	const groupPlies = 1 << 18
	var group []replay
	for _, file := range d.files {
		number, plies := 0, 0
		var failed error
		flush := func() {
			samples, failed = d.replay(samples, group)
			group, plies = group[:0], 0
		}
		err := games.ReadFile(file, func(g *games.Game) error {
			if number++; choose(gameKey(g)) {
				// Reusing the slots' memory keeps the heap, which is mostly the pool, from doubling.
				group = slices.Grow(group, 1)[:len(group)+1]
				group[len(group)-1].set(g, number)
				if plies += len(g.Moves) + 1; plies >= groupPlies {
					flush()
				}
			}
			return cmp.Or(failed, ctx.Err())
		})
		if err == nil {
			flush()
		}
		if failed != nil {
			err = fmt.Errorf("%s: %w", file, failed)
		}
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
	}
	return samples, nil
}

// replay is a game on its way to becoming samples.
type replay struct {
	game    games.Game
	number  int
	samples []Sample
	err     error
}

func (r *replay) set(g *games.Game, number int) {
	r.game = games.Game{Start: g.Start, Result: g.Result, Moves: append(r.game.Moves[:0], g.Moves...), Scores: append(r.game.Scores[:0], g.Scores...)}
	r.number, r.samples = number, r.samples[:0]
}

func (d *dataset) replay(samples []Sample, group []replay) ([]Sample, error) {
	parallel(d.threads, len(group), func(i int) {
		r := &group[i]
		r.samples, r.err = AppendSamples(r.samples, &r.game, d.lookAhead)
	})
	for i := range group {
		if r := &group[i]; r.err != nil {
			return nil, fmt.Errorf("game %d: %w", r.number, r.err)
		}
		samples = append(samples, group[i].samples...)
	}
	return samples, nil
}
