package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/games/gamestest"
	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/gputrain"
	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/internal/sys/cuda/cudatest"
	"github.com/framchess/fram/internal/sys/testenv"
)

// distinctGames replays all the games under a final name in dir.
func distinctGames(t *testing.T, dir string) int {
	t.Helper()
	seen := map[string]bool{}
	files, _ := games.Find([]string{dir})
	for _, file := range files {
		if err := games.ReadFile(file, func(g *games.Game) error {
			seen[fmt.Sprintf("%v %x", g.Start, g.Moves)] = true
			_, err := g.Replay(func(*games.Ply) {})
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	return len(seen)
}

func useStandIn(t *testing.T) {
	if testing.Short() {
		t.Skip("emulates a GPU")
	}
	t.Setenv(cuda.LibraryVariable, cudatest.Library(t, gpuplay.Source, gputrain.Source))
}

func TestSelfplaySurvivesAKillAndAFullDisk(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command")
	}
	shell := testenv.Program(t, "sh")
	binary := testenv.Build(t, "cmd/fram-train")
	dir := t.TempDir()
	args := append(strings.Fields("selfplay --device cpu --nodes 20 --threads 2 -o"), dir, "--games")
	process := exec.Command(binary, append(args, "1M")...)
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if journals, _ := filepath.Glob(filepath.Join(dir, ".*.journal")); len(journals) > 0 {
			if info, err := os.Stat(journals[0]); err == nil && info.Size() > 0 {
				break
			}
		}
	}
	_ = process.Process.Kill()
	_ = process.Wait()
	if stdout, stderr, status := invoke(t, nil, append(args, "1")...); status != 0 || strings.Contains(stderr, "Playing") {
		t.Fatalf("the finished game was lost: status %d\n%s%s", status, stdout, stderr)
	}
	before := distinctGames(t, dir)

	// A limit on the size of files fails a write half way, as a full disk does.
	out, err := exec.Command(shell, append([]string{"-c", `ulimit -f 4; trap '' XFSZ; exec "$0" "$@"`, binary}, append(args, "1M")...)...).CombinedOutput()
	stored := distinctGames(t, dir)
	if err == nil || stored <= before || !strings.Contains(string(out), fmt.Sprintf("Stopped with %d of", stored)) {
		t.Fatalf("%d games, then %d; %v\n%s", before, stored, err, out)
	}
	if stdout, _, _ := invoke(t, nil, append(args, fmt.Sprint(stored+2))...); distinctGames(t, dir) != stored+2 {
		t.Errorf("want %d distinct games, got %d\n%s", stored+2, distinctGames(t, dir), stdout)
	}
}

func TestSelfplayShardsAcrossDevices(t *testing.T) {
	useStandIn(t)
	dir := t.TempDir()
	t.Setenv("SLURM_ARRAY_TASK_COUNT", "2")
	for task, device := range []string{"cpu", "gpu"} {
		t.Setenv("SLURM_ARRAY_TASK_ID", fmt.Sprint(task))
		stdout, stderr, status := invoke(t, nil, "selfplay", "--games", "5", "--nodes", "10", "--openings", "dfrc", "--device", device, "-o", dir)
		if status != 0 || !strings.HasSuffix(stdout, fmt.Sprintf("-%dof2-00000.games.gz\n%d games\n", task, 3-task)) ||
			!strings.Contains(stderr, "positions/s") || strings.Contains(stderr, "stand-in") != (device == "gpu") {
			t.Errorf("%s: status %d\n%s%s", device, status, stdout, stderr)
		}
	}
	if got := distinctGames(t, dir); got != 5 {
		t.Errorf("%d distinct games", got)
	}
}

func TestNetMovesBetweenDevices(t *testing.T) {
	useStandIn(t)
	data, dir := gamestest.File(t, gamestest.Encode(t, gamestest.Random(t, 1, 40))), t.TempDir()
	train := func(name, device, samples string) *nnue.Network {
		path := filepath.Join(dir, name)
		_, stderr, _ := invoke(t, nil, append(strings.Fields("net --hidden 128 --king-buckets 2 --batch 500 --rate 0.01 --final-rate 0.01"),
			"--device", device, "--samples", samples, "-o", path, data)...)
		n, err := nnue.Load(path)
		if err != nil || strings.Contains(stderr, "stand-in") != (device == "gpu") {
			t.Fatalf("%v\n%s", err, stderr)
		}
		return n
	}
	early := train("mixed.nnue", "cpu", "1000")
	train("mixed.nnue", "gpu", "3000")
	mixed, cpu := train("mixed.nnue", "cpu", "4000"), train("cpu.nnue", "cpu", "4000")
	var apart, moved int
	for i, w := range cpu.InputWeights {
		apart += int(max(w-mixed.InputWeights[i], mixed.InputWeights[i]-w))
		moved += int(max(w-early.InputWeights[i], early.InputWeights[i]-w))
	}
	t.Logf("%d apart, %d moved", apart, moved)
	if moved == 0 || apart > moved/50 {
		t.Error("four steps on the GPU gave another network")
	}
}

func TestLoopEndsWithAMatch(t *testing.T) {
	dir := t.TempDir()
	stdout, stderr, status := invoke(t, nil, append(strings.Fields(
		"loop --device cpu --time 1h --generations 2 --games 2 --nodes 5 --network none --hidden 128 --match-games 2 -o"), dir)...)
	log, _ := os.ReadFile(filepath.Join(dir, "loop.log"))
	if status != 0 || string(log) != stdout || !strings.Contains(stdout, "generation 2: ") || !strings.Contains(stdout, " Elo ") {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}

func TestGPUScriptGoesOnFromAPiece(t *testing.T) {
	useStandIn(t)
	bash, dir := testenv.Program(t, "bash"), t.TempDir()
	t.Setenv("FRAM_TRAIN", testenv.Build(t, "cmd/fram-train"))
	t.Setenv("FRAM_CHECK_SCALE", "0")
	script := func(run string, args ...string) string {
		t.Setenv("FRAM_RUN", filepath.Join(dir, run))
		tiny := strings.Fields("--network none --hidden 128 --relations attacks --openings endings --nodes 5 --games 2 --batch 256 --generations 1 --match-games 2")
		out, err := exec.Command(bash, slices.Concat([]string{"../../scripts/gpu-train"}, args, tiny)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return string(out)
	}
	script("lost", "--piece", filepath.Join(dir, "first"))
	out := script("first", filepath.Join(dir, "rest"))
	for _, want := range []string{"from generation 1 ", "unfinished games", "piece 2 of 3", "piece 3 of 3", "still generation 0"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
	if _, err := nnue.Load(filepath.Join(dir, "rest", "piece-3", "generation-0003.nnue")); err != nil {
		t.Error(err)
	}
}

func TestPlayRefusals(t *testing.T) {
	t.Setenv(cuda.LibraryVariable, "absent-driver")
	for args, c := range map[string]struct {
		status int
		want   string
	}{
		"selfplay --nodes 0":                       {2, "--nodes is 0"},
		"selfplay --games 0":                       {2, "whole number"},
		"selfplay --device tpu":                    {2, "auto, cpu or gpu"},
		"selfplay --sliders magic":                 {2, "fold or hyperbola"},
		"selfplay --shard 2/2":                     {2, "--shard"},
		"selfplay --random-plies 0":                {2, "one game over and over"},
		"selfplay --openings absent":               {1, "nor a book"},
		"selfplay --openings -":                    {1, "standard input holds no positions"},
		"selfplay --network main.go":               {1, "not a Fram network"},
		"selfplay --device gpu":                    {1, "no usable NVIDIA GPU"},
		"selfplay --openings dfrc=0":               {2, "a weight must be above 0"},
		"loop --time 1m --hand-back .":             {2, "empty directory"},
		"loop --time 1m --network none --hidden 5": {2, "multiple of 128"},
		"loop":                          {2, `"time"`},
		"loop --time 0s":                {2, "above 0"},
		"loop --time 1m --hidden 256":   {2, "--network none"},
		"loop --time 1m --reuse NaN":    {2, "--reuse"},
		"loop --time 1m --device gpu":   {1, "no usable NVIDIA GPU"},
		"loop --time 1m --window 1000G": {2, "--window"},
	} {
		dir := filepath.Join(t.TempDir(), "out")
		_, stderr, status := invoke(t, nil, append(strings.Fields(args), "-o", dir)...)
		if _, err := os.Stat(dir); status != c.status || !strings.Contains(stderr, c.want) || err == nil {
			t.Errorf("%s: status %d, %s", args, status, stderr)
		}
	}
}
