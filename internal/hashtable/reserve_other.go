//go:build !unix && !windows

package hashtable

func reserve(size int) ([]byte, func(), error) { return make([]byte, size), func() {}, nil }
