// Package shard splits work among processes that do not talk to each other.
package shard

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// Shard is part Index of work that is split Count ways. Index starts at 0.
type Shard struct{ Index, Count int }

// Whole returns the shard that does all the work.
func Whole() Shard { return Shard{Index: 0, Count: 1} }

// Parse reads "i/n".
func Parse(text string) (Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(i))
	count, countErr := strconv.Atoi(strings.TrimSpace(n))
	s := Shard{index, count}
	if indexErr != nil || countErr != nil || !s.Valid() {
		return Shard{}, fmt.Errorf("%.40q: want i/n with i from 0 to n-1, such as 0/8", text)
	}
	return s, nil
}

// Valid reports whether the index is one of the count's.
func (s Shard) Valid() bool { return s.Index >= 0 && s.Index < s.Count }

// String returns "i/n".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Owns reports whether the shard does the given item, when items are dealt out in turn.
func (s Shard) Owns(item uint64) bool { return item%uint64(s.Count) == uint64(s.Index) }

// Share returns how many of n items the shard owns.
func (s Shard) Share(n int64) int64 { return (n + int64(s.Count-1-s.Index)) / int64(s.Count) }

// Range returns the shard's items when n are cut into unbroken runs, not dealt out.
func (s Shard) Range(n uint64) (first, count uint64) {
	edge := func(i int) uint64 {
		high, low := bits.Mul64(n, uint64(i))
		quotient, _ := bits.Div64(high, low, uint64(s.Count))
		return quotient
	}
	first = edge(s.Index)
	return first, edge(s.Index+1) - first
}
