package train

import (
	"context"
	"hash/crc32"

	"github.com/framchess/fram/internal/learn/games"
)

// maxValidation is about the most scored positions that are held out, however large the set.
const maxValidation = 1 << 20

// Census identifies a set of games, whatever its files are called.
type Census struct {
	Games     int64  `json:"Games"`
	Positions int64  `json:"Positions"` // with a score
	Hash      uint64 `json:"Hash"`      // of the games, in order
}

// dataset is the files to learn from.
type dataset struct {
	files     []string
	threads   int
	lookAhead float64
	teacher   *teacher // or nil
	Census
}

// survey reads every file to its checksum, so that a damaged one is refused before any work is done.
func survey(ctx context.Context, files []string, threads int) (*dataset, error) {
	counts := make([]Census, len(files))
	errs := make([]error, len(files))
	parallel(min(threads, 8), len(files), func(i int) {
		errs[i] = games.ReadFile(files[i], func(g *games.Game) error {
			counts[i].add(g)
			return ctx.Err()
		})
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	d := &dataset{files: files, threads: threads}
	for i, c := range counts {
		if errs[i] != nil {
			return nil, errs[i]
		}
		d.Games += c.Games
		d.Positions += c.Positions
		d.Hash = mix(d.Hash) ^ c.Hash
	}
	return d, nil
}

func (c *Census) add(g *games.Game) {
	c.Games++
	c.Positions += int64(len(g.Scores))
	total := int64(g.Result)
	for _, score := range g.Scores {
		total += int64(score)
	}
	c.Hash = mix(c.Hash^gameKey(g)) + uint64(total)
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
	return fraction(key) < min(share, maxValidation/float64(d.Positions))
}
