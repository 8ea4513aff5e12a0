package games

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
)

// blockBytes is roughly how much a Writer gathers before it writes a block.
const blockBytes = 1 << 20

// Writer writes games in the newest version of the format.
type Writer struct {
	out                          *gzip.Writer
	heads, starts, moves, scores []byte
	err                          error
}

// NewWriter starts a .games.gz file. It is complete only after Close.
func NewWriter(w io.Writer) *Writer {
	// Moves and scores hardly ever repeat, so plain Huffman coding is both smaller and faster.
	out, _ := gzip.NewWriterLevel(w, gzip.HuffmanOnly) // fails only for an unknown level
	writer := &Writer{out: out}
	writer.put(binary.LittleEndian.AppendUint32([]byte(magic), version))
	return writer
}

// Write adds a game, with its scores clamped to ±MaxScore and rounded to ScoreStep. It does not check
// the moves. After it refuses a game that the format cannot hold, the Writer is still usable.
func (w *Writer) Write(g *Game) error {
	if w.err != nil {
		return w.err
	}
	if err := g.checkLimits(); err != nil {
		return fmt.Errorf("cannot store the game: %w", err)
	}
	var fen []byte
	if g.Start != nil {
		var err error
		fen, err = g.Start.MarshalText()
		if err != nil {
			return err
		}
	}
	w.heads = binary.LittleEndian.AppendUint16(w.heads, uint16(len(g.Moves)))
	w.heads = append(w.heads, uint8(g.Opening()), resultCode(g.Result))
	w.starts = append(append(w.starts, uint8(len(fen))), fen...)
	w.moves = append(w.moves, g.Moves...)
	var previous int64
	for _, score := range g.Scores {
		value := int64(math.Round(float64(min(max(score, -MaxScore), MaxScore)) / ScoreStep))
		w.scores = binary.AppendVarint(w.scores, value-previous)
		previous = value
	}
	if len(w.heads)+len(w.starts)+len(w.moves) >= blockBytes {
		w.putBlock()
	}
	return w.err
}

// Close finishes the file. It does not close the underlying writer.
func (w *Writer) Close() error {
	if len(w.heads) > 0 {
		w.putBlock()
	}
	w.putBlock() // an empty block marks the end
	err := w.err
	if err == nil {
		err, w.err = w.out.Close(), errors.New("the games file is closed")
	}
	return err
}

func (w *Writer) putBlock() {
	w.put(binary.LittleEndian.AppendUint32(nil, uint32(len(w.heads)/headSize)))
	for _, part := range []*[]byte{&w.heads, &w.starts, &w.moves, &w.scores} {
		w.put(*part)
		*part = (*part)[:0]
	}
}

func (w *Writer) put(data []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
}

// WriteAll writes a whole file of games.
func WriteAll(out io.Writer, list []*Game) error {
	w := NewWriter(out)
	for _, g := range list {
		if err := w.Write(g); err != nil {
			return err
		}
	}
	return w.Close()
}
