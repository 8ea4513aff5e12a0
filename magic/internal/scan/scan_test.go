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

func TestSift(t *testing.T) {
	r := Random(5)
	dropped := 0
	for range 300 {
		s := &Set{Form: Mul64, Bits: 1 + r.Below(14)}
		p := Pair{r.Next(), r.Thin()}
		p.B ^= p.A
		batch := make([]uint64, r.Below(70))
		for i := range batch {
			batch[i] = r.Thin() << r.Below(64)
		}
		want := slices.DeleteFunc(slices.Clone(batch), func(m uint64) bool { return s.Slot(p.A, m) == s.Slot(p.B, m) })
		if !slices.Equal(siftPlain(s, p, slices.Clone(batch)), want) || !slices.Equal(sift(s, p, slices.Clone(batch)), want) {
			t.Fatalf("%d bits, pair %#x, multipliers %#x: want %#x", s.Bits, p, batch, want)
		}
		dropped += len(batch) - len(want)
	}
	if dropped < 1000 {
		t.Errorf("only %d were dropped", dropped)
	}
}

func TestFilterKeepsExactlyTheValid(t *testing.T) {
	r := Random(6)
	for _, form := range []Form{Mul32, Mul64, Split32} {
		keys, values := make([]uint64, 16), make([]uint64, 16)
		for i := range keys {
			keys[i], values[i] = r.Thin()>>(64-form.Width())&^15|uint64(i), uint64(i%7)
		}
		s := NewSet(form, 7, keys, values)
		filter, valid := NewFilter(s), 0
		job := Job{Kind: Uniform, Ones: 3, Count: 9*BatchSize + 5}
		for batch := range job.Batches(form) {
			want := slices.DeleteFunc(slices.Clone(batch), func(m uint64) bool { return !slowValid(s, m) })
			if !slices.Equal(filter.Valid(batch), want) {
				t.Fatalf("form %d: the filter does not keep %#x", form, want)
			}
			valid += len(want)
		}
		if valid == 0 || len(filter.pairs) == 0 {
			t.Errorf("form %d: %d valid and %d pairs test too little", form, valid, len(filter.pairs))
		}
	}
}

func TestWithOnesIsEven(t *testing.T) {
	const draws = 20000
	r := Random(7)
	for _, c := range []struct {
		form        Form
		ones, width int
	}{{Mul32, 3, 32}, {Mul32, 16, 32}, {Mul64, 8, 64}, {Mul64, 25, 64}} {
		var set [64]int
		for range draws {
			m := (&Job{Kind: Uniform, Ones: c.ones}).Multiplier(r.Next(), c.form)
			if bits.OnesCount64(m) != c.ones || bits.Len64(m) > c.width {
				t.Fatalf("%+v: got %#x", c, m)
			}
			for ; m != 0; m &= m - 1 {
				set[bits.TrailingZeros64(m)]++
			}
		}
		if mean := draws * c.ones / c.width; slices.Min(set[:c.width]) < mean*9/10 || slices.Max(set[:]) > mean*11/10 {
			t.Errorf("%+v: the bits are set %v times", c, set)
		}
	}
}

func TestCrowd(t *testing.T) {
	r := Random(8)
	s := randomSet(&r, Mul64, 14, crowdKeys, 2)
	keys := scattered(s)
	tester := NewTester(s)
	plain, quick := newCrowd(s), newCrowd(s)
	quick.mark = 1<<32 - 1 - (BatchSize+100)*crowdKeys // the marks run out on the way
	valid := 0
	for range 500 {
		m := r.Next()
		quick.prepare()
		at := crowdClashPlain(plain, keys, m)
		if at != crowdClash(quick, keys, m) || tester.Valid(m) != (at < 0) {
			t.Fatalf("%#x: the first clash is at %d, or not", m, at)
		}
		if at < 0 {
			valid++
		}
	}
	if valid < 50 || valid > 450 {
		t.Errorf("%d valid test too little", valid)
	}
}

func TestBatchesListTheJob(t *testing.T) {
	c := NewBinomials()
	for _, job := range []Job{
		{Kind: Sparse, Ones: 1, Count: 64}, {Kind: Sparse, Ones: 2, Count: 2016}, {Kind: Sparse, Ones: 5, First: 777, Count: 9001},
		{Kind: Uniform, Ones: 11, Seed: 3, First: 5, Count: 2051}, {Kind: Uniform, Seed: 3, First: 5, Count: 2051},
	} {
		i := job.First
		for batch := range job.Batches(Mul64) {
			for _, m := range batch {
				want := job.Multiplier(i, Mul64)
				if job.Kind == Sparse {
					want = c.Unrank(job.Ones, i)
				}
				if m != want {
					t.Fatalf("%+v: number %d is %#x, want %#x", job, i, m, want)
				}
				i++
			}
		}
		if i != job.First+job.Count {
			t.Errorf("%+v ends at %d", job, i)
		}
	}
}
