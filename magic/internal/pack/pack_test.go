package pack

import (
	"math/bits"
	"slices"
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
			items[i].Values = func(int) []uint64 { return []uint64{uint64(i)} }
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

// randomShape returns runs of slots with gaps between them.
func randomShape(r *scan.Random, most int) Shape {
	shape := Shape{Words: make([]uint64, (most+63)/64)}
	run, gap := 1+r.Below(40), 1+r.Below(40)
	for slot := 0; slot < most; slot += r.Below(gap + 1) {
		for end := min(most, slot+1+r.Below(run)); slot < end; slot++ {
			shape.Words[slot/64] |= 1 << (slot % 64)
			shape.Slots++
			shape.Span = slot + 1
		}
	}
	shape.Words = shape.Words[:(shape.Span+63)/64]
	return shape
}

func uses(shape *Shape, slot int) bool {
	return slot < shape.Span && shape.Words[slot/64]>>(slot%64)&1 != 0
}

func TestFirstFit(t *testing.T) {
	r := scan.Random(2)
	inside := 0
	for range 500 {
		b := board{words: make([]uint64, 32)}
		laid, shape := randomShape(&r, 600), randomShape(&r, 1+r.Below(1+r.Below(200)))
		b.put(&laid, 0)
		fits := func(at int) bool {
			for slot := range shape.Span {
				if uses(&shape, slot) && uses(&laid, at+slot) {
					return false
				}
			}
			return true
		}
		start, limit := r.Below(300), r.Below(700)
		want := start
		for !fits(want) {
			want++
		}
		if want > limit {
			want = -1
		} else if want+shape.Span < b.end {
			inside++
		}
		if got := b.firstFit(&shape, start, limit); got != want {
			t.Fatalf("%x on %x, from %d to %d: got %d, want %d", shape.Words, laid.Words, start, limit, got, want)
		}
	}
	if inside < 50 {
		t.Errorf("only %d shapes fit into holes", inside)
	}
}

func TestMirrors(t *testing.T) {
	r := scan.Random(3)
	for range 50 {
		shape := randomShape(&r, 100+r.Below(200))
		back := Shape{Words: make([]uint64, len(shape.Words)), Span: shape.Span}
		for slot := range shape.Span {
			if uses(&shape, shape.Span-1-slot) {
				back.Words[slot/64] |= 1 << (slot % 64)
			}
		}
		if !Mirrors(&shape, &back) {
			t.Fatalf("%x does not mirror %x", shape.Words, back.Words)
		}
		back.Words[0] ^= 2
		if Mirrors(&shape, &back) {
			t.Fatalf("%x mirrors %x", shape.Words, back.Words)
		}
	}
}

// A table from elsewhere need not have each item at its first fit, which is 1 for the second.
func TestRefitterKeepsItsStart(t *testing.T) {
	item := func(words ...uint64) Item {
		return Item{Shapes: []Shape{{Words: words, Span: 64*(len(words)-1) + bits.Len64(words[len(words)-1])}}}
	}
	items := []Item{item(1, 1<<6), item(1<<58 | 1), item(1<<57 - 1)}
	start := []Place{{At: 0}, {At: 2}, {At: 3}}
	f := NewRefitter(items, start, nil, 0, 1)
	if layout := f.Pass(true); layout.Size != 71 || !slices.Equal(layout.Places, start) {
		t.Errorf("got %+v, want 71 entries at %+v", layout, start)
	}
}

func TestPairsShareEqualValues(t *testing.T) {
	const common = 7
	// Each item has the common value in its first slot and its own in the second, at any distance.
	item := func(own uint64) (it Item) {
		for distance := 1; distance < 64; distance++ {
			it.Shapes = append(it.Shapes, Shape{Words: []uint64{1 | 1<<distance}, Slots: 2, Span: distance + 1})
		}
		it.Values = func(int) []uint64 { return []uint64{common, own} }
		return it
	}
	items := []Item{item(1), item(2)}
	layout := New(items, false)(1).Pass(true)
	a, b := layout.Places[0], layout.Places[1]
	if layout.Size != 3 || a.At != 0 || b.At != 0 || a.Shape == b.Shape {
		t.Errorf("got %+v, want three entries, of which both items use the first", layout)
	}
}
