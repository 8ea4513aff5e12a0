package openbench

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
)

func generate(t *testing.T, r Request) ([]string, error) {
	var out strings.Builder
	err := r.Run(t.Context(), nil, &out)
	return slices.Collect(strings.Lines(out.String())), err
}

func book(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "book.epd")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSeedDecidesTheOpenings(t *testing.T) {
	lines, err := generate(t, Request{Count: 6, Seed: 1})
	if err != nil || len(lines) != 6 {
		t.Fatalf("%d lines, %v", len(lines), err)
	}
	turns := map[chess.Color]bool{}
	for _, line := range lines {
		fen, marked := strings.CutPrefix(line, "info string genfens ")
		p, err := chess.ParseFEN(fen)
		if !marked || err != nil || p.FullmoveNumber() != 5 || p.Outcome().Over() {
			t.Errorf("%q: %v", line, err)
		}
		turns[p.Turn()] = true
	}
	if len(turns) != 2 {
		t.Error("the same side always starts")
	}
	if again, _ := generate(t, Request{Count: 2, Seed: 1}); !slices.Equal(again, lines[:2]) {
		t.Errorf("the same seed gave %q", again)
	}
	if other, _ := generate(t, Request{Count: 1, Seed: 1 + 1<<32}); other[0] == lines[0] {
		t.Error("the seed's upper half is ignored")
	}
}

func TestBookIsParsedOnlyWhereItIsDrawn(t *testing.T) {
	lines := strings.Repeat("4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -\n", 5000)
	got, err := generate(t, Request{Count: 2, Seed: 3, Book: book(t, lines+"no position\n"+lines)})
	if err != nil || len(got) != 2 || strings.ContainsAny(strings.Fields(got[0])[3], "RNBrnb") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestDecidedBookIsRefused(t *testing.T) {
	_, err := generate(t, Request{Count: 1, Book: book(t, "k6R/8/1K6/8/8/8/8/8 b - -\n")})
	if err == nil || !strings.Contains(err.Error(), "another book") {
		t.Errorf("got %v", err)
	}
}

func TestOpenBenchsCall(t *testing.T) {
	args := SplitArguments([]string{"fram", "genfens 8 seed 18446744073709551615 book None --depth 3", "quit"})
	got, err := ParseRequest(args[3:])
	want := Request{Count: 8, Seed: 1<<64 - 1, Extra: []string{"--depth", "3"}}
	if err != nil || args[2] != "--" || !reflect.DeepEqual(got, want) {
		t.Errorf("%q gives %+v, %v", args, got, err)
	}
	for _, words := range []string{"8 seed 1", "x seed 1 book None", "8 seed -1 book None", "8 book None seed 1"} {
		if _, err := ParseRequest(strings.Fields(words)); err == nil {
			t.Errorf("%q was accepted", words)
		}
	}
}
