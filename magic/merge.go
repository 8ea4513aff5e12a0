package magic

import (
	"bytes"
	"context"
	"fmt"
	"slices"
)

// Merge packs one table from the candidates of several searches for the same problem. Each path
// is a store or a table. The result is never larger than the best table among them.
func Merge(ctx context.Context, paths []string, o Options) (*Table, error) {
	if len(paths) == 0 {
		return nil, errorf(ErrArgument, "there is nothing to merge")
	}
	var in mergeInputs
	for _, path := range paths {
		data, err := readLimited(path)
		if err != nil {
			return nil, err
		}
		if err := in.add(path, data); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	var problem Sliders
	switch {
	case len(in.stores) > 0:
		problem = in.stores[0].Problem
	case in.tables[0].Scheme.keyed():
		return smallestKeyTable(in.tables, in.tablePaths)
	default:
		problem = problemOf(in.tables)
	}
	s, err := newSearch(problem, o)
	if err != nil {
		return nil, err
	}
	if err := s.resume(); err != nil {
		return nil, err
	}
	for i, st := range in.stores {
		if err := s.absorb(st); err != nil {
			return nil, fmt.Errorf("%s: %w", in.storePaths[i], err)
		}
	}
	for i, t := range in.tables {
		if err := s.absorbTable(t); err != nil {
			return nil, fmt.Errorf("%s: %w", in.tablePaths[i], err)
		}
	}
	if err := s.fillGaps(ctx); err != nil {
		return nil, err
	}
	return s.finish(ctx)
}

// mergeInputs is the files of a merge, by kind.
type mergeInputs struct {
	stores     []*store
	storePaths []string
	tables     []*Table
	tablePaths []string
}

func (in *mergeInputs) add(path string, data []byte) error {
	if bytes.HasPrefix(data, []byte(storeSignature)) {
		st, err := decodeStore(data)
		if err != nil {
			return err
		}
		in.stores = append(in.stores, st)
		in.storePaths = append(in.storePaths, path)
		return nil
	}
	if bytes.HasPrefix(data, []byte(`{"version":1,"work":`)) {
		return errorf(ErrArgument, "this store only resumes a count or a search for keys; merge their results")
	}
	t, err := ReadTable(bytes.NewReader(data))
	if err != nil {
		return err
	}
	in.tables = append(in.tables, t)
	in.tablePaths = append(in.tablePaths, path)
	return t.Verify()
}

func smallestKeyTable(tables []*Table, paths []string) (*Table, error) {
	first := tables[0].Hash
	for i, t := range tables {
		if !t.Scheme.keyed() || t.Hash.kind() != first.kind() || t.Hash.compare(first) != nil {
			return nil, errorf(ErrMismatch, "%s and %s are not tables of the same keys", paths[0], paths[i])
		}
	}
	return slices.MinFunc(tables, func(a, b *Table) int { return a.Bytes() - b.Bytes() }), nil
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
		if !s.absorbLookup(l) && !s.problem.VariableShift {
			return errorf(ErrMismatch, "%s has a shift that the other inputs do not allow", t.board().name(l))
		}
	}
	return nil
}

func (s *search) absorbLookup(l Lookup) (known bool) {
	multiplier := []uint64{uint64(l.Multiplier)}
	l.Multiplier, l.Offset = 0, 0
	for _, pools := range s.lookups {
		first := pools[0].lookup
		if first.Square != l.Square || first.Line != l.Line {
			continue
		}
		if s.problem.Scheme == FoldAdd && first.Shift == l.Shift {
			guest := s.foldPool(l, l.Factor) // the table is verified, so its fold works
			_, known = (&intake{pool: guest}).addChecked(multiplier)
			adopt(pools, guest)
			return known
		}
		for _, p := range pools {
			if p.lookup == l {
				_, known = (&intake{pool: p}).addChecked(multiplier)
			}
		}
	}
	return known
}
