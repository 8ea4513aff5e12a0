package inspect

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strconv"

	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/sys/atomicfile"
	"github.com/framchess/fram/pgn"
)

var errEnough = errors.New("enough games")

// Export writes the first limit games as PGN, or all for 0, to a file or for "-" to stdout.
func (in Input) Export(ctx context.Context, path string, stdout io.Writer, limit int64) error {
	if path != "-" {
		return atomicfile.Write(path, func(out io.Writer) error { return in.export(ctx, out, limit) })
	}
	out := bufio.NewWriter(stdout)
	err := in.export(ctx, out, limit)
	flushErr := out.Flush() // the games before a damaged one are still good
	if err != nil {
		return err
	}
	return flushErr
}

func (in Input) export(ctx context.Context, out io.Writer, limit int64) error {
	var count int64
	write := func(g *games.Game) error {
		count++
		err := writeAsPGN(out, g, count)
		if err == nil && count == limit {
			return errEnough
		}
		return err
	}
	for _, file := range in.Files {
		err := in.read(ctx, file, write)
		if errors.Is(err, errEnough) {
			break
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func writeAsPGN(out io.Writer, g *games.Game, round int64) error {
	game := &pgn.Game{Start: g.StartPosition(), Result: g.Result, Tags: pgn.Tags{
		{Name: "Event", Value: "Self-play"},
		{Name: "Round", Value: strconv.FormatInt(round, 10)},
		{Name: "White", Value: "Fram"},
		{Name: "Black", Value: "Fram"},
	}}
	_, err := g.Replay(func(ply *games.Ply) {
		move := pgn.Move{Move: ply.Move}
		if ply.Scored {
			move.Comments = []string{strconv.Itoa(ply.Score)}
		}
		game.Moves = append(game.Moves, move)
	})
	if err != nil {
		return err
	}
	return pgn.Write(out, game)
}
