//go:build !amd64 && !arm64

package hashtable

func prefetch(*bucket) {}
