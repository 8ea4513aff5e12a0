// Package cudatest runs CUDA kernels on the host. It compiles their source with g++ into a stand-in
// for the driver's library, so the Go code under test makes the very calls that it makes on a GPU.
//
// A source is named from the repository's top, such as "internal/learn/gpuplay/kernels/play.cu", and
// has its PTX beside it. Its kernels are extern "C" and use what standin/device.h defines: grids of
// one dimension, and whole warps. Under FRAM_STANDIN, dynamic shared memory is at
// standin::dynamicShared.
//
// The stand-in reads these variables when a device is opened:
//
//	FRAM_STANDIN_MB        the memory of the "GPU" (512)
//	FRAM_STANDIN_UNITS     its multiprocessors (1)
//	FRAM_STANDIN_LAUNCHES  how many launches succeed before one fails, as a faulty kernel does
//	FRAM_STANDIN_VERSION   the driver's CUDA version (12060)
//	FRAM_STANDIN_INIT      the error with which the driver starts (0)
package cudatest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/internal/sys/cuda/internal/ptx"
	"github.com/framchess/fram/internal/sys/testenv"
)

// Open returns a device that runs the kernels in sources, until the test ends. If $FRAM_TEST_GPU is
// set, it returns the real GPU instead.
func Open(t testing.TB, sources ...string) *cuda.Device {
	t.Helper()
	if os.Getenv("FRAM_TEST_GPU") != "" {
		d, err := cuda.Open()
		return closing(t, d, err)
	}
	return OpenStandIn(t, sources...)
}

// OpenStandIn is Open for tests that need the stand-in's faults or limits.
func OpenStandIn(t testing.TB, sources ...string) *cuda.Device {
	t.Helper()
	d, err := cuda.OpenLibrary(Library(t, sources...))
	return closing(t, d, err)
}

func closing(t testing.TB, d *cuda.Device, err error) *cuda.Device {
	t.Helper()
	check(t, err)
	t.Cleanup(func() { _ = d.Close() })
	return d
}

// Library returns the path of a stand-in with the kernels in sources, for cuda.LibraryVariable.
// Each call gives a library with a state of its own.
func Library(t testing.TB, sources ...string) string {
	t.Helper()
	if runtime.GOOS != "linux" || (runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64") {
		t.Skip("the stand-in for the CUDA driver runs on 64-bit Linux only")
	}
	root, dir := testenv.Root(t), t.TempDir()
	standIn := filepath.Join(root, "internal", "sys", "cuda", "cudatest", "standin")
	objects := []string{compile(t, standIn, filepath.Join(standIn, "driver.cpp"))}
	var declarations, table strings.Builder
	for _, source := range sources {
		source = filepath.Join(root, filepath.FromSlash(source))
		text, err := os.ReadFile(strings.TrimSuffix(source, ".cu") + ".ptx")
		check(t, err)
		unit := fmt.Sprintf("#include %q\n", source)
		for _, e := range ptx.Entries(string(text)) {
			sizes := strings.ReplaceAll(strings.Trim(fmt.Sprint(e.Sizes), "[]"), " ", ",")
			unit += fmt.Sprintf("extern const standin::Kernel entry_%[1]s = "+
				"{%[1]q, [](void** a) { standin::apply(%[1]s, a); }, standin::hasSizes<%[2]s>(%[1]s)};\n", e.Name, sizes)
			fmt.Fprintf(&declarations, "extern const standin::Kernel entry_%s;\n", e.Name)
			fmt.Fprintf(&table, "entry_%s, ", e.Name)
		}
		objects = append(objects, compile(t, standIn, write(t, dir, unit), source))
	}
	list := fmt.Sprintf("%sconst standin::Kernel standin::kernels[] = {%s{}};\n", &declarations, &table)
	objects = append(objects, compile(t, standIn, write(t, dir, list)))
	built := cached(t, strings.Join(objects, " "), append([]string{"-shared"}, objects...)...)

	data, err := os.ReadFile(built)
	check(t, err)
	library := filepath.Join(dir, "libcuda.so.1")
	check(t, os.WriteFile(library, data, 0o700))
	return library
}

func write(t testing.TB, dir, text string) string {
	path := filepath.Join(dir, "unit.cpp")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// compile returns an object file for unit, which includes the sources.
func compile(t testing.TB, standIn, unit string, sources ...string) string {
	t.Helper()
	flags := []string{"-std=c++17", "-O2", "-fPIC", "-fvisibility=hidden", "-fno-strict-aliasing",
		"-fcf-protection=none", "-Wall", "-Wno-unknown-pragmas"}
	if runtime.GOARCH == "amd64" {
		flags = append(flags, "-mpopcnt", "-msse4.2")
	}
	key := strings.Join(flags, " ")
	seen := map[string]bool{}
	for _, file := range append(sources, unit, filepath.Join(standIn, "device.h")) {
		key += withIncludes(t, file, seen)
	}
	return cached(t, key, append(flags, "-include", filepath.Join(standIn, "device.h"), "-c", unit)...)
}

// withIncludes returns the text of a file and of those that it includes by relative names.
func withIncludes(t testing.TB, file string, seen map[string]bool) string {
	if seen[file] {
		return ""
	}
	seen[file] = true
	data, err := os.ReadFile(file)
	check(t, err)
	text := string(data)
	for line := range strings.Lines(string(data)) {
		if rest, ok := strings.CutPrefix(line, `#include "`); ok && !filepath.IsAbs(rest) {
			name, _, _ := strings.Cut(rest, `"`)
			text += withIncludes(t, filepath.Join(filepath.Dir(file), name), seen)
		}
	}
	return text
}

// cached returns g++'s output for args, which is kept under key since several packages need it.
func cached(t testing.TB, key string, args ...string) string {
	t.Helper()
	compiler := testenv.Program(t, "g++")
	dir, err := os.UserCacheDir()
	dir = filepath.Join(dir, "fram-cudatest")
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		dir = t.TempDir()
	}
	path := filepath.Join(dir, fmt.Sprintf("%x.o", sha256.Sum256([]byte(key))))
	if _, err := os.Stat(path); err == nil {
		return path
	}
	partial, err := os.CreateTemp(dir, "partial")
	check(t, err)
	_ = partial.Close()
	defer func() { _ = os.Remove(partial.Name()) }()
	if out, err := exec.Command(compiler, append(args, "-o", partial.Name())...).CombinedOutput(); err != nil {
		t.Fatalf("g++: %v\n%s", err, out)
	} else if len(out) > 0 {
		t.Logf("g++: %s", out)
	}
	check(t, os.Rename(partial.Name(), path))
	return path
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
