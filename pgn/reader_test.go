package pgn

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf16"

	"github.com/framchess/fram/chess"
)

// movetext returns a game's moves as Write gives them, on one line.
func movetext(g *Game) string {
	_, text, _ := strings.Cut(g.String(), "]\n\n")
	return strings.Join(strings.Fields(text), " ")
}

type reading struct {
	games            []*Game
	errors, warnings []string
}

func readAll(in io.Reader, mode Mode, options ...func(*Reader)) (all reading) {
	r := NewReader(in)
	r.Mode = mode
	r.Warn = func(e *Error) { all.warnings = append(all.warnings, e.Error()) }
	for _, set := range options {
		set(r)
	}
	for g, err := range r.All() {
		if err != nil {
			all.errors = append(all.errors, err.Error())
		} else {
			all.games = append(all.games, g)
		}
	}
	return all
}

// read also checks that it makes no difference how the input arrives, which with one byte at a time
// and spare room at the end takes both the general path and the fast one; and that the modes agree.
func read(t *testing.T, text string, options ...func(*Reader)) reading {
	t.Helper()
	padded := text + strings.Repeat(" ", plainMargin)
	all := readAll(strings.NewReader(padded), Everything, options...)
	if slow := readAll(iotest.OneByteReader(strings.NewReader(padded)), Everything, options...); !reflect.DeepEqual(all, slow) {
		t.Errorf("%q: read whole %v, by bytes %v", text, all, slow)
	}
	bare := readAll(strings.NewReader(text), CheckOnly, options...)
	if len(bare.games) != len(all.games) || len(bare.errors) != len(all.errors) {
		t.Errorf("%q: Everything gives %v, CheckOnly %v", text, all, bare)
	}
	for _, mode := range []Mode{MainLine, TagsOnly} {
		bare := readAll(strings.NewReader(text), mode, options...)
		if len(bare.games)+len(bare.errors) != len(all.games)+len(all.errors) {
			t.Errorf("%q: Everything gives %v, mode %d %v", text, all, mode, bare)
		}
	}
	return all
}

func (r reading) movetexts() string {
	var texts []string
	for _, g := range r.games {
		texts = append(texts, movetext(g))
	}
	return strings.Join(texts, " | ")
}

