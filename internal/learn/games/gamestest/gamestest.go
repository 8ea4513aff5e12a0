// Package gamestest makes games for the tests of code that reads them.
package gamestest

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/learn/games"
)

// Random returns games of random moves, every third one Chess960. They are scored and decided by material,
// so there is something to learn from them.
func Random(t testing.TB, seed uint64, count int) []*games.Game {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	list := make([]*games.Game, count)
	for i := range list {
		g := &games.Game{Result: chess.Draw}
		if i%3 == 2 {
			start, _ := chess.Start960(random.IntN(960), random.IntN(960))
			g.Start = &start
		}
		p := g.StartPosition()
		for ply := range 20 + random.IntN(200) {
			moves := p.LegalMoves()
			if len(moves) == 0 {
				break
			}
			move := moves[random.IntN(len(moves))]
			index, err := games.MoveIndex(&p, move)
			if err != nil {
				t.Fatal(err)
			}
			g.Moves = append(g.Moves, index)
			if ply >= 4 {
				g.Scores = append(g.Scores, int16(material(&p)/100*games.ScoreStep*8))
			}
			p.Make(move)
		}
		if lead := material(&p); lead > 300 {
			g.Result = chess.WhiteWins
		} else if lead < -300 {
			g.Result = chess.BlackWins
		}
		list[i] = g
	}
	return list
}

func material(p *chess.Position) (lead int) {
	for kind := chess.Pawn; kind < chess.King; kind++ {
		lead += kind.Value() * (p.Pieces(chess.White, kind).Count() - p.Pieces(chess.Black, kind).Count())
	}
	return lead
}

// Encode returns a file of the games.
func Encode(t testing.TB, list []*games.Game) []byte {
	t.Helper()
	var file bytes.Buffer
	w := games.NewWriter(&file)
	for _, g := range list {
		if err := w.Write(g); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// File writes data to a file that lasts as long as the test, and returns its path.
func File(t testing.TB, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test"+games.Extension)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
