package gpuplay

import (
	"os"
	"slices"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/search"
	"github.com/framchess/fram/internal/sys/cuda/cudatest"
	"github.com/framchess/fram/internal/sys/testenv"
)

// A fault in the pruning or the hash table breaks no rule of chess, but shows against the engine.
func TestTacticsRivalTheEngines(t *testing.T) {
	if testing.Short() {
		t.Skip("searches half a million nodes")
	}
	const count, nodes = 128, 1000
	file := must(os.Open(testenv.Shared(t, "data/suites/wac.epd")))
	defer func() { _ = file.Close() }()
	p := must(NewPlayer(cudatest.Open(t, Source), Options{Shape: nnue.Default().Shape, Nodes: nodes, Games: count}))
	p.table.rules[0] = 1 // ply in a game
	must(0, p.net.upload(nnue.Default()))
	engine := must(search.New(1))
	defer engine.Close()

	var problems []epd.Record
	var solved, engineSolved int
	var spent, engineSpent int64
	for reader := epd.NewReader(file); len(problems) < count; {
		problem := must(reader.Read())
		id := uint64(len(problems))
		problems, p.unended[id] = append(problems, problem), new(selfplay.Opening)
		p.waiting = append(p.waiting, opening{position: pack(&problem.Position), id: id, maxScore: 1 << 15})

		engine.Clear()
		report := engine.Search(t.Context(), chess.NewGameFrom(problem.Position), search.Config{Techniques: search.Fram, Network: nnue.Default()},
			search.Limits{SoftNodes: nodes, Nodes: selfplay.HardFactor * nodes}, nil)
		engineSpent += int64(report.Nodes)
		if slices.Contains(must(problem.Moves("bm")), report.Lines[0].Moves[0]) {
			engineSolved++
		}
	}
	for len(p.unended) > 0 {
		must(0, p.launch(Fold))
		h := must(p.collect())
		spent += h.nodes
		for _, r := range h.records {
			if problem := &problems[r.id]; slices.Contains(must(problem.Moves("bm")), unpackMove(&problem.Position, r.moves[0])) {
				solved++
			}
		}
	}
	t.Logf("the kernels solve %d of %d in %d nodes, and the engine %d in %d", solved, count, spent, engineSolved, engineSpent)
	if solved < engineSolved*2/3 {
		t.Error("the kernels' search is far weaker")
	}
}
