package extract

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/pgn"
)

const club = `[Event "a"] [White "Réti, Richard"] [Black "Tal,M"] [Date "1923.05.17"] [WhiteElo "2500"] [BlackElo "2700"]
1. Nf3 c5 2. e4 d6 (2... Nc6 3. Bb5) 1-0

[Event "b"] [White "Mikhail Tal"] [Black "Tallis, M"] [Date "1960.??.??"] [WhiteElo "2700"] [BlackElo "0"]
1. e4 c5 2. Nf3 Nc6 {[%clk 0:01:00] [%eval #2] sharp} 0-1

[Event "c"] [White "Tal, Anna"] [Black "Reti"] [Date "03/04/1999"] [Site "Riga Open"]
1. d4 $1 Nf6 1/2-1/2
`

func defaults() Options {
	return Options{Style: Style{Format: "pgn", At: "end", Width: 79}, Output: "-", CheckOutput: func(string) error { return nil }}
}

func run(t testing.TB, games string, o Options) (stdout, stderr string, err error) {
	var out, messages strings.Builder
	files := &input.Files{Context: t.Context(), Stdin: strings.NewReader(games), Stderr: &messages}
	err = Run(files, []string{"-"}, &out, o)
	return out.String(), messages.String(), err
}

func events(text string) (names string) {
	for g := range pgn.NewReader(strings.NewReader(text)).All() {
		names += g.Tags.Get("Event")
	}
	return names
}

func TestSelection(t *testing.T) {
	const sicilian = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R"
	list := func(values ...string) []string { return values }
	for _, c := range []struct {
		Selection
		want string
	}{
		{Selection{Players: list("tal")}, "abc"},
		{Selection{Players: list("Tal, Mikhail")}, "ab"},
		{Selection{Players: list("A. Tal", "Tallis")}, "bc"},
		{Selection{White: list("reti")}, "a"},
		{Selection{Black: list("Réti"), Invert: true}, "ab"},
		{Selection{MinElo: 2500}, "a"},
		{Selection{MaxElo: 2699}, ""},
		{Selection{Since: "1923-05-17", Until: "1960"}, "ab"},
		{Selection{Since: "1960.02"}, "c"},
		{Selection{Results: list("draw", "1-0")}, "ac"},
		{Selection{Tags: list("site=riga")}, "c"},
		{Selection{Tags: list("Event=a", "event=b", "White=Tal")}, "b"},
		{Selection{Codes: list("B20-B99")}, "ab"},
		{Selection{Codes: list("a", "B3")}, "bc"},
		{Selection{Openings: list("sicilian defence"), Results: list("white")}, "a"},
		{Selection{Positions: list(sicilian + " b KQkq - 1 2")}, "ab"},
		{Selection{Positions: list(sicilian + " w")}, ""},
		{Selection{Positions: list(sicilian)}, "ab"},
		{Selection{Positions: list("1. e4 c5 2. Nf3 Nc6 3. Bb5", "d4 Nf6")}, "ac"},
		{Selection{MinPlies: 3}, "ab"},
		{Selection{MaxPlies: 2}, "c"},
	} {
		o := defaults()
		o.Selection = c.Selection
		if out, _, err := run(t, club, o); err != nil || events(out) != c.want {
			t.Errorf("%+v: got %q, %v; want %q", c.Selection, events(out), err, c.want)
		}
	}
}

func TestMistypedOptions(t *testing.T) {
	for flag, mistype := range map[string]func(*Options){
		"--since":    func(o *Options) { o.Since = "17.05.2024" },
		"--until":    func(o *Options) { o.Until = "2024-13" },
		"--eco":      func(o *Options) { o.Codes = []string{"C99-B20"} },
		"--opening":  func(o *Options) { o.Openings = []string{"Najdrof"} },
		"--position": func(o *Options) { o.Positions = []string{"1. e5"} },
		"--result":   func(o *Options) { o.Results = []string{"win"} },
		"--tag":      func(o *Options) { o.Tags = []string{"Event"} },
		"--player":   func(o *Options) { o.Players = []string{""} },
		"--strip":    func(o *Options) { o.Strip = []string{"moves"} },
		"--format":   func(o *Options) { o.Format = "csv" },
		"--at":       func(o *Options) { o.At = "3" },
		"--split":    func(o *Options) { o.Split = "3" },
	} {
		o := defaults()
		mistype(&o)
		_, _, err := run(t, club, o)
		if _, isUsage := errors.AsType[*cli.UsageError](err); !isUsage || !strings.Contains(err.Error(), flag) {
			t.Errorf("%s: got %v", flag, err)
		}
	}
}

func TestFormats(t *testing.T) {
	for want, style := range map[string]Style{
		"\n1. e4 c5 2. Nf3 Nc6 {sharp} 0-1\n":                              {Format: "pgn", At: "end", Strip: []string{"commands"}},
		"rnbqkb1r/pppppppp/5n2/8/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 1 2\n":   {Format: "fen", At: "end"},
		`sm c5; c0 "Mikhail Tal - Tallis, M, b, 1960.??.??"; c9 "0-1";`:    {Format: "epd", At: "1"},
		`"comments":["[%clk 0:01:00] [%eval #2] sharp"],"clock":60,"mate"`: {Format: "json", At: "end"},
		`"variations":[{"moves":[{"san":"Nc6","uci":"b8c6"},`:              {Format: "json", At: "end"},
		`"moves":[{"san":"d4","uci":"d2d4"},`:                              {Format: "json", At: "end", Strip: []string{"glyphs"}},
		"\nrnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n":     {Format: "fen", At: "all"},
	} {
		o := defaults()
		o.Style = style
		if out, _, err := run(t, club, o); err != nil || !strings.Contains(out, want) {
			t.Errorf("%v: no %s in\n%s%v", style, want, out, err)
		}
	}
}

func TestDuplicates(t *testing.T) {
	long := strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", shortGame/4) + "*\n"
	games := `[Event "a"] [White "Tal, Mikhail"] [Date "1960.01.01"] ` + long +
		`[Event "b"] [White "M. Tal"] {again} ` + long +
		`[Event "c"] [White "Keres"] ` + long +
		`[Event "d"] [Round "1"] 1. e4 * [Event "e"] [Round "2"] 1. e4 * [Event "f"] [Round "2"] 1. e4 *` +
		`[Event "g"] * [Event "h"] * [Event "h"] *`
	for kind, want := range map[string]string{"games": "acdegh", "moves": "adgh"} {
		o := defaults()
		o.Unique = kind
		if out, _, err := run(t, games, o); err != nil || events(out) != want {
			t.Errorf("%s: got %q, %v", kind, events(out), err)
		}
	}
}

func TestSplit(t *testing.T) {
	for split, want := range map[string][]string{
		"2":    {"x-001.pgn ab", "x-002.pgn cd"},
		"year": {"x-1923.pgn a", "x-1960.pgn b", "x-1999.pgn c", "x-unknown.pgn d"},
		"Site": {"x-b.pgn d", "x-riga-open.pgn c", "x-unknown.pgn ab"},
	} {
		t.Chdir(t.TempDir())
		o := defaults()
		o.Split, o.Output = split, "x.pgn"
		_, _, err := run(t, club+`[Event "d"] [Site "../B"] *`, o)
		got, _ := filepath.Glob("*")
		for i, name := range got {
			text, _ := os.ReadFile(name)
			got[i] += " " + events(string(text))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", split, got, err)
		}
	}
}
