package polyglot

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/framchess/fram/chess"
)

// All yields every record in the file's order. It ends after an error, such as a key out of order,
// so reading to the end checks the whole book.
func (b *Book) All() iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		in := bufio.NewReaderSize(io.NewSectionReader(b.source, 0, b.entries*entrySize), 64<<10)
		var data [entrySize]byte
		var last uint64
		for i := range b.entries {
			if _, err := io.ReadFull(in, data[:]); err != nil {
				yield(Record{}, readError(err, i))
				return
			}
			r := decodeRecord(data)
			if r.Key < last {
				yield(Record{}, fmt.Errorf("%w: entry %d is out of order", ErrCorrupt, i+1))
				return
			}
			if !yield(r, nil) {
				return
			}
			last = r.Key
		}
	}
}

// Node is a position that a book has moves for.
type Node struct {
	Position chess.Position
	Line     []chess.Move // a shortest way there, by the book's moves
	Entries  []Entry      // as from [Book.Lookup]
	Weight   int          // of all the position's moves together, even those left out
}

// Walk yields each position of the book that its own moves lead to from start, once, and nearer ones
// first. Moves lighter than minWeight are left out. It ends after an error. Positions behind a move that
// the book lacks are not found, as in a book for one side.
func (b *Book) Walk(start chess.Position, minWeight int) iter.Seq2[Node, error] {
	return func(yield func(Node, error) bool) {
		// A line takes far less room than its position.
		queue := [][]chess.Move{nil}
		seen := map[uint64]bool{Key(start): true}
		for len(queue) > 0 {
			line := queue[0]
			queue = queue[1:]
			p := start
			for _, m := range line {
				p.Make(m)
			}
			entries, err := b.Lookup(p)
			if err != nil {
				yield(Node{}, err)
				return
			}
			weight := 0
			for _, e := range entries {
				weight += e.Weight
			}
			entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Weight < minWeight })
			for _, e := range entries {
				next := p
				next.Make(e.Move)
				if key := Key(next); !seen[key] {
					seen[key] = true
					queue = append(queue, slices.Concat(line, []chess.Move{e.Move}))
				}
			}
			if len(entries) > 0 && !yield(Node{p, line, entries, weight}, nil) {
				return
			}
		}
	}
}
