package pgn

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
)

func lenient(r *Reader)      { r.Lenient = true }
func keepDiagrams(r *Reader) { r.KeepDiagrams = true }

func TestTagsAsPeopleTypeThem(t *testing.T) {
	for line, want := range map[string]Tag{
		`[Time Control "600"]`:     {"TimeControl", "600"},
		`[white elo "2400"]`:       {"WhiteElo", "2400"},
		`[White 'Tal, M']`:         {"White", "Tal, M"},
		`[White O'Kelly, A]`:       {"White", "O'Kelly, A"},
		`[White: "A"]`:             {"White", "A"},
		`[White = "A"]`:            {"White", "A"},
		`[White "A"`:               {"White", "A"},
		`[White "A]`:               {"White", "A"},
		`[Time-Control "600"]`:     {"Time_Control", "600"},
		`[Weiß "A"]`:               {"Wei_", "A"},
		"[Site \"New\nYork\"]":     {"Site", "New York"},
		`[Time Control "a \"b\""]`: {"TimeControl", `a "b"`},
	} {
		for _, text := range []string{"[Event \"x\"]\n" + line, line + "\n[Event \"x\"]", "1. d4\n\n" + line + "\n[Event \"x\"]"} {
			all := read(t, text+"\n\n1. e4 *", lenient)
			if all.errors != nil || len(all.warnings) != 1 {
				t.Fatalf("%q: got %v", text, all)
			}
			if g := all.games[len(all.games)-1]; len(g.Tags) != 2 || g.Tags.Get(want.Name) != want.Value {
				t.Errorf("%q: got %q", text, g.Tags)
			}
		}
	}
	if _, err := Parse("[Event \"x\"]\n[Time Control \"600\"]\n1. e4 *"); !errors.Is(err, ErrSyntax) {
		t.Errorf("a strict reader gives %v", err)
	}
	if all := read(t, "[Event \"x\"]\n[Time Control \"600\"] 1. e4 *", lenient); len(all.errors) != 1 {
		t.Errorf("moves after a loose tag are lost in silence: %v", all)
	}
}

func TestTagOverSeveralLines(t *testing.T) {
	all := read(t, "[White\n\"A\"]\n[\nBlack\n\n\"B\"\n]\n1. e4\n[White\n\"C\"]\n1. e5 *")
	if len(all.games) != 1 || !reflect.DeepEqual(all.games[0].Tags, Tags{{"White", "A"}, {"Black", "B"}}) ||
		all.warnings != nil || !strings.HasPrefix(all.errors[0], "line 11: game 2") {
		t.Errorf("got %v", all)
	}
}

func TestLanguages(t *testing.T) {
	const italian = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Qe7 5. Re1 Kf8 *"
	for code, text := range map[string]string{
		"de": "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. 0-0 De7 5. Te1 Kf8 *",
		"fr": "1. e4 e5 2. Cf3 Cc6 3. Fc4 Fc5 4. O-O De7 5. Te1 Rf8 *",
		"es": "1.e4 e5 2.Cf3 Cc6 3.Ac4 Ac5 4.O-O De7 5.Te1 Rf8 *",
		"pt": "1. e4 e5 2. Cf3 Cc6 3. Bc4 Bc5 4. O-O De7 5. Te1 Rf8 *",
		"pl": "1. e4 e5 2. Sf3 Sc6 3. Gc4 Gc5 4. O-O He7 5. We1 Kf8 *",
		"ru": "1. е4 e5 2. Кf3 Кс6 3. Сc4 Сc5 4. O-O Фe7 5. Лe1 Крf8 *",
	} {
		language, err := ParseLanguage(code)
		told := read(t, text, func(r *Reader) { r.Language = language })
		guessed := read(t, text, lenient)
		if err != nil || told.movetexts() != italian || told.warnings != nil || guessed.movetexts() != italian || len(guessed.warnings) != 1 {
			t.Errorf("%s: told %v, guessed %v", code, told, guessed)
		}
	}
	for text, want := range map[string]string{
		`[FEN "8/4P2k/8/8/8/8/8/K7 w - - 0 1"] 1. e8=D! Kg7 2. Dd7+ *`: "1. e8=Q $1 Kg7 2. Qd7+ *",
		"1. Pe4 Pe5 2. Nf3 *":          "1. e4 e5 2. Nf3 *",
		"1. e4 e5 2. Pf3 Pc6 3. Lc4 *": "Pf3 if the piece letters are English, and Nf3 if they are Dutch",
		"1. d4 d5 2. Sd2 *":            "ambiguous",
		"1. Nf3 Sf6 *":                 "fit no language",
		"1. Sf3 Nf6 *":                 "fit no language",
		"1. Sf3 Sf5 *":                 "Black's move 1: illegal move Nf5",
	} {
		if all := read(t, text, lenient); !strings.Contains(fmt.Sprint(all.movetexts(), all.errors), want) {
			t.Errorf("%s: got %v", text, all)
		}
	}
}

