//go:build !(amd64 || arm64) || race

package hashtable

import "sync/atomic"

// word is atomic where 64 bits may be written in halves, and for the race detector.
type word = atomic.Uint64
