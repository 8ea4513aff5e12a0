package syzygy

import (
	"encoding/binary"
	"errors"
)

// values is a part's compressed list of values. Its slices of bytes lie in the file, where any of them
// may be damaged, so at checks each step.
type values struct {
	constant bool
	value    int // if constant

	blockBits, spanBits uint
	blockCount          uint64
	countEntries        uint64

	lengths []codeLength // shortest first
	halves  []byte       // three bytes for each symbol
	extra   []uint8      // how many values each symbol stands for, less one

	signposts, counts []byte
	blocks            []byte // to the end of the file, so that a whole word can be read at any code
}

// codeLength describes the Huffman codes of one length.
type codeLength struct {
	firstCode   uint64 // in the high bits
	firstSymbol uint16
	bits        uint8
}

const (
	leaf        = 0xfff // as the second half of a symbol
	longestCode = 57    // what is left of a word that is read at any bit
)

var errCode = errors.New("its compression code is impossible")

// readCode reads what follows the flags of a part that is not constant.
func (v *values) readCode(r *cursor) error {
	v.blockBits = uint(r.number(1))
	v.spanBits = uint(r.number(1))
	spare := r.number(1)
	v.blockCount = r.number(4)
	v.countEntries = v.blockCount + spare
	longest := r.number(1)
	shortest := r.number(1)
	if v.blockBits > 24 || v.spanBits < 1 || v.spanBits > 30 || shortest < 1 || shortest > longest || longest > longestCode {
		return errCode
	}
	for bits := shortest; bits <= longest; bits++ {
		v.lengths = append(v.lengths, codeLength{firstSymbol: uint16(r.number(2)), bits: uint8(bits)})
	}
	var code uint64
	for i := len(v.lengths) - 2; i >= 0; i-- {
		l := &v.lengths[i]
		code = (code + uint64(l.firstSymbol-v.lengths[i+1].firstSymbol)) / 2
		l.firstCode = code << (64 - l.bits)
	}
	v.halves = r.take(3 * r.number(2))
	r.align(2)
	return v.measureSymbols()
}

func (v *values) split(symbol int) (first, second int) {
	b := v.halves[3*symbol : 3*symbol+3]
	return int(b[0]) | int(b[1]&15)<<8, int(b[1]>>4) | int(b[2])<<4
}

// measureSymbols fills in extra, and refuses symbols that are unknown, too long or part of themselves.
func (v *values) measureSymbols() error {
	const longest = 256
	sizes := make([]int, len(v.halves)/3)
	var measure func(symbol int) int
	measure = func(symbol int) int {
		if symbol >= len(sizes) {
			return longest + 1
		}
		if sizes[symbol] == 0 {
			sizes[symbol] = longest + 1 // what a cycle finds
			if first, second := v.split(symbol); second == leaf {
				sizes[symbol] = 1
			} else {
				sizes[symbol] = min(measure(first)+measure(second), longest+1)
			}
		}
		return sizes[symbol]
	}
	v.extra = make([]uint8, len(sizes))
	for symbol := range sizes {
		if measure(symbol) > longest {
			return errCode
		}
		v.extra[symbol] = uint8(sizes[symbol] - 1)
	}
	return nil
}

// at returns the value of the position with the given number, or false if the file is damaged.
func (v *values) at(index uint64) (int, bool) {
	if v.constant {
		return v.value, true
	}
	block, place, ok := v.locate(index)
	if !ok {
		return 0, false
	}
	symbol, place, ok := v.scan(v.blocks[block<<v.blockBits:], place)
	if !ok {
		return 0, false
	}
	for range 256 {
		first, second := v.split(symbol)
		if second == leaf {
			return first, true
		}
		if max(first, second) >= len(v.extra) {
			break // the file has changed since it was opened
		}
		if size := int(v.extra[first]) + 1; place < size {
			symbol = first
		} else {
			symbol = second
			place -= size
		}
	}
	return 0, false
}

// locate walks from the nearest signpost to the block that holds a position.
func (v *values) locate(index uint64) (block uint64, place int, ok bool) {
	signpost := v.signposts[6*(index>>v.spanBits):]
	span := uint64(1) << v.spanBits
	block = uint64(binary.LittleEndian.Uint32(signpost))
	place = int(binary.LittleEndian.Uint16(signpost[4:])) + int(index&(span-1)) - int(span/2)
	for place < 0 {
		block--
		if block >= v.countEntries { // it has wrapped round
			return 0, 0, false
		}
		place += v.count(block)
	}
	for block < v.blockCount && place >= v.count(block) {
		place -= v.count(block)
		block++
	}
	return block, place, block < v.blockCount
}

func (v *values) count(block uint64) int {
	return int(binary.LittleEndian.Uint16(v.counts[2*block:])) + 1
}

// scan finds the symbol that covers a place in a block, and the place within that symbol.
func (v *values) scan(block []byte, place int) (symbol, within int, ok bool) {
	end := uint(8) << v.blockBits
	for bit := uint(0); bit < end; {
		code := binary.BigEndian.Uint64(block[bit/8:]) << (bit % 8)
		i := 0
		for code < v.lengths[i].firstCode { // the last is zero
			i++
		}
		l := &v.lengths[i]
		symbol := uint64(l.firstSymbol) + (code-l.firstCode)>>(64-l.bits)
		if symbol >= uint64(len(v.extra)) {
			break
		}
		size := int(v.extra[symbol]) + 1
		if place < size {
			return int(symbol), place, true
		}
		place -= size
		bit += uint(l.bits)
	}
	return 0, 0, false
}
