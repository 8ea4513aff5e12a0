package magic

import (
	"reflect"
	"slices"
	"testing"

	"github.com/framchess/fram/magic/internal/pack"
	"github.com/framchess/fram/magic/internal/scan"
)

func TestRefitsShortenTheTable(t *testing.T) {
	s := must(newSearch(Sliders{Scheme: Black, Files: 6, Ranks: 6}, quick()))
	if err := s.find(t.Context()); err != nil {
		t.Fatal(err)
	}
	s.Passes = 3
	plain := must(s.finish(t.Context()))
	s.Passes, s.Refits = 6, 50
	refitted := must(s.finish(t.Context()))
	if refitted.Entries >= plain.Entries {
		t.Errorf("%d entries with refits, %d without", refitted.Entries, plain.Entries)
	}
	s.best = plain
	if !reflect.DeepEqual(must(s.finish(t.Context())), refitted) {
		t.Error("the same refits gave another table")
	}
}

func TestGoingOnNeverLengthensTheTable(t *testing.T) {
	saved := shipped(t, "magic/table.json")
	s := must(newSearch(Sliders{Scheme: Black}, quick()))
	if err := s.absorbTable(saved); err != nil {
		t.Fatal(err)
	}
	s.Passes, s.Refits = 2, 2
	if got := must(s.finish(t.Context())); got.Entries > saved.Entries {
		t.Errorf("%d entries became %d", saved.Entries, got.Entries)
	}
	// Nor does the packer start from a longer one.
	items, origins := itemsOf(s.lookups)
	w := newWorkshop(items, origins, s.random())
	places := w.layout(saved, s.problem, s.lookups)
	if got := pack.NewRefitter(w.items, places, w, 0, 1).Pass(true); got.Size > saved.Entries {
		t.Errorf("a table of %d entries is laid again in %d", saved.Entries, got.Size)
	}
}

func TestMergingBringsKeysTogether(t *testing.T) {
	r := scan.Random(1)
	for _, difference := range []uint32{1, 3 << 9, 5 << 20, 1 << 25} {
		set := scan.NewSet(scan.Mul32, 6, []uint64{2, 2 + uint64(difference)}, []uint64{0, 0})
		near := 0
		for range 200 {
			base, step, count := merging(set, &r)
			if apart := int32((base + uint32(count-1)*step) * difference); -2<<26 <= apart && apart <= 2<<26 {
				near++
			}
		}
		if near < 190 {
			t.Errorf("%d of 200 runs end with keys %#x apart within two slots", near, difference)
		}
	}
}

func TestWorkshopForgets(t *testing.T) {
	s := must(newSearch(small, quick()))
	if err := s.fillGaps(t.Context()); err != nil {
		t.Fatal(err)
	}
	items, origins := itemsOf(s.lookups)
	w := newWorkshop(items, origins, s.random())
	known := len(items[0].Shapes)
	w.Mirror(0, 0)
	last, _ := w.Mirror(0, 1)
	want := w.items[0].Shapes[last]
	if kept := w.Forget(0, known, last); kept != known || len(w.items[0].Shapes) != known+1 || !reflect.DeepEqual(w.items[0].Shapes[kept], want) {
		t.Errorf("shape %d became %d of %d", last, kept, len(w.items[0].Shapes))
	}
}

func TestSqueezeSavesABit(t *testing.T) {
	for _, scheme := range []Scheme{White, Black} {
		p := Sliders{Scheme: scheme, VariableShift: true}
		const c7 = 50
		l := p.lookups()[c7][2]
		in := &intake{pool: newPool(p, l, scheme.set(p.board(), l))}
		r := scan.Random(1)
		in.findWide(&r)
		if len(in.candidates) == 0 || l.Shift != 64-9 {
			t.Fatalf("%s: %d multipliers with shift %d", scheme, len(in.candidates), l.Shift)
		}
		l.Multiplier = Hex(in.candidates[0].multiplier)
		if err := clash(scheme, l, sights(8, 8, c7, "rook")); err != nil {
			t.Errorf("%s: %v", scheme, err)
		}
	}
}

func TestFactorsChangeAndAreStored(t *testing.T) {
	newFolds := func() *search { return must(newSearch(Sliders{Scheme: FoldAdd}, quick())) }
	s := newFolds()
	const line = 2*64 + 3 // d1:diagonal
	factors := func(s *search) (all []int) {
		for _, p := range s.lookups[line] {
			all = append(all, p.lookup.Factor)
		}
		return all
	}
	before := factors(s)
	if err := s.improveFolds(s.lookups[line], 1, line); err != nil {
		t.Fatal(err)
	}
	resumed := newFolds()
	if err := resumed.absorb(must(decodeStore(s.encode(1 << 13)))); err != nil {
		t.Fatal(err)
	}
	if slices.Equal(factors(s), before) || !slices.Equal(factors(resumed), factors(s)) {
		t.Errorf("the factors were %v, became %v, and were read as %v", before, factors(s), factors(resumed))
	}
	if !slices.Equal(resumed.lookups[line][0].multipliers(), s.lookups[line][0].multipliers()) {
		t.Error("the multipliers changed in the store")
	}

	// A store of version 1 names no factors, and has the first four.
	old := newFolds()
	r := scan.Random(1)
	(&intake{pool: old.lookups[line][1]}).findNarrow(&r, 1)
	st := must(decodeStore(old.encode(1 << 13)))
	st.Factors = nil
	resumed = newFolds()
	if err := resumed.absorb(st); err != nil || !slices.Equal(resumed.lookups[line][1].multipliers(), old.lookups[line][1].multipliers()) {
		t.Errorf("a store without factors lost multipliers; error %v", err)
	}
}

func TestRidersNeedNoEntries(t *testing.T) {
	table := must(Search(t.Context(), Sliders{Scheme: White, Files: 2, Ranks: 2}, quick()))
	// Rooks on a1 and b2 attack the same squares, as do those on b1 and a2.
	if len(table.Lookups) != 8 || table.Entries != 6 {
		t.Errorf("%d lookups in %d entries, want 8 in 6", len(table.Lookups), table.Entries)
	}
}

func TestRefitsStartFromNothing(t *testing.T) {
	o := quick()
	plain := must(Search(t.Context(), small, o))
	o.Passes, o.Refits = 4, 20
	if refitted := must(Search(t.Context(), small, o)); refitted.Entries > plain.Entries {
		t.Errorf("%d entries with refits, %d without", refitted.Entries, plain.Entries)
	}
}
