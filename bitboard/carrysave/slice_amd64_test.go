//go:build !purego

package carrysave

import "testing"

func TestKernels(t *testing.T) {
	for name, v := range map[string]vector{"AVX2": avx2, "AVX-512": avx512} {
		t.Run(name, func(t *testing.T) {
			if v > widest() {
				t.Skip("this processor has no", name)
			}
			checkSlices(t, v.count, v.countPositions)
		})
	}
}
