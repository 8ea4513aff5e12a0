//go:build !amd64 && !arm64

package memory

import "unsafe"

// Prefetch does nothing on this architecture.
func Prefetch(unsafe.Pointer) {}

// Prefetch4 does nothing on this architecture.
func Prefetch4(_, _, _, _ unsafe.Pointer) {}

// PrefetchRows does nothing on this architecture.
func PrefetchRows(_, _ unsafe.Pointer) {}
