// Package book makes Polyglot books from files of games, and shows what a book holds.
package book

import (
	"errors"
	"fmt"
	"io"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/sys/atomicfile"
	"github.com/framchess/fram/pgn"
	"github.com/framchess/fram/polyglot"
)

// Recipe says what goes into a book. A limit of 0 is none.
type Recipe struct {
	Depth, MinGames, MaxGames uint
	Side                      string // a colour, or "both"
	IgnoreResults             bool
}

func (r Recipe) builder() (*polyglot.Builder, error) {
	b := &polyglot.Builder{MaxPlies: limit(r.Depth), MinGames: limit(r.MinGames), IgnoreResults: r.IgnoreResults}
	if r.Side == "both" {
		return b, nil
	}
	side, err := chess.ParseColor(r.Side)
	if err != nil {
		return nil, cli.Usagef("--side must be white, black or both, not %q", r.Side)
	}
	b.Sides = []chess.Color{side}
	return b, nil
}

// limit keeps a huge flag from turning negative.
func limit(n uint) int { return int(min(n, 1<<31-1)) }

// Make writes the book of the games in paths to a file, or to stdout for "-". Broken games are reported
// and left out, and are an error once the book is written.
func Make(files *input.Files, paths []string, recipe Recipe, output string, stdout io.Writer) error {
	builder, err := recipe.builder()
	if err != nil {
		return err
	}
	out := stdout
	commit := func() error { return nil }
	if output != "-" {
		file, err := atomicfile.Create(output)
		if err != nil {
			return err
		}
		defer file.Abort()
		out, commit = file, file.Commit
	} else if cli.IsTerminal(stdout) {
		return cli.Usagef("a book is not text; name a file with --output")
	}

	games, err := addGames(builder, files, paths, recipe.MaxGames)
	if err != nil {
		return err
	}
	records := builder.Records()
	if len(records) == 0 {
		return whyEmpty(games, recipe)
	}
	if err := polyglot.Write(out, records); err != nil {
		return err
	}
	if err := commit(); err != nil {
		return err
	}
	fmt.Fprintf(files.Stderr, "%d games, %d positions, %d moves\n", games, countPositions(records), len(records))
	return files.Failure()
}

var errEnoughGames = errors.New("enough games")

func addGames(builder *polyglot.Builder, files *input.Files, paths []string, most uint) (games uint, err error) {
	files.Mode = pgn.MainLine
	files.Bar = cli.NewProgress(files.Stderr, input.TotalSize(paths), "bytes")
	files.OnRead = files.Bar.Add
	defer files.Bar.Close()

	var moves []chess.Move
	err = files.EachGame(paths, func(g *pgn.Game) error {
		moves = moves[:0]
		for _, m := range g.Moves {
			moves = append(moves, m.Move)
		}
		if err := builder.Add(g.Start, moves, g.Result); err != nil {
			return err
		}
		games++
		if games == most {
			return errEnoughGames
		}
		return nil
	})
	if errors.Is(err, errEnoughGames) {
		return games, nil
	}
	return games, err
}

func whyEmpty(games uint, recipe Recipe) error {
	switch {
	case games == 0:
		return errors.New("no game was read, so no book was written")
	case recipe.MinGames > 1:
		return fmt.Errorf("%w from %d games; try a lower --min-games", polyglot.ErrEmpty, games)
	case !recipe.IgnoreResults:
		return fmt.Errorf("%w from %d games; moves that only lost need --ignore-results", polyglot.ErrEmpty, games)
	}
	return fmt.Errorf("%w from %d games", polyglot.ErrEmpty, games)
}

// countPositions takes records in order of key.
func countPositions(records []polyglot.Record) (positions int) {
	for i, r := range records {
		if i == 0 || r.Key != records[i-1].Key {
			positions++
		}
	}
	return positions
}
