package scan

import (
	"math/bits"
	"slices"
	"testing"
)

func randomSet(r *Random, form Form, slotBits, keys, values int) *Set {
	k, v := make([]uint64, keys), make([]uint64, keys)
	for i := range k {
		k[i], v[i] = r.Next()>>(64-form.Width()), uint64(r.Below(values))
	}
	return NewSet(form, slotBits, k, v)
}

func slowValid(s *Set, m uint64) bool {
	for i, a := range s.Keys {
		for j, b := range s.Keys[:i] {
			if s.Classes[i] != s.Classes[j] && s.Slot(a, m) == s.Slot(b, m) {
				return false
			}
		}
	}
	return true
}

// Each kernel that this CPU can run, AVX-512 included, must agree with the definition.
func TestKernels(t *testing.T) {
	type hit struct{ m, slots uint64 }
	for _, k := range kernels() {
		t.Run(k.name, func(t *testing.T) {
			r, total := Random(1), 0
			for range 100 {
				s := randomSet(&r, Mul32, 1+r.Below(6), 1+r.Below(24), 1+r.Below(6))
				base, step := uint32(r.Next()), uint32(r.Next())
				count := uint32(r.Below(2500))
				limit := r.Below(140)
				var got, want []hit
				newSweeper(s, k).Sweep(base, step, uint64(count), limit, func(m uint32, slots uint64) {
					got = append(got, hit{uint64(m), slots})
				})
				for i := range count {
					if m := uint64(base + i*step); slowValid(s, m) {
						if f := s.Footprint(m, nil); s.Score(f.Slots, f.Span) <= limit {
							want = append(want, hit{m, f.Words[0] << f.First})
						}
					}
				}
				total += len(want)
				if !slices.Equal(got, want) {
					t.Fatalf("%+v: %d hits, want %d", s, len(got), len(want))
				}
			}
			if total < 1000 {
				t.Fatalf("only %d hits were compared", total)
			}
		})
	}
}

func TestTester(t *testing.T) {
	r := Random(2)
	for _, form := range []Form{Mul32, Mul64, Split32} {
		s := randomSet(&r, form, 9, 40, 10)
		tester, valid := NewTester(s), 0
		for range 2000 {
			m := r.Next() >> (64 - form.Width())
			want := slowValid(s, m)
			a, b, clash := tester.Clash(m)
			shareSlot := a != b && s.Slot(a, m) == s.Slot(b, m)
			if tester.Valid(m) != want || clash == want || clash && !shareSlot {
				t.Fatalf("form %d, multiplier %#x: want valid = %v", form, m, want)
			}
			if want {
				valid++
			}
		}
		if valid == 0 || valid == 2000 {
			t.Errorf("form %d: %d valid tests only one answer", form, valid)
		}
	}
}

func TestSparseOrder(t *testing.T) {
	c := NewBinomials()
	if c[11][64] != 743_595_781_824 {
		t.Errorf("64 choose 11 = %d", c[11][64])
	}
	m := uint64(7)
	for rank := range c[3][64] {
		if got := c.Unrank(3, rank); got != m || bits.OnesCount64(m) != 3 {
			t.Fatalf("rank %d is %#x, want %#x", rank, got, m)
		}
		m = nextSparse(m)
	}
}
