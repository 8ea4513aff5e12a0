package selfplay

import (
	"crypto/sha256"
	"fmt"
	"hash"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/shard"
)

// Job is everything that decides which games a run plays, on any device.
type Job struct {
	Openings Openings
	Network  *nnue.Network
	Nodes    int
	Seed     uint64
	Shard    shard.Shard
}

// OpenStore opens the job's games in a directory. The same job always has the same name there, so it
// can resume, and different jobs can share a directory.
func (j *Job) OpenStore(dir string, perFile int) (*Store, error) {
	encoded, err := j.Network.Encode()
	if err != nil {
		return nil, err
	}
	network := sha256.Sum256(encoded)
	return OpenStore(dir, perFile, j.name(network), j.formerName(network))
}

// hash begins a name. What it writes must never change.
func (j *Job) hash(network [sha256.Size]byte) hash.Hash {
	h, first := sha256.New(), j.Openings[0]
	fmt.Fprintln(h, network, j.Nodes, j.Seed, first.Kind == DoubleFischer, first.RandomPlies)
	return h
}

func (j *Job) spell(h hash.Hash) string {
	return fmt.Sprintf("%x-%dof%d", h.Sum(nil)[:5], j.Shard.Index, j.Shard.Count)
}

func (j *Job) name(network [sha256.Size]byte) string {
	h, kind := j.hash(network), j.Openings[0].Kind
	if len(j.Openings) == 1 && (kind == Standard || kind == DoubleFischer) {
		return j.spell(h)
	}
	for _, part := range j.Openings {
		fmt.Fprintln(h, part.Kind, part.RandomPlies)
		if len(j.Openings) > 1 {
			fmt.Fprintln(h, part.Weight)
		}
		if part.Book != nil {
			fmt.Fprintf(h, "%x\n", part.Book.digest)
		}
	}
	return j.spell(h)
}

// formerName returns the name that the first release gave a job with one book, or "" for any other job.
// It rests on Zobrist keys, so it serves only to count the games that are stored under it.
func (j *Job) formerName(network [sha256.Size]byte) string {
	if len(j.Openings) > 1 || j.Openings[0].Book == nil {
		return ""
	}
	h := j.hash(network)
	for _, key := range j.Openings[0].Book.keys {
		fmt.Fprintln(h, key)
	}
	return j.spell(h)
}
