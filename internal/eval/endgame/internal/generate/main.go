// Generate solves the endings of a king and a man against a king and at most one man, and writes the
// bitbases that package endgame embeds.
package main

import (
	"archive/zip"
	"bytes"
	"compress/flate"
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
		for other := chess.NoPieceType; other <= chess.Queen; other++ {
			if err := l.write(archive, bitbase.Ending{Own: own, Other: other}); err != nil {
				return nil, err
			}
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// library solves each phase once, when it is first asked for.
type library map[bitbase.Phase]*bitbase.Solver

func (l library) wins(e bitbase.Ending, turn chess.Color, p bitbase.Placing) bitboard.Set {
	phase := e.Phase(p)
	solver := l[phase]
	if solver == nil {
		solver = bitbase.NewSolver(phase, l.wins)
		for !solver.IsDone() {
			solver.Step()
		}
		l[phase] = solver
	}
	return solver.Wins(turn, p)
}

func (l library) write(archive *zip.Writer, e bitbase.Ending) error {
	for king := range bitboard.NoSquare {
		if !e.IsStored() || e.ToBlock(king) != 0 {
			continue
		}
		w, err := archive.Create(e.BlockName(king))
		if err != nil {
			return err
		}
		if _, err := w.Write(l.block(e, king)[:]); err != nil {
			return err
		}
	}
	return nil
}

func (l library) block(e bitbase.Ending, king chess.Square) *bitbase.Block {
	block := new(bitbase.Block)
	for _, turn := range [2]chess.Color{chess.White, chess.Black} {
		word := bitboard.Set(0)
		for i := range 64 * 64 {
			p := bitbase.Placing{King: king, Own: chess.Square(i / 64), Other: chess.Square(i % 64)}
			if e.IsPossible(p) {
				word = simplest(l.wins(e, turn, p), e.Legal(turn, p), word)
			}
			block.SetWins(turn, p, word)
		}
	}
	return block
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
