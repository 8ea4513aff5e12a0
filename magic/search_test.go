package magic

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/magic/internal/scan"
)

var small = Sliders{Scheme: Black, Files: 5, Ranks: 4}

func quick() Options { return Options{Rounds: 1, Passes: 1, Threads: 1} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func shipped(t *testing.T, path string) *Table {
	return must(ReadTable(bytes.NewReader(must(os.ReadFile(filepath.Join(testenv.Root(t), "attack", path))))))
}

func TestShippedTables(t *testing.T) {
	for path, most := range map[string]int{
		"fold/table.json": 4298, "magic/table.json": 86623, "magic/fancy.json": 107648, "magic/split32.json": 107648,
		"../magic/tables/variable.json": 81451, "../magic/tables/fold-add.json": 4091,
	} {
		if table := shipped(t, path); table.Verify() != nil || table.Entries > most || table.Command == "" {
			t.Errorf("%s: %d entries, want at most %d; error %v", path, table.Entries, most, table.Verify())
		}
	}
}

func TestEverySchemeBeatsAPlainTable(t *testing.T) {
	for i, scheme := range []Scheme{White, Black, WhiteSplit, BlackSplit} {
		p := Sliders{Scheme: scheme, Files: 3 + i%2, Ranks: 5, VariableShift: i%3 == 0}
		if scheme == BlackSplit {
			p.Files, p.Ranks = 5, 7 // reach the high half
		}
		o := quick()
		o.Store = filepath.Join(t.TempDir(), "store")
		table := must(Search(t.Context(), p, o))
		plain := 0
		for _, l := range table.Lookups {
			plain += len(subsets(uint64(l.Mask)))
		}
		o.PostMask = true
		masked := must(Search(t.Context(), p, o))
		if table.Entries > plain+plain/20 || masked.Entries >= table.Entries || !masked.PostMask {
			t.Errorf("%+v: %d entries, %d with post-masks, %d plain", p, table.Entries, masked.Entries, plain)
		}
		var text bytes.Buffer
		if err := masked.Write(&text); err != nil || !reflect.DeepEqual(must(ReadTable(&text)), masked) {
			t.Errorf("%+v: the table changed on its way through JSON; error %v", p, err)
		}
	}
}

func TestFolds(t *testing.T) {
	for _, scheme := range []Scheme{FoldXor, FoldAdd} {
		s := must(newSearch(Sliders{Scheme: scheme}, quick()))
		for i, pools := range s.lookups { // a small sample in place of a whole round
			p := pools[i%len(pools)]
			p.capacity = 40
			in := &intake{pool: p}
			for base := uint32(0); len(p.candidates) == 0 && base < 40; base++ {
				scan.NewSweeper(p.set).Sweep(base, sweepStep, 1<<14, scan.AnyScore, in.addNarrow)
				in.settle()
			}
		}
		if err := s.fillGaps(t.Context()); err != nil {
			t.Fatal(err)
		}
		if table := must(s.finish(t.Context())); table.Entries > 9000 {
			t.Errorf("%s: %d entries", scheme, table.Entries)
		}
	}
}

func TestResumingChangesNothing(t *testing.T) {
	o := quick()
	o.Rounds = 2
	whole := must(newSearch(small, o))
	if err := whole.find(t.Context()); err != nil {
		t.Fatal(err)
	}
	o.Store = filepath.Join(t.TempDir(), "store")
	o.Rounds, o.Threads = 1, 2
	must(Search(t.Context(), small, o))
	o.Rounds = 2
	must(Search(t.Context(), small, o))
	data := must(os.ReadFile(o.Store))
	got, want := must(decodeStore(data)), must(decodeStore(whole.encode(1<<13)))
	if got.Round != 2 || !reflect.DeepEqual(got.multipliers, want.multipliers) {
		t.Error("two rounds in two runs differ from two rounds in one")
	}

	_, err := Search(t.Context(), Sliders{Scheme: White, Files: 5, Ranks: 4}, o)
	wantError(t, err, o.Store, "another problem")
	o.StoreBytes = len(data) / 2
	must(Search(t.Context(), small, o))
	if size := len(must(os.ReadFile(o.Store))); size > o.StoreBytes {
		t.Errorf("the store has %d bytes, over its cap of %d", size, o.StoreBytes)
	}
	if err := os.WriteFile(o.Store, data[:len(data)-9], 0o666); err != nil {
		t.Fatal(err)
	}
	_, err = Search(t.Context(), small, o)
	wantError(t, err, o.Store, "cut short")
}

func TestShardsMerge(t *testing.T) {
	dir, best := t.TempDir(), maxEntries
	var paths []string
	for i := range 2 {
		o := quick()
		o.Shard, o.Store = Shard{i, 2}, filepath.Join(dir, fmt.Sprint(i))
		table := must(Search(t.Context(), small, o))
		best = min(best, table.Entries)
		paths = append(paths, o.Store)
		if i == 1 { // a table serves too
			var text bytes.Buffer
			if err := errors.Join(table.Write(&text), os.WriteFile(o.Store, text.Bytes(), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, inputs := range [][]string{paths, paths[1:]} {
		if merged := must(Merge(t.Context(), inputs, quick())); len(inputs) == 2 && merged.Entries > best {
			t.Errorf("merged to %d entries from a best of %d", merged.Entries, best)
		}
	}
}

// liar is a device that calls zero valid.
type liar struct{}

func (liar) Name() string { return "liar" }
func (liar) Scan(*scan.Set, scan.Job) (scan.Result, error) {
	return scan.Result{Valid: 1, Hits: []uint64{0}}, nil
}

func TestRefusals(t *testing.T) {
	for want, p := range map[string]Sliders{
		"at most 64 squares": {Scheme: Black, Files: 9, Ranks: 8}, "the limit is 14": {Scheme: Black, Files: 32, Ranks: 2},
		"allow more bits": {Scheme: Black, RookBits: 4}, "8x8": {Scheme: FoldXor, Files: 7}, "not a scheme": {},
	} {
		_, err := Search(t.Context(), p, quick())
		wantError(t, err, want)
	}
	o := quick()
	o.Device = liar{}
	_, err := Search(t.Context(), small, o)
	wantError(t, err, "the CPU finds invalid")
	_, err = must(small.Target("a1:rook", 0)).Sparse(t.Context(), 2, 10, o)
	wantError(t, err, "the CPU finds invalid")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Search(ctx, small, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search returned %v", err)
	}
}

func TestVerifyCatchesDamage(t *testing.T) {
	for want, damage := range map[string]func(*Table){
		"which holds":   func(t *Table) { t.Lookups[9].Multiplier, t.Lookups[9].Offset = 0, 9 },
		"outside":       func(t *Table) { t.Entries-- },
		"the mask is":   func(t *Table) { t.Lookups[0].Mask &^= 2 },
		"is missing":    func(t *Table) { t.Lookups = t.Lookups[1:] },
		"appears twice": func(t *Table) { t.Lookups[1] = t.Lookups[0] },
		"shift -1":      func(t *Table) { t.Lookups[0].Shift = -1 },
		"version 3":     func(t *Table) { t.Version = 3 },
		"off the board": func(t *Table) { t.Lookups[0].Square = 64 },
	} {
		table := shipped(t, "fold/table.json")
		damage(table)
		wantError(t, table.Verify(), want)
	}
}

func TestCheckList(t *testing.T) {
	source := "const uint64_t magics[64] = { // 0x123456789\r\n"
	for _, l := range shipped(t, "magic/table.json").Lookups[64:] {
		source += fmt.Sprintf("{%#xULL, %d},\r\n", uint64(l.Multiplier), l.Offset)
	}
	if c := must(CheckList(strings.NewReader(source))); len(c.Faults) != 0 || c.Reading != "64 bishop magics, black" {
		t.Errorf("read as %s, with faults %q", c.Reading, c.Faults)
	}
	broken := source[:strings.LastIndex(source, "{")] + "0x10000000"
	if c := must(CheckList(strings.NewReader(broken))); len(c.Faults) != 1 || !strings.Contains(c.Faults[0], "h8:bishop") {
		t.Errorf("read as %s, with faults %q", c.Reading, c.Faults)
	}
	_, err := CheckList(strings.NewReader(source + "0x10000000"))
	wantError(t, err, "found 65")
}

func TestViews(t *testing.T) {
	table := shipped(t, "fold/table.json")
	var all, one, page strings.Builder
	if err := errors.Join(table.WriteText(&all, ""), table.WriteText(&one, "a1:file"), table.WriteHTML(&page)); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{all.String(): "Who owns each entry", one.String(): "64 keys with 7 values", page.String(): `"Name":"h8:antidiagonal"`} {
		if !strings.Contains(text, want) || strings.Contains(text, "http") {
			t.Errorf("no %q in %.200q, or it refers to another file", want, text)
		}
	}
	wantError(t, table.WriteText(&all, "a1:rook"), "no lookup")
}
