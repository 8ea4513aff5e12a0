package mate

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/memory"
)

const golden = 0x9e3779b97f4a7c15

// fact is what has been proved of a position. The zero fact says nothing.
type fact struct {
	mate    int        // there is a mate in this many moves or fewer; 0 if none is known
	cleared int        // there is none in this many
	move    chess.Move // the attacker's key, or the defender's refutation
}

// table is shared by threads without locks: an entry holds all 64 bits of its key XORed with its data,
// so one that two threads wrote at once matches no position. An empty table finds nothing.
type table [][4]entry

type entry struct{ check, data atomic.Uint64 }

func newTable(megabytes int) (t table, release func(), err error) {
	room, release, err := memory.Map(megabytes)
	if err != nil {
		return nil, nil, err
	}
	return unsafe.Slice((*[4]entry)(unsafe.Pointer(&room[0])), len(room)/int(unsafe.Sizeof(t[0]))), release, nil
}

func (t table) bucket(key uint64) []entry {
	if len(t) == 0 {
		return nil
	}
	i, _ := bits.Mul64(key, uint64(len(t)))
	return t[i][:]
}

func unpack(data uint64) fact {
	return fact{mate: int(uint8(data >> 24)), cleared: int(uint8(data >> 16)), move: chess.Move(data)}
}

func (t table) load(key uint64) fact {
	bucket := t.bucket(key)
	for i := range bucket {
		if data := bucket[i].data.Load(); bucket[i].check.Load()^data == key {
			return unpack(data)
		}
	}
	return fact{}
}

// store replaces the key's own entry, or else the one that took the shortest search.
func (t table) store(key uint64, f fact) {
	var victim *entry
	least := MaxMoves + 1
	bucket := t.bucket(key)
	for i := range bucket {
		data := bucket[i].data.Load()
		if bucket[i].check.Load()^data == key {
			victim = &bucket[i]
			break
		}
		if old := unpack(data); max(old.mate, old.cleared) < least {
			victim = &bucket[i]
			least = max(old.mate, old.cleared)
		}
	}
	if victim != nil {
		data := uint64(f.mate)<<24 | uint64(f.cleared)<<16 | uint64(f.move)
		victim.check.Store(key ^ data)
		victim.data.Store(data)
	}
}
