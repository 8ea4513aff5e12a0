package gpuscan

import "github.com/framchess/fram/magic/internal/scan"

// pairsKey names a list of pairs: which keys clash most depends on how multipliers are drawn.
type pairsKey struct {
	keys          *uint64
	bits, ones    int
	kind          scan.Kind
	fromMutations bool
}

// pairsFor returns pairs of keys that between them reject nearly all of a job's bad multipliers,
// the most telling first, padded to a multiple of eight. It learns them from a sample on the CPU.
// They only save time: a multiplier that passes is still tried on every key.
func (g *GPU) pairsFor(set *scan.Set, job scan.Job) []uint64 {
	key := pairsKey{&set.Keys[0], set.Bits, job.Ones, job.Kind, len(job.Parents) > 0}
	if pairs, ok := g.pairs[key]; ok {
		return pairs
	}
	found := scan.TellingPairs(set, sample(set, job), stageEnd(stages-1))
	var pairs []uint64
	for i := range (len(found) + 7) / 8 * 8 {
		pairs = append(pairs, found[i%len(found)].A, found[i%len(found)].B)
	}
	// The multipliers of one part of an enumeration share their high bits, so it needs its own pairs.
	if job.Kind != scan.Sparse {
		g.pairs[key] = pairs
	}
	return pairs
}

// sample draws from a job's multipliers.
func sample(set *scan.Set, job scan.Job) []uint64 {
	random := scan.Random(job.Seed)
	binomials := scan.NewBinomials()
	all := make([]uint64, min(1<<13, job.Count/4))
	for k := range all {
		i := job.First + random.Next()%job.Count
		if job.Kind == scan.Sparse {
			all[k] = binomials.Unrank(job.Ones, i)
		} else {
			all[k] = job.Multiplier(i, set.Form)
		}
	}
	return all
}
