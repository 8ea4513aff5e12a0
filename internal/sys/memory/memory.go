// Package memory gives big tables huge pages and prefetching, where the system has them. A table that is
// read at random would otherwise miss the processor's cache of addresses most of the time.
package memory

import (
	"fmt"
	"math"
	"unsafe"
)

const hugePage = 2 << 20

// Check returns an error if the machine cannot give that much more memory.
func Check(megabytes int) error {
	if limit := min(memoryLimit(), math.MaxInt-hugePage) >> 20; uint64(megabytes) > limit {
		return fmt.Errorf("%d MiB does not fit in the %d MiB that this machine can give", megabytes, limit)
	}
	return nil
}

// CheckHeap is like Check for memory that will come from Go's heap, where a refusal is a crash. It
// tries the system first, which finds a limit on the address space too.
func CheckHeap(megabytes int) error {
	if err := Check(megabytes); err != nil {
		return err
	}
	const slack = 128 << 20 // the heap grows by 64 MiB at a time, and aligns them
	_, release, err := reserve(min(megabytes<<20, math.MaxInt-slack) + slack)
	if err != nil {
		return fmt.Errorf("the system refused %d MiB more: %w", megabytes, err)
	}
	release()
	return nil
}

// Map returns zeroed memory from the system, outside Go's heap: there a refusal is an error and not a
// crash, and the collector does not count it.
func Map(megabytes int) (memory []byte, release func(), err error) {
	if err := Check(megabytes); err != nil {
		return nil, nil, err
	}
	size := megabytes << 20
	memory, release, err = reserve(size + hugePage)
	if err != nil {
		return nil, nil, fmt.Errorf("the system refused %d MiB: %w", megabytes, err)
	}
	return onHugePages(memory, size), release, nil
}

// Make is like make([]T, length), but the slice starts on a cache line, and lies on huge pages if it is
// large enough to gain from them. T must hold no pointers.
func Make[T any](length int) []T {
	const cacheLine = 64
	var memory []byte
	if size := length * int(unsafe.Sizeof(*new(T))); size >= hugePage/3 {
		size += -size & (hugePage - 1)
		memory = onHugePages(make([]byte, size+hugePage), size)
	} else {
		memory = align(make([]byte, size+cacheLine), cacheLine)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), length)
}

func align(room []byte, unit uintptr) []byte { return room[-uintptr(unsafe.Pointer(&room[0]))%unit:] }

func onHugePages(room []byte, size int) []byte {
	memory := align(room, hugePage)[:size]
	adviseHugePages(memory)
	return memory
}
