package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/games/gamestest"
	"github.com/framchess/fram/internal/learn/inspect"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/pgn"
)

func invoke(t *testing.T, stdin []byte, args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	root := newRootCommand()
	root.SetIn(bytes.NewReader(stdin))
	root.SetOut(&out)
	root.SetErr(&errs)
	status = cli.Run(t.Context(), root, args)
	return out.String(), errs.String(), status
}

func TestNetResumesAfterAKill(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command")
	}
	data, dir := gamestest.File(t, gamestest.Encode(t, gamestest.Random(t, 1, 40))), t.TempDir()
	args := func(name string) []string {
		return append(strings.Fields("net --device cpu --hidden 128 --king-buckets 2 --batch 256 --samples 150k --save-every 10k --validation 0.1 -o"), filepath.Join(dir, name), data)
	}
	process := exec.Command(testenv.Build(t, "cmd/fram-train"), args("killed.nnue")...)
	log, _ := process.StderrPipe()
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(log); lines.Scan() && !strings.Contains(lines.Text(), " loss "); {
	}
	_ = process.Process.Kill()
	_ = process.Wait()

	stdout, stderr, status := invoke(t, nil, args("killed.nnue")...)
	if status != 0 || !strings.Contains(stderr, "Resuming from") || !strings.Contains(stdout, "quantisation") {
		t.Fatalf("status %d\n%s%s", status, stdout, stderr)
	}
	invoke(t, nil, args("unbroken.nnue")...)
	got, _ := os.ReadFile(filepath.Join(dir, "killed.nnue"))
	want, _ := os.ReadFile(filepath.Join(dir, "unbroken.nnue"))
	if n, err := nnue.Decode(got); err != nil || n.KingBuckets() != 2 || !bytes.Equal(got, want) {
		t.Errorf("the resumed run's network differs; error %v", err)
	}
}

func TestFromMayAddKingBucketsButNotChangeThem(t *testing.T) {
	data, dir := gamestest.File(t, gamestest.Encode(t, gamestest.Random(t, 1, 10))), t.TempDir()
	net := func(name string, args ...string) (stdout, stderr string, status int) {
		common := strings.Fields("net --device cpu --batch 256 --samples 1k --look-ahead 3 -o")
		return invoke(t, nil, append(append(common, filepath.Join(dir, name), data), args...)...)
	}
	net("one", "--hidden", "128")
	if stdout, stderr, _ := net("four", "--from", filepath.Join(dir, "one"), "--king-buckets", "4"); !strings.Contains(stdout, "768 x 4 -> 128") {
		t.Errorf("adding buckets gave\n%s%s", stdout, stderr)
	}
	if _, stderr, status := net("eight", "--from", filepath.Join(dir, "four"), "--king-buckets", "8"); status != 1 || !strings.Contains(stderr, "shape") {
		t.Errorf("changing them gave status %d\n%s", status, stderr)
	}
}

