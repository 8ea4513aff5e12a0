package memory

import (
	"math"

	"golang.org/x/sys/unix"
)

// memoryLimit returns the machine's memory, since macOS grants mappings of almost any size.
func memoryLimit() uint64 {
	if size, err := unix.SysctlUint64("hw.memsize"); err == nil {
		return size
	}
	return math.MaxUint64
}

func adviseHugePages([]byte) {}
