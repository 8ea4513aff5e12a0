//go:build unix

package syzygy

import (
	"os"

	"golang.org/x/sys/unix"
)

func mapFile(f *os.File, size int) ([]byte, error) {
	return unix.Mmap(int(f.Fd()), 0, size, unix.PROT_READ, unix.MAP_SHARED)
}

func unmap(data []byte) error { return unix.Munmap(data) }

// expectRandomReads turns off reading ahead, which would fill memory with blocks that nobody wants.
func expectRandomReads(data []byte) { _ = unix.Madvise(data, unix.MADV_RANDOM) }
