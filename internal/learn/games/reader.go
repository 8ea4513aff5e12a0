package games

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"github.com/framchess/fram/chess"
)

const (
	magic   = "FRAMGAME"
	version = 2

	headSize = 4

	// A block's heads, start positions and moves are held in memory. A version 1 file is one block.
	maxBlockGames = 1 << 24
	maxBlockBytes = 1 << 30
)

// Reader reads the games of one file of either version, or of several joined end to end.
type Reader struct {
	in      *bufio.Reader
	version int
	unended bool // a version 2 file has begun, and its end mark is still to come
	count   int  // games returned
	err     error

	block                []byte
	heads, starts, moves []byte // the parts of block that are still to be returned
	game                 Game
}

// NewReader starts to read a .games.gz file.
func NewReader(r io.Reader) (*Reader, error) {
	unpacked, err := gzip.NewReader(r)
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("the file is empty")
	case errors.Is(err, gzip.ErrHeader):
		return nil, errors.New("not a .games.gz file: it is not in gzip format")
	case err != nil:
		return nil, explain(err)
	}
	reader := &Reader{in: bufio.NewReaderSize(unpacked, 1<<16)}
	if err := reader.readHeader(); err != nil {
		return nil, explain(err)
	}
	return reader, nil
}

// Next returns the next game, which lasts until the next call, or io.EOF after the last. The checksum
// comes last, so only io.EOF proves that the games were sound. [Game.Replay] checks the moves.
func (r *Reader) Next() (*Game, error) {
	if r.err == nil {
		r.err = r.next()
	}
	if r.err != nil {
		return nil, r.err
	}
	r.count++
	return &r.game, nil
}

func (r *Reader) next() error {
	for len(r.heads) == 0 {
		if !r.unended {
			_, err := r.in.Peek(1)
			if err == io.EOF {
				return io.EOF
			}
			if err != nil {
				return explain(err)
			}
		}
		if err := r.readMore(); err != nil {
			return explain(err)
		}
	}
	if err := r.readGame(); err != nil {
		return fmt.Errorf("game %d: %w", r.count+1, explain(err))
	}
	return nil
}

func (r *Reader) readMore() error {
	if r.unended {
		return r.readBlock()
	}
	return r.readHeader()
}

// readHeader starts a file. Version 1 has no header, but the magic is too large to be its count.
func (r *Reader) readHeader() error {
	if start, _ := r.in.Peek(4); string(start) != magic[:4] {
		r.version = 1
		return r.readBlock()
	}
	var header [len(magic) + 4]byte
	if _, err := io.ReadFull(r.in, header[:]); err != nil {
		return err
	}
	if string(header[:len(magic)]) != magic {
		return errors.New("not a file of Fram's games")
	}
	if v := binary.LittleEndian.Uint32(header[len(magic):]); v != version {
		return fmt.Errorf("format version %d, but this Fram reads versions 1 to %d", v, version)
	}
	r.version = version
	r.unended = true
	return nil
}

// readBlock reads all of a block but its scores.
func (r *Reader) readBlock() error {
	r.block = r.block[:0]
	if err := r.extend(4); err != nil {
		return err
	}
	count := binary.LittleEndian.Uint32(r.block)
	if count > maxBlockGames {
		return fmt.Errorf("corrupt, or not a file of Fram's games: a block claims %d games, more than %d", count, maxBlockGames)
	}
	r.unended = r.unended && count > 0
	r.block = r.block[:0]
	if err := r.extend(int64(count) * headSize); err != nil {
		return err
	}
	headsEnd, plies := len(r.block), int64(0)
	for i := range int(count) {
		head := r.block[i*headSize:]
		length := binary.LittleEndian.Uint16(head)
		if uint16(head[2]) > length || head[3] > 2 {
			return fmt.Errorf("corrupt: game %d has %d plies, %d of them opening, and result %d", r.count+i+1, length, head[2], head[3])
		}
		plies += int64(length)
	}
	for i := 0; r.version >= 2 && i < int(count); i++ {
		if err := r.extend(1); err != nil {
			return err
		}
		if err := r.extend(int64(r.block[len(r.block)-1])); err != nil {
			return err
		}
	}
	startsEnd := len(r.block)
	if err := r.extend(plies); err != nil {
		return err
	}
	r.heads = r.block[:headsEnd]
	r.starts = r.block[headsEnd:startsEnd]
	r.moves = r.block[startsEnd:]
	return nil
}

// extend reads n more bytes into the block, a little at a time in case n is false.
func (r *Reader) extend(n int64) error {
	if int64(len(r.block))+n > maxBlockBytes {
		return errors.New("corrupt or too large: a block claims more than 1 GiB")
	}
	for n > 0 {
		from, step := len(r.block), int(min(n, 1<<20))
		r.block = slices.Grow(r.block, step)[:from+step]
		if _, err := io.ReadFull(r.in, r.block[from:]); err != nil {
			return err
		}
		n -= int64(step)
	}
	return nil
}

func (r *Reader) readGame() error {
	plies, opening := int(binary.LittleEndian.Uint16(r.heads)), int(r.heads[2])
	g := &r.game
	*g = Game{
		Moves:  r.moves[:plies:plies],
		Scores: g.Scores[:0],
		Result: [...]chess.Result{chess.BlackWins, chess.Draw, chess.WhiteWins}[r.heads[3]],
	}
	r.heads = r.heads[headSize:]
	r.moves = r.moves[plies:]
	if r.version >= 2 {
		fen := r.starts[1:][:r.starts[0]]
		r.starts = r.starts[1+len(fen):]
		if len(fen) > 0 {
			start, err := chess.ParseFEN(string(fen))
			if err != nil {
				return fmt.Errorf("corrupt: %w", err)
			}
			g.Start = &start
		}
	}
	var value int64
	for range plies - opening {
		change, err := binary.ReadVarint(r.in)
		if err != nil {
			return err
		}
		value += change
		if value < -MaxScore/ScoreStep || value > MaxScore/ScoreStep {
			return fmt.Errorf("corrupt: a score lies beyond ±%d", MaxScore)
		}
		g.Scores = append(g.Scores, int16(value*ScoreStep))
	}
	return nil
}

// explain puts the decompressor's errors in a user's words.
func explain(err error) error {
	var corrupt flate.CorruptInputError
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("truncated: the file ends before its games do")
	case errors.Is(err, gzip.ErrChecksum):
		return errors.New("corrupt: the checksum does not match")
	case errors.Is(err, gzip.ErrHeader):
		return errors.New("corrupt: other data follows the games")
	case errors.As(err, &corrupt):
		return errors.New("corrupt: it cannot be decompressed")
	}
	return err
}
