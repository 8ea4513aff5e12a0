//go:build !unix && !windows

package memory

func reserve(size int) ([]byte, func(), error) { return make([]byte, size), func() {}, nil }
