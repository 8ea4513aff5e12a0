//go:build !linux && !darwin

package memory

import "math"

// memoryLimit leaves the refusal to the system.
func memoryLimit() uint64 { return math.MaxUint64 }

func adviseHugePages([]byte) {}
