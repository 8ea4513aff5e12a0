package packed

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRoundTrip(t *testing.T) {
	long := strings.Repeat("1. e4 e5 *\n", 100)
	for _, name := range []string{"plain", "a.GZ", "a.zst"} {
		for _, text := range []string{"", "x", long} {
			path := filepath.Join(t.TempDir(), name)
			file, err := Create(path)
			if err != nil {
				t.Fatal(err)
			}
			_, _ = io.WriteString(file, text)
			if err := file.Commit(); err != nil {
				t.Fatal(err)
			}
			stored, _ := os.ReadFile(path)
			if text == long && (name == "plain") != (len(stored) == len(text)) {
				t.Errorf("%s takes %d bytes", name, len(stored))
			}
			content, err := NewReader(bytes.NewReader(stored))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := io.ReadAll(content); err != nil || string(got) != text {
				t.Errorf("%s: got %.20q, %v", name, got, err)
			}
		}
	}
}

func TestArchivesAreNamed(t *testing.T) {
	if _, err := NewReader(strings.NewReader("PK\x03\x04rest")); !errors.Is(err, ErrArchive) {
		t.Errorf("got %v", err)
	}
}
