//go:build !unix && !windows

package syzygy

import (
	"io"
	"os"
)

// mapFile reads the whole file, for want of a way to map it.
func mapFile(f *os.File, size int) ([]byte, error) {
	data := make([]byte, size)
	_, err := io.ReadFull(f, data)
	return data, err
}

func unmap([]byte) error { return nil }

func expectRandomReads([]byte) {}