func TestForfeits(t *testing.T) {
	const ready = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 "
	for _, c := range []struct{ tag, moves, want string }{
		{"0-0", "1. e4 e5 0-0", "1. e4 e5 *"},
		{"0-0", "1. e4 e5 0–0 {both left}", "1. e4 e5 {both left} *"},
		{"0-0", ready + "4. 0-0 0-0 5. d3 0-0", ready + "4. O-O O-O 5. d3 *"},
		{"0-0", ready + "4. 0-0", ready + "4. O-O *"},
		{"+/-", "1. e4 +/- e5 +/-", "1. e4 $16 e5 *"},
		{"-:+", "1. e4 -:+", "1. e4 *"},
		{"- - -", "- - -", "*"},
		{"1F-0F", "1F-0F", "*"},
		{"1-0 ff", "1. e4 1-0 ff", "1. e4 1-0"},
	} {
		game := fmt.Sprintf("[Event \"x\"]\n[Result %q]\n\n%s\n\n", c.tag, c.moves)
		all := read(t, game+game)
		if all.movetexts() != c.want+" | "+c.want || !strings.Contains(all.games[0].String(), c.tag) {
			t.Errorf("%s: got %v", game, all)
		}
	}
}

func TestSetUps(t *testing.T) {
	const stale = `[FEN "r3k3/8/8/8/8/8/8/5K1R w Kq - 0 1"]`
	for _, c := range []struct{ tags, written, warning string }{
		{`[SetUp "1"]`, ``, "no FEN tag"},
		{`[SetUp "1"] [FEN ""] [Variant "?"]`, ``, "no FEN tag"},
		{`[Variant "Freestyle"]`, `[Variant "Chess960"]`, ""},
		{`[Variant "Odds chess"]`, ``, ""},
		{`[Variant "Standard"]` + stale, `[Variant "Standard"] [FEN "r3k3/8/8/8/8/8/8/5K1R w q - 0 1"] [SetUp "1"]`, "dropped"},
		{stale, stale + ` [SetUp "1"] [Variant "Chess960"]`, "read as Chess960"},
		{`[Variant "wild/2"] [FEN "3k4/8/8/8/8/8/8/3K4 w - -"]`, `[Variant "wild/2"] [FEN "3k4/8/8/8/8/8/8/3K4 w - - 0 1"] [SetUp "1"]`, "standard rules"},
		{`[FEN "4k3/8/8/8/8/8/8/4K2R b"]`, `[FEN "4k3/8/8/8/8/8/8/4K2R b K - 0 1"] [SetUp "1"]`, "was read as"},
		{`[FEN "k7/8/8/8/8/8/8/R6K"]`, `[FEN "k7/8/8/8/8/8/8/R6K b - - 0 1"] [SetUp "1"]`, "was read as"},
		{`[FEN "k7/8/8/8/8/8/8/7K_w_-_-_3_9"]`, `[FEN "k7/8/8/8/8/8/8/7K w - - 3 9"] [SetUp "1"]`, "was read as"},
	} {
		all := read(t, c.tags+" *", lenient)
		if len(all.games) != 1 {
			t.Fatalf("%s: got %v", c.tags, all)
		}
		lines := strings.Split(all.games[0].String(), "\n")
		written := strings.Join(lines[len(roster):len(lines)-4], " ")
		if written != c.written || !strings.Contains(fmt.Sprint(all.warnings), c.warning) {
			t.Errorf("%s: wrote %s, and warned %q", c.tags, written, all.warnings)
		}
	}
	if _, err := Parse(`[Variant "wild/4"] 1. e4 *`); !errors.Is(err, ErrVariant) {
		t.Errorf("a wild game with no FEN gives %v", err)
	}
}

func TestDiagrams(t *testing.T) {
	const tag = `[FEN "8/8/8/8/4N3/8/8/8 w - - 0 1"]`
	text := tag + "\n\n{A knight [%csl Gf6]} *\n\n" + tag + "\n\n1. Nf6 *\n\n1. e4 *"
	kept := read(t, text, keepDiagrams)
	if kept.movetexts() != "{A knight [%csl Gf6]} * | 1. e4 *" || !kept.games[0].IsDiagram() || kept.games[1].IsDiagram() ||
		!strings.Contains(kept.games[0].String(), tag) || !strings.Contains(kept.errors[0], "king") {
		t.Errorf("got %v", kept)
	}
	if all := read(t, text, lenient); len(all.games) != 1 || !strings.Contains(all.errors[0], ErrDiagram.Error()) {
		t.Errorf("got %v", all)
	}
	if _, err := Parse(tag + " *"); !errors.Is(err, chess.ErrInvalidPosition) {
		t.Errorf("a strict reader gives %v", err)
	}
}

func TestHugeGameIsRefusedBeforeItIsKept(t *testing.T) {
	const limit = 8 * longGame
	shuffle := func(size int) string { return strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", size/16) + "*\n\n" }
	r := NewReader(strings.NewReader(shuffle(limit+64) + shuffle(2*longGame) + "1. e4 *"))
	r.MaxBytes = limit
	if _, err := r.Read(); !errors.Is(err, ErrLimit) || cap(r.moveRoom) > longGame/2 {
		t.Errorf("got %v, with room for %d moves", err, cap(r.moveRoom))
	}
	for _, want := range []int{2 * longGame / 4, 1} {
		if g, err := r.Read(); err != nil || len(g.Moves) != want {
			t.Fatalf("a game of %d plies gives %v", want, err)
		}
	}
	if _, err := r.Read(); err != io.EOF {
		t.Error(err)
	}
}
