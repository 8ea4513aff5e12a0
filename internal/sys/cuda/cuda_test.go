package cuda_test

import (
	_ "embed"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/internal/sys/cuda/cudatest"
)

const source = "internal/sys/cuda/testdata/sample.cu"

//go:embed testdata/sample.ptx
var sample string

type line struct {
	slope  int32
	offset int64
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func TestKernelsRunFromAnyGoroutine(t *testing.T) {
	d := cudatest.Open(t, source)
	m := must(d.Load(sample))
	var group sync.WaitGroup
	for slope := range int32(4) {
		group.Go(func() {
			out := must(cuda.Alloc[int64](d, 300))
			if err := m.Launch("plot", cuda.Cover(290, 64), out.Slice(10, 300), line{slope, 1 << 40}, int32(290)); err != nil {
				t.Error(err)
			}
			if got := must(out.Read()); got[9] != 0 || got[10] != 1<<40 || got[299] != 1<<40+289*int64(slope) {
				t.Errorf("slope %d gave %v", slope, got)
			}
		})
	}
	group.Wait()
}

func TestWarpsAndBlocksCooperate(t *testing.T) {
	arena := cuda.Arena{Device: cudatest.Open(t, source)}
	values := make([]int32, 1024)
	for i := range values {
		values[i] = int32(i)
	}
	in, total := cuda.Copy(&arena, values), cuda.Make[int32](&arena, 1)
	if err := errors.Join(arena.Err, must(arena.Device.Load(sample)).Launch("sum", cuda.Cover(1024, 256), in, total)); err != nil {
		t.Fatal(err)
	}
	if got := must(total.Read())[0]; got != 1023*512 {
		t.Errorf("the sum is %d", got)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	t.Setenv("FRAM_STANDIN_MB", "4")
	d := cudatest.OpenStandIn(t, source)
	m := must(d.Load(sample))
	out := must(cuda.Alloc[int64](d, 1))
	grid := cuda.Cover(1, 32)
	wantError(t, m.Launch("absent", grid), "no kernel absent")
	wantError(t, m.Launch("plot", grid, out), "takes 3 arguments, not 1")
	wantError(t, m.Launch("plot", grid, out, line{}, int64(1)), "argument 3 of kernel plot has 4 bytes")
	wantError(t, m.Launch("plot", cuda.Grid{Blocks: 1, Threads: 2048}, out, line{}, int32(1)), "invalid argument")
	_, err := d.Load("not PTX")
	wantError(t, err, "no .target")

	arena := cuda.Arena{Device: d}
	cuda.Make[byte](&arena, 3<<20)
	cuda.Make[byte](&arena, 3<<20)
	wantError(t, arena.Err, "allocating 3 MB: CUDA driver: cuMemAlloc_v2: out of memory")
	if err := errors.Join(arena.Free(), out.Free()); err != nil {
		t.Fatal(err)
	}
	if free, total, _ := d.Memory(); free != 4<<20 || total != free {
		t.Errorf("%d of %d bytes are free", free, total)
	}

	if err := m.Launch("deadlock", grid); err != nil {
		t.Fatal(err)
	}
	wantError(t, d.Wait(), "launch failure")
}

func TestUnusableDrivers(t *testing.T) {
	standIn := cudatest.Library(t, source)
	for _, c := range []struct {
		library, version, initError, text string
		absent                            bool
	}{
		{"libabsent.so", "12000", "0", "libabsent.so", false},
		{"libm.so.6", "12000", "0", "is not a driver", false},
		{standIn, "11080", "0", "supports CUDA 11.8", false},
		{standIn, "12000", "803", "error 803", false},
		{standIn, "12000", "100", "error 100", true},
	} {
		t.Setenv(cuda.LibraryVariable, c.library)
		t.Setenv("FRAM_STANDIN_VERSION", c.version)
		t.Setenv("FRAM_STANDIN_INIT", c.initError)
		_, err := cuda.Open()
		wantError(t, err, c.text)
		if !errors.Is(err, cuda.ErrUnavailable) || errors.Is(err, cuda.ErrAbsent) != c.absent {
			t.Errorf("%+v: the error %v is of the wrong kind", c, err)
		}
	}
}

// Drivers 525, 535 and 550.
func TestDriversOfCUDA12(t *testing.T) {
	for _, version := range []string{"12000", "12020", "12040"} {
		t.Setenv("FRAM_STANDIN_VERSION", version)
		if _, err := cudatest.OpenStandIn(t, source).Load(sample); err != nil {
			t.Errorf("version %s: %v", version, err)
		}
	}
	if !strings.HasPrefix(sample, ".version 8.0") {
		t.Errorf("compile.sh wrote %.12q, but CUDA 12.0 reads PTX only up to 8.0", sample)
	}
}
