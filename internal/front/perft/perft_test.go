package perft

import (
	"context"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
)

func TestEveryModeAgrees(t *testing.T) {
	pos := chess.MustParseFEN("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -")
	for _, o := range []Options{{}, {ListLeaves: true}, {Threads: 3, HashMB: 1}} {
		c, _ := New(o)
		for depth, want := range []uint64{1, 14, 191, 2812, 43238, 674624} {
			if got, err := c.Count(t.Context(), pos, depth); got != want {
				t.Errorf("%+v, depth %d: got %d, %v, want %d", o, depth, got, err, want)
			}
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	c, _ := New(Options{Threads: 2})
	if _, err := c.Count(ctx, chess.Start(), 20); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPublicSuites(t *testing.T) {
	limit := uint64(200_000)
	if testing.Short() {
		limit = 500
	}
	c, _ := New(Options{})
	for _, name := range []string{"standard.epd", "fischer.epd", "double-checks.epd", "en-passant.epd", "tricky.perft"} {
		text, err := os.ReadFile(testenv.Shared(t, "data/perft/"+name))
		cases, readErr := ReadSuite(strings.NewReader(string(text)))
		if err != nil || readErr != nil {
			t.Fatal(name, err, readErr)
		}
		var tally Tally
		for _, test := range cases {
			if notes, err := c.Check(t.Context(), test, limit, &tally); notes != nil || err != nil {
				t.Error(name, notes, err)
			}
		}
		if tally.Right == 0 && !testing.Short() {
			t.Errorf("%s: nothing was checked", name)
		}
	}
}

func TestCheckFindsWrongCounts(t *testing.T) {
	cases, err := ReadSuite(strings.NewReader("# start\r\n" + chess.StartFEN + " ;D1 20 ;D2 401; D3 8902;\r\n" +
		"id bare\nepd 8/8/8/8/8/8/8/8 w - -\nperft 1 0\nnonsense ;D1 1"))
	if err != nil || !reflect.DeepEqual(cases[1], Case{4, "bare", "8/8/8/8/8/8/8/8 w - -", []Known{{1, 0}}}) {
		t.Fatal(cases, err)
	}
	var tally Tally
	for _, test := range cases {
		if notes, _ := new(Counter).Check(t.Context(), test, 1000, &tally); len(notes) != 1 {
			t.Errorf("line %d: got %q", test.Line, notes)
		}
	}
	if want := (Tally{Right: 1, Wrong: 2, Skipped: 1, Refused: 1, Nodes: 420}); tally != want {
		t.Errorf("got %+v, want %+v", tally, want)
	}
}

func FuzzReadSuite(f *testing.F) {
	for _, text := range []string{"", "perft 1 2", "epd x", "x ;D1 20", "x ;D99 1", "x ;D1 -1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cases, _ := ReadSuite(strings.NewReader(text))
		for _, c := range cases {
			if len(c.Counts) == 0 || uint(c.Counts[0].Depth) > MaxDepth {
				t.Errorf("accepted %+v", c)
			}
		}
	})
}
