package syzygy

import (
	"errors"
	"fmt"

	"github.com/framchess/fram/chess"
)

const (
	checksumSize = 16

	differentSides = 1 // in a file's kind
	withPawns      = 2

	blackToMove   = 1 // in a part's flags
	hasLists      = 2
	winsInPlies   = 4
	lossesInPlies = 8
	wideLists     = 16
	oneValue      = 128
)

var signatures = [...]string{wdlFile: "\x71\xe8\x23\x5d", dtzFile: "\xd7\x66\x0c\xa5"}

// cursor reads a file's sections in turn. Past the end it gives zeros and remembers that it did.
type cursor struct {
	data   []byte
	offset uint64
}

func (r *cursor) overrun() bool { return r.offset > uint64(len(r.data)) }

func (r *cursor) take(size uint64) []byte {
	start := r.offset
	r.offset += size
	if r.overrun() {
		return nil
	}
	return r.data[start:r.offset]
}

func (r *cursor) number(size uint64) (n uint64) {
	for i, b := range r.take(size) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func (r *cursor) align(to uint64) { r.offset += -r.offset % to }

// parse reads everything but the blocks, and checks that they fit the file. named is the material that
// the file's name promises.
func (t *table) parse(named material) error {
	r := &cursor{data: t.data}
	if string(r.take(4)) != signatures[t.kind] {
		return errors.New("it lacks the signature")
	}
	err := t.readSections(r, named)
	// A short file reads as zeros, so its size is the better explanation of any other fault.
	if r.overrun() || len(t.data)%64 != checksumSize {
		return fmt.Errorf("it is truncated or has the wrong size (%d bytes)", len(t.data))
	}
	return err
}

func (t *table) readSections(r *cursor, named material) error {
	if err := t.readOrders(r, named); err != nil {
		return err
	}
	if err := t.readCodes(r); err != nil {
		return err
	}
	t.readLists(r)
	t.findData(r)
	r.align(64)
	r.take(checksumSize)
	return nil
}

func (t *table) readOrders(r *cursor, named material) error {
	kind := r.number(1)
	if (kind&differentSides != 0) != (named != named.swapped()) || (kind&withPawns != 0) != named.hasPawns() {
		return fmt.Errorf("it does not hold %v", named)
	}
	files := 1
	if named.hasPawns() {
		files = 4
	}
	t.sides = 1
	if t.kind == wdlFile && kind&differentSides != 0 {
		t.sides = 2
	}
	for file := range files {
		start := r.offset
		for side := range t.sides {
			r.offset = start // the sides share bytes
			if err := t.readOrder(r, named, file, side); err != nil {
				return err
			}
		}
	}
	r.align(2)
	return nil
}

func (t *table) readOrder(r *cursor, named material, file, side int) error {
	half := func() int { return int(r.number(1) >> (4 * side) & 15) }
	leadPlace := half()
	pawnPlace := noPlace
	if named.bothHavePawns() {
		pawnPlace = half()
	}
	pieces := make([]chess.Piece, named.total())
	var held material
	for i := range pieces {
		pieces[i] = chess.Piece(half())
		held += one(pieces[i])
	}
	// A few files colour their material the other way round from their names.
	if len(t.parts) == 0 {
		t.material = held
	}
	if held != t.material || held != named && held != named.swapped() {
		return fmt.Errorf("it does not hold %v", named)
	}
	n, err := newNumbering(held, pieces, file, leadPlace, pawnPlace)
	if err != nil {
		return err
	}
	t.parts = append(t.parts, part{numbering: n})
	if held.hasPawns() && pieces[0] != t.parts[0].first[0] {
		return errOrder
	}
	return nil
}

func (t *table) readCodes(r *cursor) error {
	for i := range t.parts {
		p := &t.parts[i]
		p.flags = uint8(r.number(1))
		p.constant = p.flags&oneValue != 0
		if !p.constant {
			if err := p.readCode(r); err != nil {
				return err
			}
			continue
		}
		value := r.number(1)
		if t.kind == wdlFile { // a constant distance is always zero
			p.value = int(value)
		}
	}
	return nil
}

func (t *table) readLists(r *cursor) {
	for i := range t.parts {
		p := &t.parts[i]
		if t.kind != dtzFile || p.flags&hasLists == 0 {
			continue
		}
		width := p.listWidth()
		r.align(width)
		for _, result := range []WDL{Win, Loss, CursedWin, BlessedLoss} {
			p.lists[result-Loss] = r.take(width * r.number(width))
		}
	}
	r.align(2)
}

func (t *table) findData(r *cursor) {
	for i := range t.parts {
		if p := &t.parts[i]; !p.constant {
			p.signposts = r.take(6 * ((p.size-1)>>p.spanBits + 1))
		}
	}
	for i := range t.parts {
		t.parts[i].counts = r.take(2 * t.parts[i].countEntries)
	}
	for i := range t.parts {
		p := &t.parts[i]
		r.align(64)
		if !r.overrun() {
			p.blocks = r.data[r.offset:]
		}
		r.take(p.blockCount << p.blockBits)
	}
}
