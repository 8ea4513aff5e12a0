//go:build unix

package memory

import "golang.org/x/sys/unix"

func reserve(size int) ([]byte, func(), error) {
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	return memory, func() { _ = unix.Munmap(memory) }, err
}
