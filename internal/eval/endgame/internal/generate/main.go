// Generate solves the endings of a king and a man against a king and at most one man, and writes the
// bitbases that package endgame embeds.
package main

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"log"
	"os"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame/internal/bitbase"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate OUTPUT.zip")
	}
	data, err := pack(library{})
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], data, 0o644); err != nil {
		log.Fatal(err)
	}
}

func pack(l library) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 7) })
	for own := chess.Pawn; own <= chess.Queen; own++ {
		for enemy := chess.NoPieceType; enemy <= chess.Queen; enemy++ {
			if !bitbase.Covers(own, enemy) {
				continue
			}
			if err := l.solve(ending{own, enemy}).write(archive); err != nil {
				return nil, err
			}
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func (t *table) write(archive *zip.Writer) error {
	for king := range bitboard.NoSquare {
		if bitbase.Symmetry(t.own, t.enemy, king) != 0 {
			continue
		}
		var block bitbase.Block
		for turn := range block {
			previous := bitboard.Set(0)
			for i := range 64 * 64 {
				p := placing{king, chess.Square(i >> 6), chess.Square(i & 63)}
				previous = simplest(*t.won[turn].at(p), *t.legal[turn].at(p), previous)
				block[turn][p.own][p.enemy] = previous
			}
		}
		w, err := archive.Create(bitbase.Name(t.own, t.enemy, king))
		if err != nil {
			return err
		}
		if err := binary.Write(w, binary.LittleEndian, &block); err != nil {
			return err
		}
	}
	return nil
}

// simplest returns a set that agrees with won on the legal squares, and packs well after previous.
func simplest(won, legal, previous bitboard.Set) bitboard.Set {
	switch {
	case previous&legal == won:
		return previous
	case 2*won.Count() > legal.Count():
		return won | ^legal
	}
	return won
}
