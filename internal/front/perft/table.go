package perft

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/framchess/fram/internal/sys/memory"
)

// table remembers counts. Threads share it without locks: an entry holds its key XORed with its
// data, so one that two threads wrote at once matches no position. An empty table finds nothing.
type table []bucket

// bucket's first entry keeps the largest count, and its second the latest.
type bucket [2]struct{ check, data atomic.Uint64 }

const (
	bucketBytes = 32
	depthBits   = 6
)

func newTable(megabytes int) (t table, release func(), err error) {
	if megabytes == 0 {
		return nil, func() {}, nil
	}
	room, release, err := memory.Map(megabytes)
	if err != nil {
		return nil, nil, err
	}
	return unsafe.Slice((*bucket)(unsafe.Pointer(&room[0])), len(room)/bucketBytes), release, nil
}

func (t table) bucket(key uint64, depth int) *bucket {
	i, _ := bits.Mul64(key+uint64(depth)*0x9e3779b97f4a7c15, uint64(len(t)))
	return &t[i]
}

func (t table) load(key uint64, depth int) (nodes uint64, found bool) {
	if len(t) == 0 {
		return 0, false
	}
	b := t.bucket(key, depth)
	for i := range b {
		if data := b[i].data.Load(); b[i].check.Load()^data == key && data&MaxDepth == uint64(depth) {
			return data >> depthBits, true
		}
	}
	return 0, false
}

func (t table) store(key uint64, depth int, nodes uint64) {
	if nodes>>(64-depthBits) != 0 {
		return
	}
	b, data := t.bucket(key, depth), nodes<<depthBits|uint64(depth)
	entry := &b[0]
	if entry.data.Load() > data {
		entry = &b[1]
	}
	entry.check.Store(key ^ data)
	entry.data.Store(data)
}
