// Package testenv gives tests the things that lie outside the repository, and skips them with the
// reason when one is absent.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// Marker starts the message of every skip for want of a program or a file.
const Marker = "MISSING-PREREQUISITE"

// Missing skips the test for want of something outside the repository, or fails it if
// $FRAM_REQUIRE_ALL is set, as it is in CI.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("FRAM_REQUIRE_ALL") != "" {
		t.Fatalf(Marker+": "+format, args...)
	}
	t.Skipf(Marker+": "+format, args...)
}

// Root returns the repository's top directory.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "internal", "sys", "testenv")); err == nil {
			return dir
		}
	}
	t.Fatal("the working directory is not inside the repository")
	return ""
}

// Shared returns the full name of a file or directory, such as "data/perft/standard.epd", under
// $FRAM_SHARED or else the directory "shared" beside the repository.
func Shared(t testing.TB, path string) string {
	t.Helper()
	dir := cmp.Or(os.Getenv("FRAM_SHARED"), filepath.Join(Root(t), "..", "shared"))
	full := filepath.Join(dir, filepath.FromSlash(path))
	if _, err := os.Stat(full); err != nil {
		Missing(t, "public test data: %v", err)
	}
	return full
}

// toolsDir is where CI installs the programs that Debian lacks.
func toolsDir() string {
	return filepath.Join(cmp.Or(os.Getenv("FRAM_TOOLS"), "/opt/fram-tools"), "bin")
}

// Program returns the path of a program on PATH, in /usr/games or in $FRAM_TOOLS/bin.
func Program(t testing.TB, name string) string {
	t.Helper()
	for _, candidate := range []string{name, "/usr/games/" + name, filepath.Join(toolsDir(), name)} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Missing(t, "the program %s is not installed", name)
	return ""
}

// Python returns the path of a Python that has python-chess: $FRAM_PYTHON, or else one in
// $FRAM_TOOLS/bin or on PATH.
func Python(t testing.TB) string {
	t.Helper()
	candidates := []string{filepath.Join(toolsDir(), "python3"), "python3", "python"}
	if chosen := os.Getenv("FRAM_PYTHON"); chosen != "" {
		candidates = []string{chosen}
	}
	for _, candidate := range candidates {
		// A bare import would also succeed beside this repository's own chess directory.
		path, err := exec.LookPath(candidate)
		if err == nil && exec.Command(path, "-c", "from chess import Board").Run() == nil {
			return path
		}
	}
	Missing(t, "no Python with python-chess among %q; set FRAM_PYTHON", candidates)
	return ""
}

// Build compiles a command, such as "cmd/fram", and returns the path of a binary that lasts as long
// as the test. Linking takes a moment, so share one binary among subtests.
func Build(t testing.TB, pkg string, flags ...string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), filepath.Base(pkg))
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	args := append([]string{"build", "-buildvcs=false", "-pgo=off", "-o", binary}, flags...)
	cmd := exec.Command(Program(t, "go"), append(args, "./"+pkg)...)
	cmd.Dir = Root(t)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go build %s: %v\n%s", pkg, err, out)
	}
	return binary
}

// Timed runs a program on one thread. It returns what the program printed, and its processor time,
// which other work on the machine changes less than the time on the clock.
func Timed(t testing.TB, program string, args ...string) (stdout string, cpu time.Duration) {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v", program, args, err)
	}
	return string(out), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// Race runs our command line and a peer's in turn, and reports their processor times and the ratio.
// It returns what each printed.
func Race(b *testing.B, ours, theirs []string) (ourOutput, theirOutput string) {
	var outputs [2]string
	var times [2]time.Duration
	for b.Loop() {
		for i, line := range [2][]string{ours, theirs} {
			out, cpu := Timed(b, line[0], line[1:]...)
			outputs[i] = out
			times[i] += cpu
		}
	}
	b.ReportMetric(1000*times[0].Seconds()/float64(b.N), "our-ms")
	b.ReportMetric(1000*times[1].Seconds()/float64(b.N), "peer-ms")
	b.ReportMetric(times[1].Seconds()/times[0].Seconds(), "times")
	return outputs[0], outputs[1]
}
