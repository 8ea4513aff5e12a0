package syzygy

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
)

func mustFail(t *testing.T, err, want error, words string) {
	t.Helper()
	for _, kind := range []error{ErrMissing, ErrCorrupt, ErrCastling} {
		if errors.Is(err, kind) != (kind == want) {
			t.Fatalf("got %v, want only %v", err, want)
		}
	}
	if !strings.Contains(err.Error(), words) {
		t.Errorf("%v does not say %s", err, words)
	}
}

func TestProbesSayWhyTheyFail(t *testing.T) {
	files := map[string][]byte{"KQvK.rtbw": []byte("<html>Not found</html>")}
	for _, name := range []string{"KRvK.rtbw", "KRvK.rtbz", "KRvKN.rtbw", "KQvKR.rtbw", "KPvK.rtbw", "KPvK.rtbz"} {
		files[name] = readTable(t, name)
	}
	tables, _ := Open(folderOf(t, files))
	defer tables.Close()
	for _, c := range []struct {
		fen   string
		want  error
		words string
	}{
		{"8/8/8/4k3/8/8/8/R3K3 w Q -", ErrCastling, "castling"},
		{"8/8/8/4k3/8/8/b7/4K3 w - -", ErrMissing, "KBvK.rtbw"},
		{"8/8/8/4k3/8/8/q7/4K3 w - -", ErrCorrupt, "KQvK.rtbw"},
		{"8/8/8/4k3/8/8/PPP5/4K3 w - -", ErrMissing, "KPPPvK.rtbw"},
		{"8/8/8/4k3/8/8/PPPPPP2/4K3 w - -", ErrMissing, "8 pieces"},
		// These have their own table, and lack the one after a capture.
		{"8/8/8/4k3/3R4/8/n7/4K3 b - -", ErrMissing, "KNvK.rtbw"},
		{"r6k/8/8/8/8/8/Q7/4K3 w - -", ErrCorrupt, "KQvK.rtbw"},
	} {
		p := chess.MustParseFEN(c.fen)
		_, err := tables.ProbeWDL(p)
		mustFail(t, err, c.want, c.words)
		_, err = tables.ProbeDTZ(p)
		mustFail(t, err, c.want, c.words)
		_, err = tables.ProbeMoves(p, RankOptions{})
		mustFail(t, err, c.want, c.words)
	}

	p := chess.MustParseFEN("7k/1r6/8/8/8/8/Q7/4K3 w - -")
	if result, err := tables.ProbeWDL(p); result != Win || err != nil {
		t.Error(result, err)
	}
	_, err := tables.ProbeDTZ(p)
	mustFail(t, err, ErrMissing, "KQvKR.rtbz")
	_, err = tables.ProbeDTZ(chess.MustParseFEN("7k/P7/8/8/8/8/8/K7 w - -")) // it promotes
	mustFail(t, err, ErrCorrupt, "KQvK.rtbw")

	if dtz, err := tables.ProbeDTZ(chess.MustParseFEN("8/8/8/4k3/8/8/8/R3K3 w - -")); dtz != 27 || err != nil {
		t.Error(dtz, err)
	}
	if _, err := tables.ProbeWDL(chess.Position{}); !errors.Is(err, chess.ErrInvalidPosition) {
		t.Error(err)
	}
	_, err = new(Tables).ProbeWDL(chess.MustParseFEN("7k/8/8/8/8/8/8/K7 w - -"))
	mustFail(t, err, ErrMissing, "none is open")
}

func TestProbeNamesDamageThatItFinds(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file shrink")
	}
	folder := folderOf(t, map[string][]byte{"KRvK.rtbw": readTable(t, "KRvK.rtbw"), "KRvK.rtbz": readTable(t, "KRvK.rtbz")})
	tables, _ := Open(folder)
	defer tables.Close()
	path := filepath.Join(folder, "KRvK.rtbz")
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	_, err := tables.ProbeDTZ(chess.MustParseFEN("8/8/8/4k3/8/8/8/R3K3 w - -"))
	mustFail(t, err, ErrCorrupt, path)
}
