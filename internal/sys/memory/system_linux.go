package memory

import (
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// memoryLimit returns the machine's free memory, or the container's limit if that is less. Linux grants
// larger mappings, and then kills the process that fills them.
func memoryLimit() uint64 {
	limit := uint64(math.MaxUint64)
	info, _ := os.ReadFile("/proc/meminfo")
	if _, rest, found := strings.Cut(string(info), "MemAvailable:"); found {
		kilobytes, _, _ := strings.Cut(rest, "kB")
		if n, err := strconv.ParseUint(strings.TrimSpace(kilobytes), 10, 64); err == nil {
			limit = n << 10
		}
	}
	for _, name := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(name)
		if n, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			limit = min(limit, n)
		}
	}
	return limit
}

// adviseHugePages is only advice: everything works on small pages too.
func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
