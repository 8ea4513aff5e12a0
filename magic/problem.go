package magic

import (
	"cmp"
	"fmt"
	"math/bits"
	"strings"

	"github.com/framchess/fram/magic/internal/scan"
)

// Sliders is the problem of hashing every rook's and bishop's blockers into one table.
type Sliders struct {
	// Scheme is any but those for keys.
	Scheme Scheme `json:"scheme"`
	// Files and Ranks give the board, of at most 64 squares. Zero means 8.
	Files int `json:"files"`
	Ranks int `json:"ranks"`
	// VariableShift lets each lookup choose its shift. Otherwise all rooks share one, and all
	// bishops another. The folds always have one shift.
	VariableShift bool `json:"variable_shift"`
	// RookBits and BishopBits are the bits that a fixed shift leaves. Zero means the most
	// relevant squares that the piece has anywhere: 12 and 9 in chess.
	RookBits   int `json:"rook_bits"`
	BishopBits int `json:"bishop_bits"`
}

func (p Sliders) board() board { return newBoard(p.Files, p.Ranks) }

// complete checks p and fills in its defaults, so that equal problems compare equal.
func (p Sliders) complete() (Sliders, error) {
	b := p.board()
	p.Files, p.Ranks = b.files, b.ranks
	if !p.Scheme.slides() {
		return p, errorf(ErrArgument, "%q is not a scheme for sliders", p.Scheme)
	}
	if err := b.check(); err != nil {
		return p, withKind(ErrArgument, err)
	}
	if p.Scheme.folded() && (p.Files != 8 || p.Ranks != 8 || p.VariableShift) {
		return p, errorf(ErrArgument, "the folds are for an 8x8 board and a fixed shift")
	}
	if p.Scheme.folded() || p.VariableShift {
		if p.RookBits != 0 || p.BishopBits != 0 {
			return p, errorf(ErrArgument, "rook and bishop bits apply only to fixed-shift magics")
		}
		return p, nil
	}
	for line, slotBits := range map[string]*int{"rook": &p.RookBits, "bishop": &p.BishopBits} {
		most := 1
		for square := range b.squares() {
			most = max(most, bits.OnesCount64(b.rays(square, line).relevant()))
		}
		*slotBits = cmp.Or(*slotBits, most)
		if *slotBits < 1 || *slotBits > maxSlotBits {
			return p, errorf(ErrArgument, "%s bits must be from 1 to %d, not %d", line, maxSlotBits, *slotBits)
		}
	}
	return p, nil
}

// form returns the multiplication that a scheme uses.
func (s Scheme) form() scan.Form {
	switch {
	case s.split():
		return scan.Split32
	case s.width() == 32:
		return scan.Mul32
	}
	return scan.Mul64
}

// key returns what a slider scheme multiplies, given the blockers within the mask.
func (s Scheme) key(l Lookup, blockers uint64) uint64 {
	if s.black() {
		blockers |= ^uint64(l.Mask)
	}
	low, high := uint32(blockers), uint32(blockers>>32)
	switch s {
	case FoldXor:
		return uint64(high ^ low*3)
	case FoldAdd:
		return uint64(high + low*uint32(l.Factor))
	}
	return blockers
}

// set returns the keys of a lookup, or nil if its fold merges two that differ in their attacks.
func (s Scheme) set(b board, l Lookup) *scan.Set {
	rays := b.rays(l.Square, l.Line)
	keys := subsets(uint64(l.Mask))
	values := make([]uint64, len(keys))
	for i, blockers := range keys {
		keys[i] = s.key(l, blockers)
		values[i] = rays.attacks(blockers)
	}
	return scan.NewSet(s.form(), s.width()-l.Shift, keys, values)
}

// lookups returns, for each line of each square, the shifts and folds that it may choose from.
// The first choice is the plain one.
func (p Sliders) lookups() [][]Lookup {
	var all [][]Lookup
	b := p.board()
	for _, line := range p.Scheme.lines() {
		for square := range b.squares() {
			l := Lookup{Square: square, Line: line, Mask: Hex(b.rays(square, line).relevant())}
			all = append(all, p.choices(l))
		}
	}
	return all
}

func (p Sliders) choices(l Lookup) []Lookup {
	with := func(slotBits, factor int) Lookup {
		l.Shift = p.Scheme.width() - slotBits
		l.Factor = factor
		return l
	}
	relevant := max(1, bits.OnesCount64(uint64(l.Mask)))
	switch {
	case p.Scheme == FoldXor:
		return []Lookup{with(6, 0)}
	case p.Scheme == FoldAdd: // each factor is one LEA on x86
		return []Lookup{with(6, 3), with(6, 5), with(6, 9), with(6, 2)}
	case p.VariableShift:
		return []Lookup{with(relevant, 0), with(relevant+1, 0), with(max(1, relevant-1), 0)}
	case l.Line == "rook":
		return []Lookup{with(p.RookBits, 0)}
	}
	return []Lookup{with(p.BishopBits, 0)}
}

// Target is one set of keys and a slot width: what a single multiplier must satisfy.
type Target struct {
	name string
	set  *scan.Set
}

// Target returns one of the problem's lookups, named like "a1:rank" or "e4:rook". If slotBits is
// not zero, it replaces the bits that the problem's shift leaves.
func (p Sliders) Target(name string, slotBits int) (*Target, error) {
	p, err := p.complete()
	if err != nil {
		return nil, err
	}
	if slotBits < 0 || slotBits > maxSlotBits {
		return nil, errorf(ErrArgument, "bits must be from 1 to %d, not %d", maxSlotBits, slotBits)
	}
	b := p.board()
	for _, choices := range p.lookups() {
		l := choices[0]
		if !strings.EqualFold(b.name(l), name) {
			continue
		}
		set := p.Scheme.set(b, l)
		if set == nil {
			return nil, errorf(ErrNotFound, "%s: the fold merges keys whose attacks differ", name)
		}
		set.Bits = cmp.Or(slotBits, set.Bits)
		title := fmt.Sprintf("%s, %s on %dx%d, %d bits", b.name(l), p.Scheme, p.Files, p.Ranks, set.Bits)
		return &Target{title, set}, nil
	}
	return nil, errorf(ErrArgument, "no lookup %q: give a square, a colon and one of %s, such as a1:%s",
		name, strings.Join(p.Scheme.lines(), ", "), p.Scheme.lines()[0])
}
