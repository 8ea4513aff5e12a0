//go:build amd64 || arm64

package memory

import "unsafe"

// Prefetch starts to load p into the cache.
//
//go:noescape
func Prefetch(p unsafe.Pointer)

// Prefetch4 is Prefetch four times for the price of one call.
//
//go:noescape
func Prefetch4(a, b, c, d unsafe.Pointer)

// PrefetchRows starts to load 768 bytes from each of a and b.
//
//go:noescape
func PrefetchRows(a, b unsafe.Pointer)
