package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/framchess/fram/magic"
)

type table struct {
	entries int
	lookups [][64]magic.Lookup // by the form's line, then by square
}

// readTable reads a table, and checks that the package of form f would give right attacks with it.
func readTable(f form, path string) (*table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	found, err := magic.ReadTable(file)
	if err != nil {
		return nil, err
	}
	if found.Scheme != f.scheme || found.PostMask || found.Files != 0 || found.Ranks != 0 {
		return nil, fmt.Errorf("want the scheme %s, for the usual board and without post-masks", f.scheme)
	}
	if err := found.Verify(); err != nil {
		return nil, err
	}
	t := &table{found.Entries, make([][64]magic.Lookup, len(f.lines))}
	for _, l := range found.Lookups {
		t.lookups[slices.Index(f.lines, l.Line)][l.Square] = l
	}
	if f.fixedShift {
		return t, t.checkFixedShifts(f)
	}
	return t, nil
}

// checkFixedShifts makes sure that each piece has one shift, or all of a fold's lines.
func (t *table) checkFixedShifts(f form) error {
	for _, line := range t.lookups {
		want := line[0].Shift
		if f.scheme == magic.FoldXor {
			want = t.lookups[0][0].Shift
		}
		for _, l := range line {
			if l.Shift != want {
				return fmt.Errorf("the %s on square %d has shift %d, where others have %d", l.Line, l.Square, l.Shift, want)
			}
		}
	}
	return nil
}
