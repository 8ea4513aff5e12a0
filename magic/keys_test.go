package magic

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/magic/internal/scan"
)

func TestReadKeys(t *testing.T) {
	k := must(ReadKeys(strings.NewReader("\ufeffkey;value\r\n10;1\r\n0xFF;2"), false))
	if !slices.Equal(k.Keys, []uint64{10, 255}) || !slices.Equal(k.Values, []uint64{1, 2}) {
		t.Errorf("got %v", k)
	}
	_, err := ReadKeys(strings.NewReader("if\nelse\n"), false)
	wantError(t, err, "line 1", "not a whole number")

	var notes string
	format := KeyFormat{Note: func(note string) { notes += note }}
	k = must(format.Read(strings.NewReader("if\ncaf\xe9\n")))
	if !slices.Equal(k.Strings, []string{"if", "café"}) || !strings.Contains(notes, "Windows-1252") {
		t.Errorf("got %v, with the notes %q", k, notes)
	}
}

func keysOf(n int, key func(i uint64) uint64) (k Keys) {
	for i := range uint64(n) {
		k.Keys = append(k.Keys, key(i))
	}
	return k
}

func TestSearchKeys(t *testing.T) {
	many := 100_000
	if testing.Short() {
		many = 5000
	}
	parity := keysOf(40, func(i uint64) uint64 { return scan.Mix(i)<<1 | i&1 })
	for _, key := range parity.Keys {
		parity.Values = append(parity.Values, key&1)
	}
	for i, c := range []struct {
		keys   Keys
		scheme Scheme
		most   int
	}{
		{Keys{Keys: []uint64{0}}, Keys32, 2},
		{keysOf(12, func(i uint64) uint64 { return scan.Mix(i) >> 32 }), Keys32, 16},
		{parity, Keys64, 2},
		{keysOf(4096, func(i uint64) uint64 { return i << 52 }), Keys64, 4096},
		{keysOf(many, scan.Mix), TwoLevel, many + many/20},
		{Keys{Keys: []uint64{0, 1 << 63, 1 << 62, 1, 2}, MaxBits: 1}, TwoLevel, 8},
	} {
		table := must(SearchKeys(t.Context(), c.keys, quick()))
		if table.Scheme != c.scheme || table.Entries > c.most {
			t.Errorf("case %d: %s with %d entries, want %s with at most %d", i, table.Scheme, table.Entries, c.scheme, c.most)
		}
		table.Hash.Multiplier = 0
		if i > 0 {
			wantError(t, table.Verify(), "share entry")
		}
	}
	_, err := SearchKeys(t.Context(), Keys{Keys: make([]uint64, MaxKeys+1)}, quick())
	wantError(t, err, fmt.Sprint("the limit is ", MaxKeys))
}

func TestSmallest(t *testing.T) {
	parity := keysOf(40, func(i uint64) uint64 { return scan.Mix(i)<<1 | i&1 })
	for _, key := range parity.Keys {
		parity.Values = append(parity.Values, key&1)
	}
	for i, c := range []struct {
		keys           Keys
		scheme         Scheme
		entries, bytes int
	}{
		{keysOf(1, scan.Mix), Scaled, 1, 2},
		{keysOf(6, scan.Mix), Scaled, 6, 6 * 9},
		{keysOf(200, scan.Mix), Compact, 200, 200*9 + 67},
		{keysOf(3000, func(i uint64) uint64 { return 1000 + 7*i }), Scaled, 3000, 3000 * 4},
		{parity, Keys64, 2, 40*8 + 2},
	} {
		c.keys.Smallest = true
		table := must(SearchKeys(t.Context(), c.keys, quick()))
		if table.Scheme != c.scheme || table.Entries != c.entries || table.Bytes() > c.bytes {
			t.Errorf("case %d: %s, want %+v", i, table.Summary(), []any{c.scheme, c.entries, c.bytes})
		}
	}
}

// Strings that differ in a byte or two, at any place and of any length, are what a weak digest merges.
func TestStrings(t *testing.T) {
	k := Keys{IgnoreCase: true, Strings: []string{"\ufeffmark", "\r\n"}}
	for length := 1; length < 36; length++ {
		for at := range length {
			for _, c := range "Bq@[" {
				k.Strings = append(k.Strings, strings.Repeat("a", at)+string(c)+strings.Repeat("a", length-at-1))
			}
		}
	}
	table := must(SearchKeys(t.Context(), k, quick()))
	entries := map[int]bool{}
	for _, s := range k.Strings {
		entries[table.IndexString(s)] = true
		if table.IndexString(s) != table.IndexString(strings.ToUpper(s)) {
			t.Fatalf("%q moves with its case", s)
		}
	}
	if len(entries) != len(k.Strings) || table.Entries > len(k.Strings)*102/100 || table.Version != 2 {
		t.Errorf("%d strings use %d entries: %s", len(k.Strings), len(entries), table.Summary())
	}
	var text bytes.Buffer
	if err := table.Write(&text); err != nil || !reflect.DeepEqual(must(ReadTable(&text)), table) {
		t.Errorf("the table changed on its way through JSON; error %v", err)
	}
	_, err := SearchKeys(t.Context(), Keys{Strings: []string{"if", "IF"}, IgnoreCase: true}, quick())
	wantError(t, err, `key "IF" has the value 0`)
}

