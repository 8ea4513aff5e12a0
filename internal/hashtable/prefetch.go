//go:build amd64 || arm64

package hashtable

//go:noescape
func prefetch(b *bucket)
