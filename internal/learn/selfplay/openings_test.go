package selfplay

import (
	"crypto/sha256"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/sys/shard"
)

func parse(t *testing.T, text, stdin string) Openings {
	return must(ParseOpenings(t.Context(), text, strings.NewReader(stdin)))
}

func armyOf(p *chess.Position, side chess.Color) (a army) {
	for piece := chess.Pawn; piece < chess.King; piece++ {
		a[piece] = p.Pieces(side, piece).Count()
	}
	return a
}

func TestAMixDealsEachKindItsShare(t *testing.T) {
	const count = 2000
	source := NewSource(parse(t, "random=4, dfrc=3,lopsided=2,endings", ""), [32]byte{}, count)
	dealt, starts := map[Kind]int{}, map[string]bool{}
	for o := source.Next(); o != nil; o = source.Next() {
		g := games.Game{Start: o.Start, Moves: o.Moves}
		start := g.StartPosition()
		if end := must(g.Replay(func(*games.Ply) {})); end != o.Position || start.Validate() != nil || playable(&end) != nil {
			t.Fatalf("%v does not lead to a game from %v", start, o.Position)
		}
		dealt[o.from.Kind]++
		starts[o.Position.FEN()] = true

		white, black := armyOf(&start, chess.White), armyOf(&start, chess.Black)
		switch {
		case pawnsApart(white, black) > 3,
			o.from.Kind == Lopsided && white == black,
			o.from.Kind == Endings && (start.Occupied().Count() > 20 || !isQuiet(&start)),
			o.from.Kind == DoubleFischer && !start.IsChess960():
			t.Errorf("%s gave %v", o.from.Kind, start)
		}
	}
	for kind, want := range map[Kind]int{Standard: 800, DoubleFischer: 600, Lopsided: 400, Endings: 200} {
		if dealt[kind] < want-60 || dealt[kind] > want+60 {
			t.Errorf("%d games are %s, want about %d", dealt[kind], kind, want)
		}
	}
	if len(starts) < count-2 {
		t.Errorf("only %d openings differ", len(starts))
	}
}

func TestADroppedGameIsReplacedInKind(t *testing.T) {
	source := NewSource(parse(t, "random,endings", ""), [32]byte{}, 1)
	o := source.Next()
	for range 20 {
		must(0, source.Drop(o))
		if next := source.Next(); next.from != o.from {
			t.Fatalf("%s took the place of %s", next.from.Kind, o.from.Kind)
		}
	}
	if source.Next() != nil {
		t.Error("dropping added a game")
	}
}

func TestNames(t *testing.T) {
	const book = "8/8/4k3/8/8/4K3/4P3/8 w - -\n"
	name := func(openings, stdin string, index int) string {
		job := Job{Openings: parse(t, openings, stdin), Nodes: 100, Seed: 1, Shard: shard.Shard{Index: index, Count: 2}}
		return job.name([sha256.Size]byte{})
	}
	names := map[string]bool{name("random", "", 1): true, name("-", strings.Replace(book, " w ", " b ", 1), 0): true}
	kinds := []string{"random", "dfrc", "lopsided", "endings", "random,dfrc", "random=2,dfrc", "-"}
	for _, openings := range kinds {
		names[name(openings, book, 0)] = true
	}
	if len(names) != len(kinds)+2 {
		t.Errorf("jobs share names: %v", names)
	}
	// A run resumes by its name, so no release may change one.
	if got := name("-", "# the same position\r\n"+book, 0); got != "775d8a35a5-0of2" {
		t.Errorf("a book's job is called %s", got)
	}
}

func TestGamesUnderAFormerNameCount(t *testing.T) {
	network := must(nnue.NewNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 1}))
	job := Job{Openings: parse(t, "-", chess.StartFEN), Network: network, Shard: shard.Whole()}
	dir := t.TempDir()
	former := must(OpenStore(dir, 10, job.formerName(sha256.Sum256(must(network.Encode())))))
	must(0, former.Add(numbered(1)))
	kill(former)

	s := must(job.OpenStore(dir, 10))
	must(0, s.Close())
	if s.Games != 1 || s.name == former.name {
		t.Errorf("%s has %d games of %s", s.name, s.Games, former.name)
	}
}
