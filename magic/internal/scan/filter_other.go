//go:build !amd64 || purego

package scan

func sift(s *Set, p Pair, multipliers []uint64) []uint64 { return siftPlain(s, p, multipliers) }

func crowdClash(c *crowd, keys *[crowdKeys]entry, m uint64) int { return crowdClashPlain(c, keys, m) }

func mixRun(mixed []uint64, first uint64) { mixRunPlain(mixed, first) }

func pick(multipliers, fractions []uint64, top uint64) { pickPlain(multipliers, fractions, top) }

func addTo(sums, terms []uint64, n uint64) { addToPlain(sums, terms, n) }
