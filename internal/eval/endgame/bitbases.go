package endgame

import (
	"archive/zip"
	_ "embed"
	"encoding/binary"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame/internal/bitbase"
)

//go:generate go run ./internal/generate bitbases.zip

//go:embed bitbases.zip
var packed string

var archive = sync.OnceValues(func() (*zip.Reader, error) {
	return zip.NewReader(strings.NewReader(packed), int64(len(packed)))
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
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	block := new(bitbase.Block)
	for i := range 2 * 64 * 64 {
		block[i>>12][i>>6&63][i&63] = bitboard.Set(binary.LittleEndian.Uint64(data[8*i:]))
	}
	return block, nil
}

// duel is a king and a man against a king and at most one man, seen by the first side as if it were White.
type duel struct {
	own, enemy                       chess.PieceType
	king, man, enemyKing, enemyPlace chess.Square
	toMove                           bool
}

func duelOf(p *chess.Position, us chess.Color) duel {
	them := us.Other()
	men := p.Occupied() &^ p.ByType(chess.King)
	d := duel{king: us.Relative(p.King(us)), enemyKing: us.Relative(p.King(them)), toMove: p.Turn() == us}
	if man := men & p.Side(us); man != 0 {
		d.own = p.PieceAt(man.First()).Type()
		d.man = us.Relative(man.First())
	}
	if man := men & p.Side(them); man != 0 {
		d.enemy = p.PieceAt(man.First()).Type()
		d.enemyPlace = us.Relative(man.First())
	}
	return d
}

// isWon reports whether the first side wins with best play.
func (d *duel) isWon() bool {
	if d.own == chess.NoPieceType || !bitbase.Covers(d.own, d.enemy) {
		return false
	}
	flip := bitbase.Symmetry(d.own, d.enemy, d.king)
	slot := &blocks[d.own][d.enemy][d.king^flip]
	slot.once.Do(func() {
		var err error
		slot.block, err = unpack(bitbase.Name(d.own, d.enemy, d.king^flip))
		if err != nil {
			panic(fmt.Errorf("this program was built with bad bitbases: %w", err))
		}
	})
	turn, enemyPlace := chess.Black, chess.Square(0)
	if d.toMove {
		turn = chess.White
	}
	if d.enemy != chess.NoPieceType {
		enemyPlace = d.enemyPlace ^ flip
	}
	return slot.block[turn][d.man^flip][enemyPlace].Has(d.enemyKing ^ flip)
}
