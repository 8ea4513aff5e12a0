package epd_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/sys/testenv"
)

const board = "7k/8/6K1/8/8/8/8/R7 w - -"

func parse(t *testing.T, line string) epd.Record {
	t.Helper()
	r, err := epd.Parse(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return r
}

func TestSpellings(t *testing.T) {
	for given, want := range map[string]string{
		``:                             ``,
		` 0 1`:                         ``,
		` 7`:                           ` hmvc 7;`,
		` 7 30 bm Ra8`:                 ` bm Ra8; hmvc 7; fmvn 30;`,
		` fmvn 30; hmvc 7; noop;`:      ` noop; hmvc 7; fmvn 30;`,
		`;bm Ra8;;id"a;b"`:             ` bm Ra8; id "a;b";`,
		"\tbm\u00a0Ra8 ;\x00":          ` bm Ra8;`,
		` 0 1 ;D1 20 ;D2 400`:          ` D1 20; D2 400;`,
		` id “Réti”; c0 plain; c1 "";`: ` id "Réti"; c0 "plain"; c1 "";`,
		` c0 "a \"b\" C:\temp";`:       ` c0 "a \"b\" C:\\temp";`,
	} {
		if got := parse(t, board+given).String(); got != board+want {
			t.Errorf("%q: got %s, want %s", given, got, board+want)
		}
	}
}

func TestBadLines(t *testing.T) {
	for line, want := range map[string]error{
		"":                            epd.ErrMalformed,
		"7k/8/6K1/8/8/8/8/R7 w":       epd.ErrMalformed,
		board + ` id "open`:           epd.ErrMalformed,
		board + ` 0 1 2`:              epd.ErrMalformed,
		board + ` hmvc;`:              epd.ErrMalformed,
		board + ` hmvc many;`:         chess.ErrMalformedFEN,
		"7k/8/8/8/8/8/8/R7 w - -":     chess.ErrInvalidPosition,
		"7k/8/6K1/8/8/8/8/R7 w KQ - ": chess.ErrInvalidPosition,
	} {
		if _, err := epd.Parse(line); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", line, err, want)
		}
	}
}

func TestOperands(t *testing.T) {
	r := parse(t, board+` bm Ra8#, a1a7; bm #1; am "Ra2 Kf6"; pv 1.Ra7 Kg8 2. Ra8#; sm Rb2`)
	best, _ := r.Moves("bm")
	avoid, _ := r.Moves("am")
	line, _ := r.Line("pv")
	mate, _ := r.Mate()
	if got := fmt.Sprint(best, avoid, line, mate); got != "[a1a8 a1a7] [a1a2 g6f6] [a1a7 h8g8 a7a8] 1" {
		t.Error(got)
	}
	if _, err := r.Moves("sm"); !errors.Is(err, chess.ErrIllegalMove) {
		t.Errorf("illegal move: %v", err)
	}
	for operations, want := range map[string]int{" dm 3": 3, " bm #-2": -2, " bm Ra8#": 0} {
		if got, err := parse(t, board+operations).Mate(); got != want || err != nil {
			t.Errorf("%s: got %d, %v", operations, got, err)
		}
	}
	if _, err := parse(t, board+" dm soon").Mate(); !errors.Is(err, epd.ErrMalformed) {
		t.Errorf("bad distance: %v", err)
	}
	changed := r
	changed.Set("bm", "Ra3")
	changed.Delete("pv")
	if changed.Operations[0].Opcode != "bm" || changed.Text("bm") != "Ra3" || changed.Has("pv") || len(r.Operands("bm")) != 3 {
		t.Errorf("got %v from %v", changed, r)
	}
}

func TestReaderGoesOnAfterBadLines(t *testing.T) {
	text := "\ufeff# title\r\n" + board + "\r\n\r\nnonsense\r" + strings.Repeat("x", 2<<20) + "\n" + board + "\n\x1a"
	var got []string
	r := epd.NewReader(strings.NewReader(text))
	for _, err := range r.All() {
		_, bad := errors.AsType[*epd.LineError](err)
		got = append(got, fmt.Sprint(r.Line(), bad))
	}
	if want := []string{"2 false", "4 true", "5 true", "6 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	var failures []error
	for _, err := range epd.NewReader(iotest.ErrReader(io.ErrClosedPipe)).All() {
		failures = append(failures, err)
	}
	if len(failures) != 1 || !errors.Is(failures[0], io.ErrClosedPipe) {
		t.Errorf("a failing input gave %v", failures)
	}
}

func TestAnyTextSurvivesOrIsRefused(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("a1 ;\"\\“”é#\t\n")
	for range 3000 {
		var operand string
		for range random.IntN(6) {
			operand += string(letters[random.IntN(len(letters))])
		}
		r := epd.Record{Position: chess.Start()}
		r.Set("x", operand, operand)
		text, err := r.MarshalText()
		if (err != nil) != strings.Contains(operand, "\n") {
			t.Fatalf("%q: %v", operand, err)
		}
		if err == nil && !slices.Equal(parse(t, string(text)).Operands("x"), r.Operands("x")) {
			t.Fatalf("%q did not survive %s", operand, text)
		}
	}
	for _, r := range []epd.Record{{}, {chess.Start(), []epd.Operation{{Opcode: "a b"}}}, {chess.Start(), []epd.Operation{{Opcode: "hmvc"}}}} {
		if epd.NewWriter(io.Discard).Write(r) == nil {
			t.Errorf("wrote %v", r)
		}
	}
}

func TestPublishedFiles(t *testing.T) {
	for _, name := range []string{
		"suites/bratko-kopec", "suites/eet", "suites/mates2000", "suites/sts-v3", "suites/wac", "suites/zugzwang",
		"openings/chess960-starts", "openings/balanced-8moves_v3", "openings/unbalanced-UHO_4060_v4-sample", "syzygy/endgame",
	} {
		data, err := os.ReadFile(testenv.Shared(t, "data/"+name+".epd"))
		if err != nil {
			t.Fatal(err)
		}
		if testing.Short() && len(data) > 100_000 {
			continue
		}
		count := 0
		for r, err := range epd.NewReader(strings.NewReader(string(data))).All() {
			count++
			best, bestErr := r.Moves("bm")
			avoid, avoidErr := r.Moves("am")
			mate, mateErr := r.Mate()
			if err := errors.Join(err, bestErr, avoidErr, mateErr); err != nil {
				t.Errorf("%s, record %d: %v", name, count, err)
				continue
			}
			if strings.HasPrefix(name, "suites") && len(best)+len(avoid) == 0 && mate == 0 {
				t.Errorf("%s: no goal in %v", name, r)
			}
			if again := parse(t, r.String()); again.String() != r.String() || again.Position.Key() != r.Position.Key() {
				t.Errorf("%s: %v came back as %v", name, r, again)
			}
		}
		if want := strings.Count(strings.TrimSpace(string(data)), "\n") + 1; count != want {
			t.Errorf("%s: %d records, want %d", name, count, want)
		}
	}
}
