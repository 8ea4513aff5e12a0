package shard

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/testenv"
)

func TestBatchScriptsNameFilesByShard(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Slurm does not run here")
	}
	bash, tools := testenv.Program(t, "bash"), t.TempDir()
	for _, name := range []string{"fram", "fram-magic"} {
		if err := os.WriteFile(filepath.Join(tools, name), []byte("#!/bin/sh\necho \"$@\"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	t.Setenv("SLURM_CPUS_PER_TASK", "1")
	t.Setenv(slurmPrefix+"ID", "7")
	t.Setenv(slurmPrefix+"MIN", "1")
	t.Setenv(slurmPrefix+"STEP", "2")
	for _, script := range []string{"magic.sbatch", "review.sbatch"} {
		path := filepath.Join(testenv.Root(t), "packaging", "slurm", script)
		for flags, want := range map[string]string{
			"":                          "/shard-3.",
			"--shard 12/16":             "/shard-12.",
			"--shard=00/8":              "/shard-0.",
			"--shard 1/8 --shard=5/8 x": "/shard-5.",
		} {
			args := append([]string{path, t.TempDir(), "input"}, strings.Fields(flags)...)
			if out, err := exec.Command(bash, args...).CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
				t.Errorf("%s %s: %v\n%s", script, flags, err, out)
			}
		}
	}
}
