package magic

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
)

// Merge packs one table from the candidates of several searches for the same problem. Each path
// is a store or a table. The result is never larger than the best table among them.
func Merge(ctx context.Context, paths []string, o Options) (*Table, error) {
	var stores []*store
	var storePaths, tablePaths []string
	var tables []*Table
	for _, path := range paths {
		data, err := readLimited(path)
		if err != nil {
			return nil, err
		}
		if bytes.HasPrefix(data, []byte(storeSignature)) {
			var st *store
			st, err = decodeStore(data)
			stores, storePaths = append(stores, st), append(storePaths, path)
		} else {
			var t *Table
			if t, err = ReadTable(bytes.NewReader(data)); err == nil {
				err = t.Verify()
			}
			tables, tablePaths = append(tables, t), append(tablePaths, path)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	var problem Sliders
	switch {
	case len(stores) > 0:
		problem = stores[0].Problem
	case len(tables) == 0:
		return nil, errors.New("there is nothing to merge")
	case tables[0].Scheme.keyed():
		return smallestKeyTable(tables, tablePaths)
	default:
		problem = problemOf(tables)
	}
	s, err := newSearch(problem, o)
	if err != nil {
		return nil, err
	}
	if err := s.resume(); err != nil {
		return nil, err
	}
	for i, st := range stores {
		if err := s.absorb(st); err != nil {
			return nil, fmt.Errorf("%s: %w", storePaths[i], err)
		}
	}
	for i, t := range tables {
		if err := s.absorbTable(t); err != nil {
			return nil, fmt.Errorf("%s: %w", tablePaths[i], err)
		}
	}
	if err := s.fillGaps(ctx); err != nil {
		return nil, err
	}
	return s.finish(ctx)
}

func smallestKeyTable(tables []*Table, paths []string) (*Table, error) {
	first := tables[0].Hash
	for i, t := range tables {
		if !t.Scheme.keyed() || !slices.Equal(t.Hash.Keys, first.Keys) || !slices.Equal(t.Hash.Values, first.Values) {
			return nil, fmt.Errorf("%s and %s are not tables of the same keys", paths[0], paths[i])
		}
	}
	return slices.MinFunc(tables, func(a, b *Table) int { return a.Entries - b.Entries }), nil
}

// problemOf returns the problem that slider tables solve.
func problemOf(tables []*Table) Sliders {
	p := Sliders{Scheme: tables[0].Scheme, Files: tables[0].Files, Ranks: tables[0].Ranks}
	if p.Scheme.folded() {
		return p
	}
	for _, t := range tables {
		for _, l := range t.Lookups {
			fixed := &p.RookBits
			if l.Line == "bishop" {
				fixed = &p.BishopBits
			}
			slotBits := t.Scheme.width() - l.Shift
			p.VariableShift = p.VariableShift || *fixed != 0 && *fixed != slotBits
			*fixed = slotBits
		}
	}
	if p.VariableShift {
		p.RookBits, p.BishopBits = 0, 0
	}
	return p
}

// absorbTable makes candidates of a table's multipliers.
func (s *search) absorbTable(t *Table) error {
	if err := s.consider(t); err != nil {
		return err
	}
	for _, l := range t.Lookups {
		m, known := uint64(l.Multiplier), false
		l.Multiplier, l.Offset = 0, 0
		for _, p := range s.pools {
			if p.lookup == l {
				_, known = (&intake{pool: p}).addChecked([]uint64{m})
			}
		}
		if !known {
			return fmt.Errorf("%s has a shift or a fold that the other inputs do not allow", t.board().name(l))
		}
	}
	return nil
}
