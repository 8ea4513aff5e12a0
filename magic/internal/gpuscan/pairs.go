package gpuscan

import (
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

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
	type pair struct {
		a, b     uint64
		rejected int
	}
	var found []pair
	tester := scan.NewTester(set)
	random := scan.Random(job.Seed)
	binomials := scan.NewBinomials()
	for range min(1<<14, job.Count/4) {
		var m uint64
		if job.Kind == scan.Sparse {
			m = binomials.Unrank(job.Ones, random.Next()%binomials[job.Ones][64])
		} else {
			m = job.Multiplier(random.Next(), set.Form)
		}
		rejects := func(p pair) bool { return set.Slot(p.a, m) == set.Slot(p.b, m) }
		if i := slices.IndexFunc(found, rejects); i >= 0 {
			found[i].rejected++
			continue
		}
		if a, b, clash := tester.Clash(m); clash {
			found = append(found, pair{a, b, 1})
		}
		if len(found) == maxPairs {
			break
		}
	}
	slices.SortStableFunc(found, func(p, q pair) int { return q.rejected - p.rejected })
	var pairs []uint64
	for i := range (len(found) + 7) / 8 * 8 {
		pairs = append(pairs, found[i%len(found)].a, found[i%len(found)].b)
	}
	g.pairs[key] = pairs
	return pairs
}
