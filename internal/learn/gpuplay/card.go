// Package gpuplay plays training games on a GPU, a whole alpha-beta search in every thread. The
// search is in kernels/, where search.h is the place to start reading.
package gpuplay

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/gpunet"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
	"github.com/framchess/fram/internal/sys/cuda"
)

// Source is where the kernels are, for cudatest.
const Source = "internal/learn/gpuplay/kernels/play.cu"

//go:generate ../../sys/cuda/compile.sh kernels/play.cu
//go:embed kernels/play.ptx
var ptx string

// Constants that the kernels have too. load compares them.
const (
	maxThreads = 640
	maxPerft   = 8
	listWords  = 17
	warp       = 32
)

// card is a device with the kernels and their tables loaded.
type card struct {
	arena     cuda.Arena
	module    *cuda.Module
	tables    cuda.Buffer[uint64]
	gameBytes int
}

func load(d *cuda.Device) (*card, error) {
	words, err := buildTables(foldJSON)
	if err != nil {
		return nil, err
	}
	module, err := d.Load(ptx)
	if err != nil {
		return nil, err
	}
	c := &card{arena: cuda.Arena{Device: d}, module: module}
	c.tables = cuda.Copy(&c.arena, words)
	if err := c.checkLayout(); err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

func sizeOf[T any]() int32 { return int32(unsafe.Sizeof(*new(T))) }

func (c *card) checkLayout() error {
	want := []int32{
		sizeOf[tables](), sizeOf[position](), sizeOf[opening](), sizeOf[record](), sizeOf[counters](), sizeOf[train.Sample](),
		sizeOf[nnue.Tables](), gpunet.MaxRelations, relationOffset,
		selfplay.MaxPlies, maxThreads, maxPerft, listWords, games.MaxScore, games.ScoreStep,
	}
	out := cuda.Make[int32](&c.arena, len(want)+1)
	got, err := result(c, out, "describe", cuda.Cover(1, 1), out)
	if err != nil {
		return err
	}
	if !slices.Equal(got[:len(want)], want) {
		return fmt.Errorf("the self-play kernels were built for the layout %v, not %v", got, want)
	}
	c.gameBytes = int(got[len(want)])
	return nil
}

// result runs a kernel, unless an allocation has failed, and returns what it left in out.
func result[T any](c *card, out cuda.Buffer[T], kernel string, grid cuda.Grid, args ...any) ([]T, error) {
	if c.arena.Err != nil {
		return nil, c.arena.Err
	}
	if err := c.module.Launch(kernel, grid, args...); err != nil {
		return nil, err
	}
	return out.Read()
}

// Close frees all that is on the device.
func (c *card) Close() error { return errors.Join(c.arena.Free(), c.module.Close()) }

type tableSource struct {
	words cuda.Pointer
	count int64
}

// grid returns a launch with room in shared memory for the tables and every thread's feature list.
func (c *card) grid(s Sliders, threads, perBlock int) (cuda.Grid, tableSource) {
	source := tableSource{c.tables.Pointer(), int64(c.tables.Len())}
	if s != Fold {
		source.count = tableWords
	}
	grid := cuda.Cover(threads, perBlock)
	grid.Shared = 8*int(source.count) + 4*listWords*perBlock
	return grid, source
}

// position is the kernels' Position.
type position struct {
	black, bit0, bit1, bit2  uint64
	castling                 uint16
	turn, passant, halfmoves uint8
	_                        [11]byte
}

func pack(p *chess.Position) position {
	of := func(a, b, c chess.PieceType) uint64 { return uint64(p.ByType(a) | p.ByType(b) | p.ByType(c)) }
	packed := position{
		black:     uint64(p.Side(chess.Black)),
		bit0:      of(chess.Pawn, chess.Bishop, chess.Queen),
		bit1:      of(chess.Knight, chess.Bishop, chess.King),
		bit2:      of(chess.Rook, chess.Queen, chess.King),
		castling:  uint16(p.CastlingRooks()&0xff | p.CastlingRooks()>>56<<8),
		turn:      uint8(p.Turn()),
		halfmoves: uint8(min(p.HalfmoveClock(), 200)),
	}
	if square, ok := p.EnPassant(); ok {
		packed.passant = uint8(square)
	}
	return packed
}

// unpackMove turns the kernels' castling, where the king takes its rook, into the position's own.
func unpackMove(p *chess.Position, packed uint16) chess.Move {
	m := chess.Move(packed)
	switch {
	case p.IsChess960() || m.From() != p.King(p.Turn()) || !p.CastlingRooks().Has(m.To()) || !p.Side(p.Turn()).Has(m.To()):
		return m
	case m.To() > m.From():
		return chess.NewMove(m.From(), m.From()+2)
	}
	return chess.NewMove(m.From(), m.From()-2)
}
