// Package polyglot reads and writes opening books in the Polyglot format (.bin), for chess and Chess960.
//
// A book is a list of 16-byte entries in order of key, each a position's key, a move, a weight and a
// word for learning, all big-endian. A [Book] looks them up in place, so its size does not matter.
// A [Builder] makes a book from games, and [Write] stores any list of entries.
package polyglot

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/framchess/fram/chess"
)

// ErrCorrupt reports a file that is not a whole, sorted book.
var ErrCorrupt = errors.New("not a valid Polyglot book")

const entrySize = 16

// Book is an open book. It is safe for concurrent use.
type Book struct {
	source  io.ReaderAt
	entries int64
	file    *os.File // nil unless Open made the book
}

// Entry is a legal move that a book holds for a position.
type Entry struct {
	Move   chess.Move
	Weight int    // from 0, which means never to play it, to 65,535
	Learn  uint32 // whatever the book's maker keeps there
}

// Open opens a book file and checks it as [New] does.
func Open(path string) (*Book, error) {
	// Opening a named pipe would wait for ever, so look first.
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: %w: it is not a plain file", path, ErrCorrupt)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	b, err := New(f, info.Size())
	if err != nil {
		f.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	b.file = f
	return b, nil
}

// New returns the book in the first size bytes of r. The format has no signature, so New checks the
// size, and that up to 1,024 evenly spread entries are in order and hold moves.
func New(r io.ReaderAt, size int64) (*Book, error) {
	if size <= 0 || size%entrySize != 0 {
		return nil, fmt.Errorf("%w: its size, %d bytes, is not that of one or more 16-byte entries", ErrCorrupt, size)
	}
	b := &Book{source: r, entries: size / entrySize}
	samples := min(b.entries, 1024)
	var last uint64
	var strange int64
	for i := range samples {
		at := i * (b.entries - 1) / max(samples-1, 1)
		e, err := b.read(at)
		switch {
		case err != nil:
			return nil, err
		case e.Key < last:
			return nil, fmt.Errorf("%w: entry %d is out of order", ErrCorrupt, at+1)
		case e.Key != 0 && !e.isPlausible(): // some books keep a text header under key 0
			strange++
		}
		last = e.Key
	}
	// A few strange moves may belong to other variants, which can share a book.
	if last == 0 || 2*strange > samples {
		return nil, fmt.Errorf("%w: its entries do not hold chess moves", ErrCorrupt)
	}
	return b, nil
}

// Close closes the file of a book from [Open].
func (b *Book) Close() error {
	if b.file == nil {
		return nil
	}
	return b.file.Close()
}

// Len returns the number of entries in the book.
func (b *Book) Len() int64 { return b.entries }

// Lookup returns the book's moves in p, the heaviest first and each once. It leaves out those that are
// not legal there. A position that is not in the book has none, and that is no error.
func (b *Book) Lookup(p chess.Position) ([]Entry, error) {
	key := Key(p)
	first, err := b.find(key)
	if err != nil {
		return nil, err
	}
	var found []Entry
	for i := first; i < b.entries; i++ {
		e, err := b.read(i)
		if err != nil {
			return nil, err
		}
		if e.Key != key {
			break
		}
		m, legal := e.moveIn(p)
		if legal && !slices.ContainsFunc(found, func(e Entry) bool { return e.Move == m }) {
			found = append(found, Entry{m, int(e.Weight), e.Learn})
		}
	}
	slices.SortStableFunc(found, func(a, b Entry) int { return cmp.Compare(b.Weight, a.Weight) })
	return found, nil
}

// Best returns the heaviest move in p, or chess.NoMove if none has any weight.
func (b *Book) Best(p chess.Position) (chess.Move, error) {
	entries, err := b.Lookup(p)
	if len(entries) == 0 || entries[0].Weight == 0 {
		return chess.NoMove, err
	}
	return entries[0].Move, nil
}

// Pick returns a move in p at random, in proportion to its weight, or chess.NoMove if none has any.
// A nil source means the one that math/rand/v2 shares.
func (b *Book) Pick(p chess.Position, source *rand.Rand) (chess.Move, error) {
	entries, err := b.Lookup(p)
	below := rand.IntN
	if source != nil {
		below = source.IntN
	}
	// Each move takes the choice over with its share of the weight so far.
	move := chess.NoMove
	total := 0
	for _, e := range entries {
		total += e.Weight
		if e.Weight > 0 && below(total) < e.Weight {
			move = e.Move
		}
	}
	return move, err
}

// find returns the index of the first entry whose key is not below key.
func (b *Book) find(key uint64) (int64, error) {
	low, high := int64(0), b.entries
	for low < high {
		middle := low + (high-low)/2
		e, err := b.read(middle)
		if err != nil {
			return 0, err
		}
		if e.Key < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, nil
}

func (b *Book) read(index int64) (Record, error) {
	var data [entrySize]byte
	if n, err := b.source.ReadAt(data[:], index*entrySize); n < entrySize {
		return Record{}, readError(err, index)
	}
	return decodeRecord(data), nil
}

func readError(err error, index int64) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%w: it ends before entry %d", ErrCorrupt, index+1)
	}
	return err
}
