package syzygy

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"sync/atomic"

	"github.com/framchess/fram/chess"
)

type fileKind int

const (
	wdlFile fileKind = iota
	dtzFile
)

var extensions = [...]string{wdlFile: ".rtbw", dtzFile: ".rtbz"}

func fileName(kind fileKind, m material) string { return m.String() + extensions[kind] }

// table is one file.
type table struct {
	path     string
	kind     fileKind
	data     []byte
	material material // as the file colours it
	sides    int      // to move, that it holds
	parts    []part   // by pawn file, then by side
	damaged  atomic.Bool
}

type part struct {
	numbering
	values
	flags uint8
	lists [Win - Loss + 1][]byte
}

func openTable(path string, kind fileKind, named material) (*table, error) {
	// Opening a named pipe would wait for ever, so look first.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil, fmt.Errorf("%s: %w: it is empty or not a plain file", path, ErrCorrupt)
	case info.Size() > math.MaxInt:
		return nil, fmt.Errorf("%s is too large for a 32-bit program", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := mapFile(f, int(info.Size()))
	if err != nil {
		return nil, fmt.Errorf("mapping %s into memory: %w", path, err)
	}
	t := &table{path: path, kind: kind, data: data}
	if err := t.parseMapped(named); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w: %w", path, ErrCorrupt, err), unmap(t.data))
	}
	expectRandomReads(t.data)
	return t, nil
}

var errUnreadable = errors.New("it cannot be read")

func (t *table) parseMapped(named material) (err error) {
	defer t.survive(debug.SetPanicOnFault(true))
	err = errUnreadable // stands if parse faults
	return t.parse(named)
}

// survive is deferred around reads of the mapped file, which fault if it has shrunk or its disk has
// gone. It takes the goroutine's earlier setting of debug.SetPanicOnFault.
func (t *table) survive(setting bool) {
	debug.SetPanicOnFault(setting)
	if cause := recover(); cause != nil {
		if _, fault := cause.(interface{ Addr() uintptr }); !fault {
			panic(cause)
		}
		t.damaged.Store(true)
	}
}

func (t *table) damage() error {
	return fmt.Errorf("%s: %w: its data is damaged or cannot be read", t.path, ErrCorrupt)
}

// find returns the part for p, whose material is m, and whether the file holds p's side to move.
func (t *table) find(p *chess.Position, m material) (found *part, v view, held bool) {
	v = view{position: p}
	symmetric := m == m.swapped()
	if m != t.material || symmetric && p.Turn() == chess.Black {
		v.swap = chess.Black
		v.mirror = mirrorRanks
	}
	side := int(p.Turn() ^ v.swap)
	file := 0
	if m.hasPawns() {
		file = v.facePawn(t.parts[0].first[0])
	}
	if t.kind == wdlFile {
		return &t.parts[file*t.sides+side], v, true
	}
	found = &t.parts[file]
	return found, v, int(found.flags&blackToMove) == side || symmetric && !m.hasPawns()
}

// result reads a WDL file.
func (t *table) result(p *chess.Position, m material) (result WDL, ok bool) {
	defer t.survive(debug.SetPanicOnFault(true))
	part, v, _ := t.find(p, m)
	value, ok := part.at(part.index(&v))
	if !ok || value > int(Win-Loss) {
		t.damaged.Store(true)
		return Draw, false
	}
	return Loss + WDL(value), true
}

// distance reads a DTZ file, given the part and view from find and the position's result.
func (t *table) distance(p *part, v *view, result WDL) (d distance, ok bool) {
	defer t.survive(debug.SetPanicOnFault(true))
	value, valid := p.at(p.index(v))
	if valid && p.flags&hasLists != 0 {
		r := cursor{data: p.lists[result-Loss], offset: uint64(value) * p.listWidth()}
		value = int(r.number(p.listWidth()))
		valid = !r.overrun()
	}
	if !valid {
		t.damaged.Store(true)
		return d, false
	}
	d = zeroing(result)
	inPlies := result == Win && p.flags&winsInPlies != 0 || result == Loss && p.flags&lossesInPlies != 0
	d.rounded = !inPlies
	if d.rounded {
		value *= 2
	}
	d.plies += value
	return d, true
}

func (p *part) listWidth() uint64 {
	if p.flags&wideLists != 0 {
		return 2
	}
	return 1
}
