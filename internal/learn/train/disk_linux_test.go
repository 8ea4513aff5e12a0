package train

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// A limit on the size of files fails a write part of the way through, as a full disk does.
func TestFullDiskKeepsTheLastCheckpoint(t *testing.T) {
	o := smallRun(t, 4)
	mustRun(t, o)
	checkpoint, network := contents(t, o.Checkpoint), contents(t, o.Network)

	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	if err := unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(len(checkpoint) / 2), Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	o.Samples *= 2
	_, err := Run(t.Context(), o)
	_ = unix.Setrlimit(unix.RLIMIT_FSIZE, &limit)

	if !errors.Is(err, unix.EFBIG) {
		t.Errorf("got %v", err)
	}
	left, _ := os.ReadDir(filepath.Dir(o.Checkpoint))
	if len(left) != 3 || !bytes.Equal(contents(t, o.Checkpoint), checkpoint) || !bytes.Equal(contents(t, o.Network), network) {
		t.Errorf("the files changed: %v", left)
	}
	if curve := mustRun(t, o).Curve; len(curve) != 2 {
		t.Errorf("with room again, the curve is %v", curve)
	}
}
