package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestFailureLeavesTheOldFileAlone(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	if err := WriteFile(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return io.ErrUnexpectedEOF
	})
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); !errors.Is(err, io.ErrUnexpectedEOF) || string(got) != "old" || len(entries) != 1 {
		t.Errorf("got %v, %.9q and files %v", err, got, entries)
	}
	for _, bad := range []string{dir, filepath.Join(dir, "no", "out")} {
		if err := WriteFile(bad, nil); err == nil || !strings.Contains(err.Error(), bad+":") {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}

func TestKeepsLinkAndMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and modes")
	}
	path := filepath.Join(t.TempDir(), "out")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink(path, path+".link"), WriteFile(path+".link", []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode() != 0o600 || info.Size() != 3 {
		t.Errorf("got %v, %v", info, err)
	}
}
