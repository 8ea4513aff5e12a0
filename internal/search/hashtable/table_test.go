package hashtable

import (
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
)

func newTable(t *testing.T) *Table {
	table, err := New(1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(table.Close)
	return table
}

func TestEntryKeepsItsFields(t *testing.T) {
	table := newTable(t)
	table.NextSearch()
	table.Store(42, NewEntry(1234, -32000, -7, 239, Upper, true))
	e := table.Probe(42)
	if e.Move() != 1234 || e.Score() != -32000 || e.Eval() != -7 || e.Depth() != 239 || e.Bound() != Upper || !e.PV() {
		t.Errorf("got %x", uint64(e))
	}
	if table.Probe(43) != 0 {
		t.Error("another key hit")
	}
	table.Clear()
	if table.Probe(42) != 0 {
		t.Error("the entry outlived Clear")
	}
}

// Small keys share the first bucket.
func TestReplacement(t *testing.T) {
	table := newTable(t)
	store := func(key uint64, m chess.Move, depth int) { table.Store(key, NewEntry(m, 0, 0, depth, Lower, false)) }
	store(1, 11, 20)
	store(2, 12, 3)
	store(3, 13, 9)
	store(4, 14, 5)
	if table.Probe(2) != 0 || table.Probe(1) == 0 || table.Probe(3) == 0 || table.Probe(4) == 0 {
		t.Error("the shallowest entry was not the one replaced")
	}
	store(1, chess.NoMove, 2)
	if table.Probe(1).Depth() != 20 {
		t.Error("a shallow result replaced a deep one")
	}
	store(1, chess.NoMove, 21)
	if table.Probe(1).Move() != 11 {
		t.Error("a result without a move lost the old move")
	}
	for range 8 {
		table.NextSearch()
	}
	store(5, 15, 1)
	store(6, 16, 1)
	store(7, 17, 1)
	if table.Probe(1) != 0 || table.Probe(5) == 0 || table.Permille() != 3 {
		t.Error("old entries did not give way to new ones")
	}
}

func TestTooLargeIsRefused(t *testing.T) {
	if _, err := New(1 << 25); err == nil || !strings.Contains(err.Error(), "33554432 MiB") {
		t.Errorf("got %v", err)
	}
}
