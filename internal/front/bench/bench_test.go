package bench

import (
	"context"
	"strings"
	"testing"

	"github.com/framchess/fram/engine"
)

func newEngine(t testing.TB) *engine.Engine {
	e, err := engine.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return e
}

func TestNodeCountIsRepeatable(t *testing.T) {
	e := newEngine(t)
	count := func() (nodes string) {
		if err := Run(context.Background(), e, 4, func(line string) { nodes = strings.Fields(line)[0] }); err != nil {
			t.Fatal(err)
		}
		return nodes
	}
	if first, second := count(), count(); first != second || len(first) < 4 {
		t.Errorf("%s nodes, then %s", first, second)
	}
}

// BenchmarkGames plays whole games, one in four with the classic evaluation. scripts/pgo profiles it.
func BenchmarkGames(b *testing.B) {
	for b.Loop() {
		for i, game := range Games()[:8] {
			e := newEngine(b)
			if i%4 == 0 {
				if err := e.SetOption("Evaluation", "Classic"); err != nil {
					b.Fatal(err)
				}
			}
			for !game.OutcomeWithClaims().Over() {
				result, err := e.Search(context.Background(), game, engine.Limits{Nodes: 40_000})
				if err == nil {
					err = game.Play(result.Move)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		}
	}
}
