package magic

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/magic/internal/scan"
)

func TestReadKeys(t *testing.T) {
	for _, text := range []string{
		"10,1\n255,2\n", "\ufeffkey;value\r\n10;1\r\n0xFF;2", "# c\n\n10\t1 // c\n 0XffULL \t2\n", "Opcodes\n\n\"id\",\"n\"\n\"10\",\"1\",,\n,,\n255.0, 2\n",
		"value,key\n1,010\n2,+255\n", "name,key,value\n\"a, b\",10,1\nc,255,2\n", "10: 1,\n255 => 2,\n10 = 1\n", "k v\n10 1\nk v\n2_55\u00a02\n",
	} {
		if k, err := ReadKeys(strings.NewReader(text), false); err != nil || !slices.Equal(k.Keys, []uint64{10, 255}) || !slices.Equal(k.Values, []uint64{1, 2}) {
			t.Errorf("%q: got %v, %v", text, k, err)
		}
	}
	if k := must(ReadKeys(strings.NewReader("ff\n-1\nff\n10\n"), true)); !slices.Equal(k.Keys, []uint64{255, 1<<64 - 1, 16}) || !slices.Equal(k.Values, []uint64{0, 1, 2}) {
		t.Errorf("got %v", k)
	}
	for text, want := range map[string][]string{
		"1,2\n3,4\n0x1,5\n": {"line 3", "line 1"}, "1\n18446744073709551616": {"line 2", "64 bits"}, "deadbeef\n12\n": {"line 1", "--hex"},
		"1.23E+18\n": {"rounded"}, "1,2\n3\n": {"line 2", "missing"}, "key\n1,000\n": {"thousands"}, "1.000\n": {"whole number"},
		"1,2,3\n": {"3 fields"}, "key\n": {"no keys"}, "12x\n13\n": {"line 1"}, "1,2\n,3\n": {"line 2"},
	} {
		_, err := ReadKeys(strings.NewReader(text), false)
		wantError(t, err, want...)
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
		if table.Hash.Multiplier = 0; i > 0 {
			wantError(t, table.Verify(), "share entry")
		}
	}
	_, err := SearchKeys(t.Context(), Keys{Keys: make([]uint64, MaxKeys+1)}, quick())
	wantError(t, err, fmt.Sprint("the limit is ", MaxKeys))
}
