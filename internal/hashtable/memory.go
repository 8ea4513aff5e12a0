package hashtable

import (
	"fmt"
	"math"
	"unsafe"
)

const hugePage = 2 << 20

// allocate returns zeroed memory from the system, outside Go's heap: there a refusal is an error and
// not a crash, and the collector does not count it.
func allocate(megabytes int) (memory []byte, release func(), err error) {
	if megabytes < 1 || megabytes > (math.MaxInt-hugePage)>>20 {
		return nil, nil, fmt.Errorf("a hash table of %d MiB does not fit this machine's address space", megabytes)
	}
	size := megabytes << 20
	if limit := memoryLimit(); uint64(size) > limit {
		return nil, nil, fmt.Errorf("a hash table of %d MiB does not fit in this machine's %d MiB", megabytes, limit>>20)
	}
	memory, release, err = reserve(size + hugePage)
	if err != nil {
		return nil, nil, fmt.Errorf("the system refused %d MiB for the hash table: %w", megabytes, err)
	}
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))%hugePage:][:size]
	adviseHugePages(memory)
	return memory, release, nil
}
