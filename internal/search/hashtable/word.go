//go:build (amd64 || arm64) && !race

package hashtable

// word is shared between threads with no ordering. These processors read and write it whole, which is
// all that the table needs, and an atomic store would also wait for the cache line.
type word struct{ bits uint64 }

func (w *word) Load() uint64      { return w.bits }
func (w *word) Store(bits uint64) { w.bits = bits }
