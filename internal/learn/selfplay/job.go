package selfplay

import (
	"crypto/sha256"
	"fmt"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/shard"
)

// Job is everything that decides which games a run plays, on any device.
type Job struct {
	Openings
	Network       *nnue.Network
	Nodes         int
	Seed          uint64
	Shard, Shards int
}

// Name returns the start of the job's file names. The same job always has the same name, so it can
// resume, and different jobs can share a directory.
func (j *Job) Name() (string, error) {
	network, err := j.Network.Encode()
	hash := sha256.New()
	fmt.Fprintln(hash, sha256.Sum256(network), j.Nodes, j.Seed, j.DoubleFischer, j.RandomPlies)
	for i := range j.Book {
		fmt.Fprintln(hash, j.Book[i].Key())
	}
	return fmt.Sprintf("%x-%dof%d", hash.Sum(nil)[:5], j.Shard, j.Shards), err
}

// Share returns how many of a whole job's games fall to this shard.
func (j *Job) Share(games int64) int64 {
	return shard.Shard{Index: j.Shard, Count: j.Shards}.Share(games)
}

// Source returns openings for count more games. They depend on how many games are stored, so a resumed
// run never plays those again.
func (s *Store) Source(o Openings, count int64) *Source {
	return NewSource(o, sha256.Sum256(fmt.Appendln(nil, s.name, s.Games, s.number)), count)
}