func TestMoveText(t *testing.T) {
	const promotion = `[FEN "8/4P2k/8/8/8/8/8/K7 w - - 0 1"] `
	for text, want := range map[string]string{
		"1. e4 (1. d4 d5 (1... Nf6 2. c4) 2. c4) 1... e5 *":                      "",
		"1. e4 Z0 2. Nf3 -- 3. Bc4 a6 4. 0-0 *":                                  "1. e4 -- 2. Nf3 -- 3. Bc4 a6 4. O-O *",
		"1. e4 a6 2. e5 d5 3. exd6 e.p. *":                                       "1. e4 a6 2. e5 d5 3. exd6 *",
		"1.e4 a6 2.e5 d5 3.exd6e.p.! a5":                                         "1. e4 a6 2. e5 d5 3. exd6 $1 a5 *",
		"1.e4 a6 2.e5 d5 3.exd6ep a5":                                            "1. e4 a6 2. e5 d5 3. exd6 a5 *",
		"1.♘f3 1…♞f6 2.g3 g6 3.♗g2 ♝g7 4.0–0 O‑O ½–½":                            "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O O-O 1/2-1/2",
		"1.\u00a0e4\u00a0— 2. d4\t1—0":                                           "1. e4 -- 2. d4 1-0",
		"e2e4 e7-e5 Ng1f3 Nbc6 Bf1-b5 a6 Bb5×c6":                                 "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 *",
		"1 e4 1. ... e5, 2 Nf3 0-1 0-1":                                          "1. e4 e5 2. Nf3 0-1",
		"1. e4!? e5?? +- 2. Qh5± N Nc6$6$15 3. Qxf7+!! =":                        "1. e4 $5 e5 $4 $18 2. Qh5 $16 $146 Nc6 $6 $15 3. Qxf7+ $3 $10 *",
		"1. e4 ($142 1. d4) *":                                                   "1. e4 (1. d4 $142) *",
		"{a} 1. e4 {b} {} ({c} 1. d4 {d}) {e} () 1... e5 *":                      "",
		"1. e4 ; to the } end\ne5\n% escaped\n2. d4 *":                           "1. e4 ; to the } end 1... e5 2. d4 *",
		"1. e4 (1. d4 1-0) e5 1-0 {Black resigns}":                               "1. e4 (1. d4 {1-0}) 1... e5 {Black resigns} 1-0",
		"1. e4 {as in\n[Event \"x\"]\n1-0 (} e5 *":                               `1. e4 {as in [Event "x"] 1-0 (} 1... e5 *`,
		"1. e4\n\n\ne5\n\n2.\n\nNf3\n\n*":                                        "1. e4 e5 2. Nf3 *",
		"1. e4 e5\n\n1. d4\n\n1. c4 c5\n1. f4 * 1. b3":                           "1. e4 e5 * | 1. d4 * | 1. c4 c5 * | 1. f4 * | 1. b3 *",
		"[Result \"0-1\"]\n1. e4\n[Result \"?\"]\n1. d4 1-0":                     "1. e4 0-1 | 1. d4 1-0",
		"[Result \"0-0\"]\n\n0-0\n\n[Result \"+/-\"]\n\n+/-":                     "* | *",
		promotion + "1. e8Q *":                                                   "1. e8=Q *",
		promotion + "1. e8/N *":                                                  "1. e8=N *",
		promotion + "1. e8=♕ *":                                                  "1. e8=Q *",
		`[Variant "Chess 960"] [FEN "1k6/8/8/8/8/8/8/6KR w K - 0 7"] 1. O-O Kc8`: "7. O-O Kc8 *",
	} {
		if want == "" {
			want = text
		}
		if all := read(t, text); all.movetexts() != want || all.errors != nil || all.warnings != nil {
			t.Errorf("%q\n got %s\nwant %s\n%q %q", text, all.movetexts(), want, all.errors, all.warnings)
		}
	}
}

func TestTags(t *testing.T) {
	for line, want := range map[string]string{
		`[Event "a \"b\" \\ c"]`:      `a "b" \ c`,
		`[Event "Cup \"]`:             `Cup \`,
		`[Event "the "Open" [A] ]x"]`: `the "Open" [A] ]x`,
		`[Event "C:\games"]`:          `C:\games`,
		`[Event "a\"] b"]`:            `a"] b`,
		`[ event  "x" ] [Site "y"]`:   "x",
		`[Event “Café”]`:              "Café",
		"[Event \"M\xfcller\x92s\"]":  "Müller’s",
	} {
		all := read(t, line+"\n1. e4 *")
		if len(all.games) != 1 || all.games[0].Tags.Get("Event") != want {
			t.Fatalf("%s: got %+v, want %q", line, all, want)
		}
		if again, err := Parse(all.games[0].String()); err != nil || again.Tags.Get("Event") != want {
			t.Errorf("%s: written and read again: %v, %v", line, again, err)
		}
	}
}

