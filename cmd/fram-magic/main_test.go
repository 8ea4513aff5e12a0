package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/internal/sys/cuda/cudatest"
)

// expect runs a command line, and checks its exit status and that it printed want on either stream.
func expect(t *testing.T, line, stdin string, status int, want string) {
	t.Helper()
	var out strings.Builder
	root := newRootCommand()
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	root.SetErr(&out)
	if got := cli.Run(t.Context(), root, strings.Fields(line)); got != status || !strings.Contains(out.String(), want) {
		t.Errorf("%s: status %d, want %d and %q in:\n%.1000s", line, got, status, want, out.String())
	}
}

func TestCommands(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv(cuda.LibraryVariable, filepath.Join(t.TempDir(), "absent"))
	const chess = "chess --board 4x4 --rounds 1 --passes 1 -o t.json"
	expect(t, chess, "", 0, "using the CPU")
	expect(t, chess, "", 0, "resuming from t.")
	expect(t, chess+" --white", "", 0, "scheme white")
	expect(t, chess+" --device gpu", "", 1, "no usable NVIDIA GPU")
	expect(t, "verify t.json", "", 0, "ok: ")
	expect(t, "merge t.json --passes 1", "", 0, `"scheme": "white"`)
	expect(t, "view t.json --lookup b2:rook", "", 0, "Keys in each slot")
	expect(t, "view t.json --html -", "", 0, "<!doctype html>")
	expect(t, "emit t.json --lang rust --origin a8", "", 0, "pub fn rook_attacks")
	expect(t, "emit t.json --lang c -o t.json", "", 2, "is also an input")
	expect(t, "emit t.json --lang cobol", "", 2, "--lang")
	expect(t, "chess --board eight", "", 2, "--board")
	expect(t, "chess -o missing/t.json", "", 1, "missing")
	expect(t, "gpu-check", "", 1, "no usable NVIDIA GPU")

	expect(t, "keys - -o k.json", "key,value\n5,1\n77,2\n", 0, "2 keys")
	expect(t, "emit k.json --lang c", "", 0, "int lookup(uint64_t key, uint64_t *value)")
	expect(t, "keys - -o k.json", "key,value\n5,1\n77,2\n", 0, "resuming from k.")
	expect(t, "verify k.json --keys -", "77,2\n5,1\n", 0, "ok: the keys of standard input")
	expect(t, "verify k.json --keys -", "77,2\n5,1\n6,1\n", 1, "0x6 is missing")
	expect(t, "keys - --ignore-case -o s.json", "if\nelse\n2\n", 0, "keys are strings")
	expect(t, "verify s.json --keys -", "IF\nelse\n2\n", 0, "ok: ")
	expect(t, "view s.json", "", 0, "3 keys use 3 entries")
	expect(t, "keys - --smallest", "10\n200\n3000\n", 0, "3 keys in 3 entries")
	expect(t, "keys -", "add\nsub\n1\n2", 1, "--strings")
	expect(t, "keys -", "5,1\n5,2\n", 1, "line 2")
	expect(t, "keys - --max-bits 1", "1\n2\n3\n", 0, "second level")
	expect(t, "verify -", `{"version": 1,`, 1, "line 1")

	expect(t, "count a1:file --shard 7/4096", "", 0, "of 1048576, exactly")
	expect(t, "count c1:bishop --time 1ms", "", 0, "no upper bound")
	expect(t, "count z9:rook", "", 1, "no lookup")
	expect(t, "sparse c1:bishop -k 12", "", 1, "from 1 to 11")
	expect(t, "sparse c1:bishop -k 2 --shard 0/2 -o 0.json", "", 0, "shard 0/2")
	for name, value := range map[string]string{"ID": "2", "MIN": "1", "MAX": "2", "COUNT": "2", "STEP": "1"} {
		t.Setenv("SLURM_ARRAY_TASK_"+name, value)
	}
	expect(t, "sparse c1:bishop -k 2 -o 1.json", "", 0, "shard 1/2")
	expect(t, "merge 1.json 0.json", "", 0, "of 2080, exactly")
	expect(t, "merge 0.json", "", 1, "1/2 is missing")
}

func TestGPUCheckOnTheHost(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the kernels")
	}
	t.Setenv(cuda.LibraryVariable, cudatest.Library(t, "magic/internal/gpuscan/kernels/scan.cu"))
	expect(t, "gpu-check --quick", "", 0, "ok: d4:bishop")
}
