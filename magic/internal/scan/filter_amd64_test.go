//go:build !purego

package scan

import "testing"

func TestWithoutAVX512(t *testing.T) {
	if !hasAVX512 {
		t.Skip("the other tests run without it")
	}
	hasAVX512 = false
	defer func() { hasAVX512 = true }()
	t.Run("sift", TestSift)
	t.Run("draws", TestBatchesListTheJob)
}