func TestNetAndInspectRefusals(t *testing.T) {
	file := gamestest.Encode(t, gamestest.Random(t, 1, 3))
	data := gamestest.File(t, file)
	cut := gamestest.File(t, file[:len(file)-3])
	out := filepath.Join(t.TempDir(), "a.nnue")
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"net DATA", 2, `"output" not set`},
		{"net DATA -o DATA", 2, "is also an input"},
		{"net DATA -o OUT --curve OUT", 2, "two outputs"},
		{"net - -o OUT", 2, "cannot read standard input"},
		{"net DATA -o OUT --hidden 100", 2, "not a multiple of 128"},
		{"net DATA -o OUT --samples 0", 2, "such as"},
		{"net DATA -o OUT --batch 0", 2, "batch size is 0"},
		{"net DATA -o OUT --result-weight 25", 2, "from 0 to 1"},
		{"net DATA -o OUT --look-ahead -1", 2, "look-ahead"},
		{"net DATA -o OUT --king-buckets 3", 2, "list of 32"},
		{"net DATA -o OUT --king-buckets " + strings.Repeat("0,2,", 16), 2, "no gaps"},
		{"net DATA -o OUT --relations threats", 2, `unknown family of inputs "threats"`},
		{"net DATA -o OUT --teacher-weight 0.3", 2, "needs --teacher"},
		{"net DATA -o OUT --device abacus", 2, "abacus"},
		{"net DATA -o OUT --from DATA", 1, "not a Fram network"},
		{"net DATA CUT -o OUT --device cpu", 1, cut + ": truncated"},
		{"inspect DATA CUT", 1, cut + ": truncated"},
		{"inspect CUT --pgn OUT", 1, "truncated"},
		{"inspect DATA --pgn DATA", 2, "is also an input"},
		{"inspect DATA --games 1", 2, "needs --pgn"},
	} {
		args := strings.Fields(c.args)
		for i := range args {
			args[i] = strings.NewReplacer("DATA", data, "CUT", cut, "OUT", out).Replace(args[i])
		}
		if stdout, stderr, status := invoke(t, nil, args...); status != c.status || stdout != "" || !strings.Contains(stderr, c.want) {
			t.Errorf("%s: status %d\n%s%s", c.args, status, stdout, stderr)
		}
	}
	if left, _ := os.ReadDir(filepath.Dir(out)); len(left) > 0 {
		t.Errorf("refused commands left %v", left)
	}
}

func TestRecipeFlags(t *testing.T) {
	for text, want := range map[string]sampleCount{"7": 7, "1.5e6": 1_500_000, "2.3g": 2_300_000_000, "1800M": 1_800_000_000} {
		if got := new(sampleCount); got.Set(text) != nil || *got != want {
			t.Errorf("%s is %d samples", text, *got)
		}
	}
	for _, text := range []string{"1", "2", "4", "8", "16", "32"} {
		if got := new(kingMap); got.Set(text) != nil || got.String() != text {
			t.Errorf("%s king buckets became %v", text, got)
		}
	}
}

func TestInspect(t *testing.T) {
	list := gamestest.Random(t, 1, 6)
	file, scored := gamestest.Encode(t, list), int64(0)
	for _, g := range list {
		scored += int64(len(g.Scores))
	}
	stdout, stderr, _ := invoke(t, nil, "inspect", "--json", gamestest.File(t, file), filepath.Dir(gamestest.File(t, file)))
	var s inspect.Summary
	if err := json.Unmarshal([]byte(stdout), &s); err != nil || s.Games != 12 || s.Chess960 != 4 || s.Scored != 2*scored {
		t.Fatalf("error %v\n%s%s", err, stdout, stderr)
	}
	for _, band := range s.Bands {
		s.Scored -= band.Positions
	}
	if s.Scored != 0 {
		t.Errorf("the bands miss %d positions", s.Scored)
	}
	if stdout, _, _ := invoke(t, file, "inspect", "-"); !strings.Contains(stdout, "games      6 (2 from set-up positions, 2 of those Chess960)") {
		t.Error(stdout)
	}

	stdout, _, _ = invoke(t, file, "inspect", "-", "--pgn", "-", "--games", "4")
	count := 0
	for g, err := range pgn.NewReader(strings.NewReader(stdout)).All() {
		if err != nil {
			t.Fatal(err)
		}
		want := list[count]
		played, _ := g.Replay()
		end, _ := want.Replay(func(*games.Ply) {})
		if played.Position().FEN() != end.FEN() || g.Result != want.Result ||
			!slices.Equal(g.Moves[len(g.Moves)-1].Comments, []string{strconv.Itoa(int(want.Scores[len(want.Scores)-1]))}) {
			t.Errorf("game %d came out as\n%v", count, g)
		}
		count++
	}
	if count != 4 {
		t.Errorf("exported %d games", count)
	}
}
