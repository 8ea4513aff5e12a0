package pack

import (
	"testing"

	"github.com/framchess/fram/magic/internal/scan"
)

func TestLayoutsAreDisjointAndOverlapped(t *testing.T) {
	for name, slotBits := range map[string]int{"beam": 6, "chain": 8} {
		r := scan.Random(1)
		items := make([]Item, 20)
		spans := 0
		for i := range items {
			keys := make([]uint64, 1+i/2)
			for k := range keys {
				keys[k] = r.Next()
			}
			set := scan.NewSet(scan.Mul64, slotBits, keys, make([]uint64, len(keys)))
			for range 30 {
				items[i].Shapes = append(items[i].Shapes, set.Footprint(r.Next(), nil))
			}
			spans += items[i].Shapes[0].Span
		}
		packer := New(items, false)(1)
		for pass := range 3 {
			layout := packer.Pass(pass == 2)
			taken := make([]bool, layout.Size)
			for i, place := range layout.Places {
				shape := items[i].Shapes[place.Shape]
				for slot := range shape.Span {
					if shape.Words[slot/64]>>(slot%64)&1 != 0 {
						if taken[place.At+slot] {
							t.Fatalf("%s: slot %d is used twice", name, place.At+slot)
						}
						taken[place.At+slot] = true
					}
				}
			}
			if !taken[layout.Size-1] || layout.Size > spans/3 {
				t.Errorf("%s: size %d for spans of %d in all", name, layout.Size, spans)
			}
		}
	}
}
