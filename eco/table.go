package eco

import (
	"embed"
	"fmt"
	"iter"
	"strings"
	"sync"

	"github.com/framchess/fram/chess"
)

// Each file has a heading, and then a code, a name and moves on each line.
//
//go:embed data/*.tsv
var data embed.FS

// unnamed marks a position on the way to an opening.
const unnamed = -1

// table never changes once it is built.
type table struct {
	openings     []Opening
	positions    map[uint64]int // by key, an index into openings or unnamed
	fewestPieces int            // a game with fewer has left every opening behind
}

// loadTable replays the lines at first use, since position keys may change between releases.
var loadTable = sync.OnceValue(func() *table {
	t := &table{positions: map[uint64]int{}, fewestPieces: 32}
	for _, volume := range "abcde" {
		if err := t.addFile(fmt.Sprintf("data/%c.tsv", volume)); err != nil {
			panic("eco: the built-in data is damaged: " + err.Error())
		}
	}
	return t
})

func (t *table) addFile(name string) error {
	text, err := data.ReadFile(name)
	if err != nil {
		return err
	}
	_, rows, _ := strings.Cut(string(text), "\n")
	for row := range strings.Lines(rows) {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		if err := t.add(Opening{Code: fields[0], Name: fields[1], Line: fields[2]}); err != nil {
			return fmt.Errorf("%s: %w", row, err)
		}
	}
	return nil
}

func (t *table) add(o Opening) error {
	p := chess.Start()
	for san := range movesOf(o.Line) {
		if _, known := t.positions[p.Key()]; !known {
			t.positions[p.Key()] = unnamed
		}
		m, err := p.ParseSAN(san)
		if err != nil {
			return err
		}
		p.Make(m)
	}
	t.positions[p.Key()] = len(t.openings)
	t.openings = append(t.openings, o)
	t.fewestPieces = min(t.fewestPieces, p.Occupied().Count())
	return nil
}

// movesOf yields a line's moves without their numbers.
func movesOf(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsSeq(line) {
			if !strings.HasSuffix(word, ".") && !yield(word) {
				return
			}
		}
	}
}
