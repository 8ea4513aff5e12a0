package pgn

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
)

func mustParse(t *testing.T, text string) *Game {
	t.Helper()
	g, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func mustTree(t *testing.T, g *Game) *Tree {
	t.Helper()
	tree, err := g.Tree()
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestEditTree(t *testing.T) {
	const game = "{a} 1. e4 ({b} 1. d4 d5 (1... Nf6 $1)) {c} (1. c4) 1... e5 *"
	at := func(root *Node, moves string) *Node { return root.FindSAN(strings.Fields(moves)...) }
	for want, edit := range map[string]func(root *Node){
		game: func(root *Node) {
			root.Delete()
			root.Next().Promote()
			_, _ = root.AddSAN("e4", "e5")
			_, _ = root.Add(chess.NewMove(chess.A2, chess.A3), chess.NewMove(chess.A2, chess.A3))
		},
		"{a} 1. e4 (1. c4) ({b} 1. d4 d5 (1... Nf6 $1)) {c} 1... e5 *": func(root *Node) { at(root, "c4").Promote() },
		"{a} {b} 1. d4 {c} (1. e4 e5) (1. c4) 1... d5 (1... Nf6 $1) *": func(root *Node) { at(root, "e4").Demote() },
		"{a} {b} 1. d4 {c} (1. e4 e5) (1. c4) 1... Nf6 $1 (1... d5) *": func(root *Node) { at(root, "d4 Nf6").PromoteToMain() },
		"{a} 1. e4 ({b} 1. d4 Nf6 $1) {c} (1. c4) 1... e5 *":           func(root *Node) { at(root, "d4 d5").Delete() },
		strings.Replace(game, "e5", "e5 (1... c5 2. Nf3)", 1):          func(root *Node) { _, _ = root.AddSAN("e4", "c5", "Nf3") },
		strings.Replace(game, "e4", "e4 {[%clk 0:01:00]}", 1):          func(root *Node) { root.Next().Comments.SetClock(time.Minute) },
		"{a} 1. e4 e5 *": func(root *Node) {
			for node := range root.All() {
				if !node.IsMainLine() {
					node.Delete()
				}
			}
		},
	} {
		tree := mustTree(t, mustParse(t, game))
		edit(tree.Root)
		if got := movetext(tree.Game()); got != want {
			t.Errorf(" got %s\nwant %s", got, want)
		}
	}
}

func TestTreesOfRandomGames(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range rounds(100) {
		g := randomGame(rng)
		tree := mustTree(t, g)
		nodes := slices.Collect(tree.Root.All())
		if moves, _ := countTree(g.Line); len(nodes) != moves+1 {
			t.Fatalf("%d nodes for\n%v", len(nodes), g)
		}
		if again := mustTree(t, tree.Game()); again.String() != tree.String() {
			t.Fatalf("%v\nbecomes\n%v", tree, again)
		}
		main := slices.Collect(tree.Root.MainLine())
		for before, m := range g.All() {
			if main[0].Parent().Position() != before || main[0].Move() != m.Move {
				t.Fatalf("the main lines part at %v", main[0])
			}
			main = main[1:]
		}
		node := nodes[rng.IntN(len(nodes))]
		if played := node.Replay(); played.Position() != node.Position() || played.Len() != node.Ply() {
			t.Fatalf("%v replays as %v", node, played)
		}
		merged := NewTree(g.Start)
		if err := merged.Merge(g); err != nil || merged.Root.Find(node.Moves()...) == nil {
			t.Fatalf("%v is lost in a merger: %v", node, err)
		}
		node.PromoteToMain()
		if !node.IsMainLine() || tree.Root.End() != node.End() || len(slices.Collect(tree.Root.All())) != len(nodes) {
			t.Fatalf("promoting %v gives\n%v", node, tree)
		}
	}
}

func TestMerge(t *testing.T) {
	tree := NewTree(chess.Start())
	for _, text := range []string{
		"1. e4 {best} e5 2. Nf3", "1. e4! {best} {by test} c5 (1... e5 2. f4)",
		`[FEN "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 1"] 1. c3`,
	} {
		if err := tree.Merge(mustParse(t, text)); err != nil {
			t.Fatal(err)
		}
	}
	err := tree.Merge(mustParse(t, `[FEN "k7/8/8/8/8/8/8/7K w - - 0 1"] 1. Kh2`))
	if got := movetext(tree.Game()); got != "1. e4 $1 {best} {by test} 1... e5 (1... c5 2. c3) 2. Nf3 (2. f4) *" || !errors.Is(err, ErrNotInTree) {
		t.Error(got, err)
	}
}

func TestEndingsSurvivePGN(t *testing.T) {
	for _, end := range []func(*chess.Game) error{
		func(*chess.Game) error { return nil },
		func(g *chess.Game) error { return g.Resign(chess.White) },
		func(g *chess.Game) error { return g.TimeOut(chess.Black) },
		func(g *chess.Game) error { return g.Forfeit(chess.Black) },
		func(g *chess.Game) error { return g.Adjudicate(chess.Draw) },
		func(g *chess.Game) error { return g.PlaySAN("Ra8") },
		(*chess.Game).AgreeDraw,
		(*chess.Game).ClaimDraw,
	} {
		played := chess.NewGameFrom(chess.MustParseFEN("7k/8/6K1/8/8/8/8/R7 w - - 99 80"))
		if err := end(played); err != nil {
			t.Fatal(err)
		}
		if got, err := mustParse(t, NewGame(played).String()).Outcome(); err != nil || got != played.Outcome() {
			t.Errorf("%v reads back as %v, %v", played.Outcome(), got, err)
		}
	}
}

func TestDrawings(t *testing.T) {
	m := mustParse(t, "1. e4 {see [%cal Ge2e4, Rd8h4,oops] this [%csl Yd4]} {[%cal Ba1a8] [%emt 0:00:07]}").Moves[0]
	arrows := []Arrow{{chess.E2, chess.E4, Green}, {chess.D8, chess.H4, Red}, {chess.A1, chess.A8, Blue}}
	spent, _ := m.Elapsed()
	if !reflect.DeepEqual(m.Arrows(), arrows) || !reflect.DeepEqual(m.Marks(), []Mark{{chess.D4, Yellow}}) ||
		m.Text() != "see this" || spent != 7*time.Second {
		t.Error(m.Arrows(), m.Marks(), m.Text(), spent)
	}
	m.SetArrows(Arrow{From: chess.G1, To: chess.F3})
	m.SetMarks()
	m.SetCommand("emt", "")
	if want := []string{"[%cal Gg1f3]", "see this"}; !slices.Equal(m.Comments, want) {
		t.Errorf("got %q", m.Comments)
	}
}

func TestNAGsSurviveText(t *testing.T) {
	for n := range 256 {
		if got, err := ParseNAG(NAG(n).String()); err != nil || got != NAG(n) {
			t.Errorf("$%d is written %v, and read as $%d, %v", n, NAG(n), got, err)
		}
	}
}

func TestWriterOptions(t *testing.T) {
	g := mustParse(t, `[ECO "B00"] 1. e4!? $14 {[%clk 0:01:00]} (1. d4 {solid [%eval 0.2]}) e5`)
	for want, w := range map[string]Writer{
		"1. e4!? $14 (1. d4) 1... e5 *":         {Symbols: true, OmitComments: true},
		"1. e4 (1. d4 {solid}) 1... e5 *":       {OmitNAGs: true, OmitCommands: true},
		"1. e4 $5\n$14 e5 *":                    {OmitCommands: true, OmitVariations: true, Width: 8},
		"1. e4 $5 $14 {[%clk 0:01:00]} 1... e5": {OmitVariations: true, OmitTags: true, Width: -1},
	} {
		var out strings.Builder
		w.out = &out
		if err := w.Write(g); err != nil || !strings.Contains(out.String(), "\n\n"+want) || strings.Contains(out.String(), "ECO") == w.OmitTags {
			t.Errorf("got %s, %v; want %s", &out, err, want)
		}
	}
}

func TestReuseGameChangesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	var file strings.Builder
	for range 200 { // enough for the scanner to write over its buffer
		file.WriteString(randomGame(rng).String())
	}
	var again strings.Builder
	r := NewReader(strings.NewReader(file.String()))
	r.ReuseGame = true
	var kept []*Game
	for g := range r.All() {
		kept = append(kept, g.Clone())
	}
	for _, g := range kept {
		again.WriteString(g.String())
	}
	if again.String() != file.String() {
		t.Error("the games differ")
	}
}