func TestGamesWithoutMoves(t *testing.T) {
	all := read(t, "[Event \"a\"]\n\n[White \"w\"]\n\n[Round \"2\"]\n[Event \"b\"]\n[Event \"c\"]\n; note\n[White \"x\"]\n1. e4")
	var got []Tags
	for _, g := range all.games {
		got = append(got, g.Tags)
	}
	want := []Tags{{{"Event", "a"}, {"White", "w"}}, {{"Round", "2"}, {"Event", "b"}}, {{"Event", "c"}, {"White", "x"}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, errors %q", got, all.errors)
	}
}

func TestEncodings(t *testing.T) {
	const clean = "[White \"Réti\"]\n[Black \"B\"]\n\n1. e4 {two\nlines} e5 1-0\n\n[White \"C\"]\n\n1. d4 *\n"
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := read(t, clean).games
	for name, text := range map[string]string{
		"BOM": "\ufeff" + clean, "UTF-16": string(wide), "Latin-1": strings.ReplaceAll(clean, "é", "\xe9"),
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"), "DOS": clean + "\x1a",
		"title": "1. Club night (2024)\n" + clean, "footer": clean + "Total: 2 games\n",
	} {
		if got := readAll(strings.NewReader(text), Everything); !reflect.DeepEqual(got.games, want) || got.errors != nil {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestBrokenGameIsSkipped(t *testing.T) {
	for broken, want := range map[string]string{
		"1. e4 e5\n2. Ke3 Nc6 1-0":                 "line 6: game 2: White's move 2: illegal move Ke3",
		"1. d4 d5 2. Nf3 a6 3. Nd2 a5 *":           "ambiguous move Nd2",
		"1. e4 e5 2. Sf3 *":                        `malformed move "Sf3"`,
		"1. e4 (1. d4 d4) e5 *":                    "Black's move 1: illegal move d4",
		"1. e4 f5 2. Qh5+ -- *":                    "may not pass",
		"1. e4\n{never closed e5 *":                "line 6: game 2: malformed PGN: a comment has no closing }",
		"1. e4\n(1. d4 d5\n2. c4 *":                "line 6: game 2: malformed PGN: a variation has no closing bracket",
		"1. e4 ) e5 *":                             "ends no variation",
		"(1. d4) 1. e4 *":                          "must follow the move",
		"1. e4 $256 *":                             "$0 to $255",
		"1. e4 } e5 *":                             `"}" is not a move`,
		"[Site \"x\n1. e4 *":                       "line 5: game 2: malformed PGN: want a tag",
		"[White \"a\"]\n[White \"b\"]\n1. e4 *":    "two White tags disagree",
		"[FEN \"8/8 w\"]\n1. e4 *":                 "line 5: game 2: FEN tag: malformed FEN",
		"[Variant \"Crazyhouse\"]\n1. e4 N@f3 1-0": `line 5: game 2: unsupported variant "Crazyhouse"`,
	} {
		all := read(t, "[Event \"1\"]\n1. a3 *\n\n[Event \"2\"]\n"+broken+"\n\n[Event \"3\"]\n1. h3 {fine} *")
		if all.movetexts() != "1. a3 * | 1. h3 {fine} *" || len(all.errors) != 1 || !strings.Contains(all.errors[0], want) {
			t.Errorf("%q: got %s, %q; want %s", broken, all.movetexts(), all.errors, want)
		}
	}
}

func TestNothingPassesSilently(t *testing.T) {
	for text, want := range map[string]string{
		"My games\n1. e4 *":                                `from "My games"`,
		"1. e4 *\n\n{end of file}":                         "after the last game",
		"1. e4 e5 3. Bc4 Nc6 *":                            "move 2 is numbered 3",
		"[Result \"1-0\"] 1. e4 0-1":                       "Result tag says 1-0",
		`[FEN "4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1"] 1. e4`: "set-up:",
		"1. e4 e5 1-0 2. Nf3 Nc6":                          "stray result",
		"just words\nand more":                             "there is no game",
		"1. Sf3 d5":                                        "malformed move",
	} {
		all := readAll(strings.NewReader(text), Everything)
		if said := fmt.Sprint(all.errors, all.warnings); !strings.Contains(said, want) {
			t.Errorf("%q: got %s, want %s", text, said, want)
		}
	}
}

func TestCutOffInputIsNotAGame(t *testing.T) {
	all := readAll(io.MultiReader(strings.NewReader("1. e4 *\n\n1. d4 d5"), iotest.ErrReader(io.ErrUnexpectedEOF)), Everything)
	if all.movetexts() != "1. e4 *" || len(all.errors) != 1 || !strings.Contains(all.errors[0], "unexpected EOF") {
		t.Error(all)
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (n int, _ error) {
	for n < len(p) {
		n += copy(p[n:], e.text[(e.read+n)%len(e.text):])
	}
	e.read += n
	return n, nil
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		return "1. e4 " + strings.Repeat("(1. d4 ", depth) + strings.Repeat(")", depth) + " *\n\n1. c4 *"
	}
	if all := read(t, nested(maxDepth)); len(all.games) != 2 || strings.Count(all.games[0].String(), "(") != maxDepth {
		t.Errorf("at the limit: %q", all.errors)
	}
	if all := read(t, nested(maxDepth+1)); all.movetexts() != "1. c4 *" || !strings.Contains(all.errors[0], "over 1000 deep") {
		t.Errorf("over the limit: %q", all.errors)
	}
	if testing.Short() {
		return
	}
	for start, filler := range map[string]string{
		"1. e4 {": "words\n", "1. e4 ;": "words ", `[Event "`: "x", "": "\x00", "1. e4 ": "{" + strings.Repeat("comment ", 100) + "}",
		`[Event "x"]`: `[Other "` + strings.Repeat("x", 100) + `"]` + "\n",
	} {
		source := &endless{text: filler}
		r := NewReader(io.MultiReader(strings.NewReader(start), io.LimitReader(source, 5*maxGameSize)))
		r.Mode = CheckOnly
		if _, err := r.Read(); !errors.Is(err, ErrLimit) || source.read > 3*maxGameSize {
			t.Errorf("%q: %v after %d bytes", start, err, source.read)
		}
	}
	for _, huge := range []string{"1. e4 {" + strings.Repeat("1-0 ", maxGameSize*6/10) + "} e5 *", `[Site "` + strings.Repeat("x", 2*maxGameSize) + "\"]\n[Round \"1\"]\n1. e4 *"} {
		if all := readAll(strings.NewReader(huge+"\n[Event \"next\"] 1. c4 *"), Everything); all.movetexts() != "1. c4 *" || len(all.errors) != 1 {
			t.Errorf("after a huge game: %s, %q", all.movetexts(), all.errors)
		}
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	r := NewReader(&endless{text: `[Event "x"] 1. e4 {` + strings.Repeat("word ", 400) + "} e5 * "}) // no line ever ends
	var kept []Tags
	for i := range 10_000 {
		g, err := r.Read()
		if err != nil {
			t.Fatal(err)
		}
		if i%10 == 0 {
			kept = append(kept, g.Tags)
		}
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	if stats.HeapAlloc > 8<<20 {
		t.Errorf("%d bytes in use after 20 MB of games", stats.HeapAlloc)
	}
	runtime.KeepAlive([]any{kept, r})
}

func TestModes(t *testing.T) {
	const text = `[White "w"] 1. e4! {c} (1. d4 (1. Ke2)) e5 1-0`
	if all := readAll(strings.NewReader(text), MainLine); all.movetexts() != "1. e4 e5 1-0" {
		t.Error("MainLine:", all)
	}
	if all := readAll(strings.NewReader(text), TagsOnly); all.movetexts() != "1-0" || all.games[0].Tags.Get("White") != "w" {
		t.Error("TagsOnly:", all)
	}
	r := NewReader(strings.NewReader(text))
	r.Mode = CheckOnly
	if _, err := r.Read(); !errors.Is(err, chess.ErrIllegalMove) {
		t.Error("CheckOnly:", err)
	}
}

func TestCommands(t *testing.T) {
	g, err := Parse("1. e4 {good [%clk 1:02:03.5] [%eval -0.35,18]} e5 {[%eval #-3] [%clk soon]} 2. d4 {[%eval NaN]}")
	if err != nil {
		t.Fatal(err)
	}
	clock, _ := g.Moves[0].Clock()
	first, _ := g.Moves[0].Eval()
	second, _ := g.Moves[1].Eval()
	_, hasClock := g.Moves[1].Clock()
	_, hasEval := g.Moves[2].Eval()
	if clock != 3723500*time.Millisecond || first != (Eval{Centipawns: -35, Depth: 18}) || second != (Eval{Mate: -3, IsMate: true}) || hasClock || hasEval {
		t.Error(clock, first, second, hasClock, hasEval)
	}
	g.Moves[0].SetEval(Eval{Centipawns: 120})
	g.Moves[2].SetClock(time.Minute)
	if got := movetext(g); !strings.Contains(got, "{good [%clk 1:02:03.5] [%eval 1.20]}") || !strings.Contains(got, "{[%clk 0:01:00] [%eval NaN]}") {
		t.Error(got)
	}
}
