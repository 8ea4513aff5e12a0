package measure

import (
	"flag"
	"math"
	"os"
	"testing"

	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/batch"
	"github.com/framchess/fram/internal/review/reviewtest"
	"github.com/framchess/fram/internal/sys/shard"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/pgn"
)

var (
	part  = flag.String("measure", "", "measure on part `i/n` of the data; the rules were tuned on 0/2")
	cache = flag.String("cache", "", "keep the searches in this `file`; delete it when the engine changes")

	puzzles  = flag.Int("puzzles", math.MaxInt, "review at most `N` puzzles")
	reasons  = flag.Int("reasons", 500, "have Stockfish check `N` reasons")
	skip     = flag.Int("skip", 0, "take those from the games after the first `N`")
	opinions = flag.String("opinions", "", "keep Stockfish's searches in this `file`")
)

// bench reviews at the default settings.
type bench struct {
	*testing.T
	part    shard.Shard
	engines *review.Engines
	options review.Options
}

func newBench(t *testing.T) *bench {
	if *part == "" {
		t.Skip("slow; run with -measure 1/2")
	}
	b := &bench{T: t}
	var err error
	b.part, err = shard.Parse(*part)
	b.check(err)
	b.engines = reviewtest.Engines(t, 1, batch.HashMegabytes(b.options, 64))
	if *cache != "" {
		b.options.Journal, err = review.OpenJournal(*cache, "")
		b.check(err)
		t.Cleanup(func() { b.check(b.options.Journal.Close(false)) })
	}
	return b
}

func (b *bench) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) open(name string) *os.File {
	file, err := os.Open(testenv.Shared(b, name))
	b.check(err)
	b.Cleanup(func() { file.Close() })
	return file
}

func (b *bench) review(g *pgn.Game) *review.Report {
	r, err := review.Game(b.Context(), b.engines, g, b.options)
	b.check(err)
	return r
}

// analysedGames yields this part of the games that lichess has analysed.
func (b *bench) analysedGames(yield func(*pgn.Game) bool) { b.games(true, yield) }

// clubGames yields those games, and then this part of the other games from lichess.
func (b *bench) clubGames(yield func(*pgn.Game) bool) {
	if b.games(true, yield) {
		b.games(false, yield)
	}
}

func (b *bench) games(analysed bool, yield func(*pgn.Game) bool) (finished bool) {
	var seen uint64
	for _, name := range []string{"lichess-analysed.pgn", "lichess-db-clocks.pgn"} {
		for g, err := range pgn.NewReader(b.open("data/pgn/exports/" + name)).All() {
			if err != nil || len(g.Moves) == 0 || analysed != (g.Moves[0].Command("eval") != "") {
				continue
			}
			if b.part.Owns(seen) && !yield(g) {
				return false
			}
			seen++
		}
	}
	return true
}

// share is so many out of so many.
type share struct{ hits, of int }

func (s *share) add(hit bool) {
	s.of++
	if hit {
		s.hits++
	}
}

func (s share) percent() float64 { return 100 * float64(s.hits) / float64(max(1, s.of)) }

// report logs a share, and fails if it lies outside the bounds, which are percentages.
func (b *bench) report(what string, s share, least, most float64) {
	b.Helper()
	b.Logf("%s: %d of %d, %.1f%%", what, s.hits, s.of, s.percent())
	if s.percent() < least || s.percent() > most {
		b.Errorf("%s: not from %v%% to %v%%", what, least, most)
	}
}