func TestVerifyRefusesWhatWouldEmitWrongCode(t *testing.T) {
	numbers, words := Keys{Keys: []uint64{3, 50, 700}}, Keys{Strings: []string{"if", "else", "while"}}
	for _, c := range []struct {
		keys   Keys
		damage func(h *KeyHash)
		want   string
	}{
		{numbers, func(h *KeyHash) { h.Keys[1], h.Values[1] = h.Keys[0], h.Values[0] }, "listed twice"},
		{numbers, func(h *KeyHash) { h.Keys, h.Values = h.Keys[1:], h.Values[1:] }, "made for 3 keys"},
		{numbers, func(h *KeyHash) { h.Pilots = []uint16{1, 2} }, "no pilots"},
		{numbers, func(h *KeyHash) { h.IgnoreCase = true }, "0 strings"},
		{words, func(h *KeyHash) { h.Strings[1] = "elif" }, `digest of "elif"`},
		{words, func(h *KeyHash) { h.Strings[1] = "" }, "empty"},
		{words, func(h *KeyHash) { h.Multiplier, h.Values = 0, make([]Hex, 3) }, "share entry"},
	} {
		table := must(SearchKeys(t.Context(), c.keys, quick()))
		c.damage(table.Hash)
		wantError(t, table.Verify(), c.want)
	}
	_, err := ReadTable(strings.NewReader(`{"hash": {"keys": [null]}}`))
	wantError(t, err, "null")

	table := must(SearchKeys(t.Context(), numbers, quick()))
	if err := table.VerifyKeys(Keys{Keys: []uint64{700, 3, 50}, Values: []uint64{2, 0, 1}}); err != nil {
		t.Error(err)
	}
	wantError(t, table.VerifyKeys(Keys{Keys: []uint64{3, 50, 700, 9}}), "0x9 is missing")
	wantError(t, table.VerifyKeys(Keys{Keys: []uint64{3, 50}}), "0x2bc, which is not among")
	wantError(t, table.VerifyKeys(Keys{Keys: []uint64{50, 3, 700}}), "value 1 in the table")
	wantError(t, table.VerifyKeys(words), "the keys are strings")
}

func TestKeySearchResumes(t *testing.T) {
	for _, smallest := range []bool{false, true} {
		k := keysOf(40, scan.Mix)
		k.Smallest = smallest
		o := Options{Rounds: 2, Threads: 1}
		whole := must(SearchKeys(t.Context(), k, o))
		o.Checkpoint = filepath.Join(t.TempDir(), "store")
		o.Rounds = 1
		must(SearchKeys(t.Context(), k, o))
		o.Rounds, o.Threads = 2, 2
		if got := must(SearchKeys(t.Context(), k, o)); !reflect.DeepEqual(got, whole) {
			t.Errorf("in two runs: %s; in one: %s", got.Summary(), whole.Summary())
		}
		o.Seed++ // it would find another multiplier
		if got := must(SearchKeys(t.Context(), k, o)); !reflect.DeepEqual(got, whole) {
			t.Error("a finished search started again")
		}
		if _, err := SearchKeys(t.Context(), keysOf(41, scan.Mix), o); !errors.Is(err, ErrMismatch) {
			t.Errorf("other keys resumed with the error %v", err)
		}
		damaged := bytes.Replace(must(os.ReadFile(o.Checkpoint)), []byte(`"round":2`), []byte(`"round":3`), 1)
		if err := os.WriteFile(o.Checkpoint, damaged, 0o666); err != nil {
			t.Fatal(err)
		}
		wantError(t, errorOf(SearchKeys(t.Context(), k, o)), "damaged")
	}
}

func TestKeySearchSavesWhileItGains(t *testing.T) {
	s := must(newKeySearch(keysOf(40, scan.Mix), Options{Checkpoint: filepath.Join(t.TempDir(), "store")}))
	s.file.saved = time.Now().Add(-saveInterval)
	err := s.run(t.Context(), func(context.Context) (*Table, error) {
		if s.best == nil {
			return s.firstCompact(), nil
		}
		return nil, errSettled
	})
	var saved keyProgress
	if err := errors.Join(err, s.file.load(&saved)); err != nil || saved.Best == nil {
		t.Errorf("a kill would lose the table; error %v", err)
	}
}
