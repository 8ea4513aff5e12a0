package endgame

import (
	"archive/zip"
	_ "embed"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame/internal/bitbase"
)

//go:generate go run ./internal/generate bitbases.zip

//go:embed bitbases.zip
var packed string

var archive = sync.OnceValues(func() (*zip.Reader, error) {
	files, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	files.RegisterDecompressor(zip.Deflate, flate.NewReader)
	return files, nil
})

// blocks are unpacked when first needed, 64 KiB at a time, so that neither the start nor a move waits.
var blocks [chess.King][chess.King][64]struct {
	once  sync.Once
	block *bitbase.Block
}

func unpack(name string) (*bitbase.Block, error) {
	files, err := archive()
	if err != nil {
		return nil, err
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	block := new(bitbase.Block)
	_, err = io.ReadFull(file, block[:])
	return block, err
}

// storedWins is the embedded bitbase.Results.
func storedWins(e bitbase.Ending, turn chess.Color, p bitbase.Placing) bitboard.Set {
	symmetry := e.ToBlock(p.King)
	p = e.Image(symmetry, p)
	slot := &blocks[e.Own][e.Other][p.King]
	slot.once.Do(func() {
		var err error
		slot.block, err = unpack(e.BlockName(p.King))
		if err != nil {
			panic(fmt.Errorf("this program was built with bad bitbases: %w", err))
		}
	})
	return symmetry.Undo(slot.block.Wins(turn, p))
}
