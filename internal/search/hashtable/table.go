// Package hashtable is the search's transposition table, shared by all threads without locks.
package hashtable

import (
	"math/bits"
	"runtime"
	"sync"
	"unsafe"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/memory"
)

// Bound says what a stored score proves.
type Bound uint8

// The bounds. An entry without one holds only an evaluation.
const (
	Lower Bound = 1 << iota
	Upper
	Exact = Lower | Upper
)

// Entry is what the table knows of one position. The zero Entry is a miss. From the low bits up:
// move 16, score 16, evaluation 16, depth+1 8, bound 2, principal variation 1, age 5.
type Entry uint64

const ages = 32

// NewEntry packs an entry. Depth runs from 0 to 254.
func NewEntry(m chess.Move, score, eval, depth int, bound Bound, pv bool) Entry {
	e := Entry(m) | Entry(uint16(score))<<16 | Entry(uint16(eval))<<32 | Entry(uint8(depth+1))<<48 | Entry(bound)<<56
	if pv {
		e |= 1 << 58
	}
	return e
}

// Move returns the best move found. After a key collision it may be illegal.
func (e Entry) Move() chess.Move { return chess.Move(e) }

// Score returns the search's result.
func (e Entry) Score() int { return int(int16(e >> 16)) }

// Eval returns the static evaluation.
func (e Entry) Eval() int { return int(int16(e >> 32)) }

// Depth returns the depth searched, or -1 for a miss.
func (e Entry) Depth() int { return int(uint8(e>>48)) - 1 }

// Bound returns what the score proves.
func (e Entry) Bound() Bound { return Bound(e>>56) & Exact }

// PV reports whether the position has been on a principal variation.
func (e Entry) PV() bool { return e&(1<<58) != 0 }

func (e Entry) age() uint8 { return uint8(e >> 59) }

// bucket fills half a cache line. Racing threads can pair a check with the wrong entry; that is no
// worse than a key collision, which the search must survive anyway.
type bucket struct {
	entries [3]word
	checks  word // the low 21 bits of each entry's key
}

const (
	checkBits = 21
	checkMask = 1<<checkBits - 1
)

// Table maps position keys to entries.
type Table struct {
	buckets []bucket
	age     uint8
	release func()
}

// New returns an empty table, or an error if the machine cannot give that much memory.
func New(megabytes int) (*Table, error) {
	room, release, err := memory.Map(megabytes)
	if err != nil {
		return nil, err
	}
	t := &Table{
		buckets: unsafe.Slice((*bucket)(unsafe.Pointer(&room[0])), len(room)/int(unsafe.Sizeof(bucket{}))),
		release: sync.OnceFunc(release),
	}
	runtime.AddCleanup(t, func(release func()) { release() }, t.release)
	return t, nil
}

// Close gives the memory back. The table must not be used afterwards.
func (t *Table) Close() {
	t.buckets = nil
	t.release()
}

// Clear empties the table. It also touches every page, so that no search pays for the faults.
func (t *Table) Clear() {
	t.age = 0
	var wg sync.WaitGroup
	share := max(1<<20, len(t.buckets)/runtime.GOMAXPROCS(0)+1)
	for from := 0; from < len(t.buckets); from += share {
		wg.Go(func() { clear(t.buckets[from:min(from+share, len(t.buckets))]) })
	}
	wg.Wait()
}

// NextSearch ages every entry, so that old ones give way to new.
func (t *Table) NextSearch() { t.age = (t.age + 1) % ages }

func (t *Table) bucket(key uint64) *bucket {
	i, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[i]
}

// Prefetch starts to load key's bucket into the cache.
func (t *Table) Prefetch(key uint64) { memory.Prefetch(unsafe.Pointer(t.bucket(key))) }

// Probe returns the entry for key.
func (t *Table) Probe(key uint64) Entry {
	b := t.bucket(key)
	checks, check := b.checks.Load(), key&checkMask
	// Which entry matches cannot be predicted. Loading all three lets the compiler choose without a branch.
	first := b.entries[0].Load()
	second := b.entries[1].Load()
	third := b.entries[2].Load()
	found := uint64(0)
	if checks>>(2*checkBits) == check {
		found = third
	}
	if checks>>checkBits&checkMask == check {
		found = second
	}
	if checks&checkMask == check {
		found = first
	}
	return Entry(found)
}

// Store records e under key, in place of the shallowest and oldest entry of its bucket.
func (t *Table) Store(key uint64, e Entry) {
	b := t.bucket(key)
	checks, check := b.checks.Load(), key&checkMask
	e |= Entry(t.age) << 59
	least := 1 << 30 // the lowest worth, with its entry's index in the low two bits
	for i := range b.entries {
		old := Entry(b.entries[i].Load())
		if checks>>(i*checkBits)&checkMask == check {
			if e.Move() == chess.NoMove {
				e |= Entry(old.Move())
			}
			if e.Bound() == Exact || old.age() != t.age || e.Depth()+4+2*int(e>>58&1) > old.Depth() {
				b.entries[i].Store(uint64(e))
			} else if e.Move() != old.Move() {
				b.entries[i].Store(uint64(old&^0xffff | e&0xffff))
			}
			return
		}
		worth := old.Depth() - 4*int((t.age-old.age())%ages)
		if old == 0 {
			worth = -1 << 20
		}
		least = min(least, worth<<2|i)
	}
	victim := least & 3
	shift := victim * checkBits
	b.entries[victim].Store(uint64(e))
	b.checks.Store(checks&^(checkMask<<shift) | check<<shift)
}

// Permille estimates how much of the table the current search has filled.
func (t *Table) Permille() int {
	const sample = 1000
	count := 0
	for i := range sample {
		if e := Entry(t.buckets[i/3].entries[i%3].Load()); e != 0 && e.age() == t.age {
			count++
		}
	}
	return count
}
