package web

import (
	"compress/gzip"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/pgn"
)

func TestPosition(t *testing.T) {
	s := newServer(t)
	shuffle := strings.Repeat(`"g1f3","g8f6","f3g1","f6g8",`, 2)
	got := ask[situation](t, s, "position", `{"fen":"`+chess.StartFEN+`","moves":[`+strings.TrimSuffix(shuffle, ",")+`]}`)
	if len(got.Legal) != 20 || got.Outcome == nil || *got.Outcome != (outcome{"1/2-1/2", "threefold repetition"}) {
		t.Errorf("after a repetition: %d moves, outcome %v", len(got.Legal), got.Outcome)
	}
	got = ask[situation](t, s, "position", history{FEN: "R6k/8/6K1/8/8/8/8/8 b - - 0 1"})
	if got.Check != "h8" || got.Outcome == nil || got.Outcome.Result != "1-0" {
		t.Errorf("in mate: %+v", got)
	}
	got = ask[situation](t, s, "position", history{FEN: "1k6/8/8/8/8/8/8/6KR w H - 0 1"})
	if !slices.ContainsFunc(got.Legal, func(m step) bool { return m.SAN == "O-O" && m.From+m.To+m.Rook == "g1g1h1" }) {
		t.Errorf("no castling on the spot among %v", got.Legal)
	}
}

func TestFlagFall(t *testing.T) {
	for board, want := range map[string]string{
		"4k3/8/8/8/8/8/8/Q3K3":     "1/2-1/2",
		"4k3/p7/8/8/8/8/8/4K3":     "0-1",
		"1n2k3/8/8/8/8/8/8/Q3K3":   "1/2-1/2",
		"1n2k3/8/8/8/8/8/8/R3K3":   "0-1",
		"1n2k1n1/8/8/8/8/8/8/4K3":  "0-1",
		"2b1k3/8/8/8/8/8/8/R3K3":   "1/2-1/2",
		"2b1k3/8/8/8/8/8/P7/4K3":   "0-1",
		"2b1k3/8/8/8/8/8/8/2B1K3":  "0-1",
		"2b1k3/8/8/8/8/8/8/R3KB2":  "1/2-1/2",
		"2b1kb2/8/8/8/8/8/8/Q3K3":  "0-1",
		"1nb1k3/8/8/8/8/8/8/Q3K2Q": "0-1",
	} {
		if p := chess.MustParseFEN(board + " w - - 0 1"); onTime(&p).Result != want {
			t.Errorf("White's flag falls in %s: %v, want %s", board, onTime(&p), want)
		}
	}
}

func TestChess960SurvivesTheStandardArray(t *testing.T) {
	s := newServer(t)
	start := ask[startReply](t, s, "start", startRequest{true, new(518)})
	text := ask[exported](t, s, "export", tree{Nodes: []node{{step: step{FEN: start.FEN}}}}).PGN
	if back := ask[imported](t, s, "import", text); !strings.Contains(text, "Chess960") || !strings.Contains(text, "[FEN ") || back.Game.Nodes[0].FEN != start.FEN {
		t.Errorf("%s came back as %s from\n%s", start.FEN, back.Game.Nodes[0].FEN, text)
	}
}

// blackMates has one mate in one, Ra1#.
const blackMates = "r7/8/8/8/8/6k1/8/7K b - - 0 1"

func TestMove(t *testing.T) {
	s := newServer(t)
	for _, profile := range s.about.Profiles {
		for _, rest := range []string{`"level":0`, `"level":20,"clock":{"remaining":-5}`} {
			got := ask[step](t, s, "move", `{"fen":"`+blackMates+`","profile":"`+profile+`",`+rest+`}`)
			if next, err := chess.MustParseFEN(blackMates).Play(got.UCI); err != nil || next.FEN() != got.FEN {
				t.Errorf("%s, %s: %+v, %v", profile, rest, got, err)
			}
		}
	}
}

func TestScoresAreFromWhitesSide(t *testing.T) {
	s := newServer(t)
	got := ask[thought](t, s, "analyse", analyseRequest{history{FEN: blackMates}, 3, 4})
	if len(got.Lines) != 3 || !got.Done {
		t.Fatalf("%+v", got)
	}
	if best := got.Lines[0]; best.Score.Text != "#-1" || best.Score.Chance > 0.001 || best.Moves[0].SAN != "Ra1#" {
		t.Errorf("the best line is %+v", best)
	}

	x := ask[engine.Explanation](t, s, "explain", history{FEN: blackMates})
	sum := 0
	for _, term := range x.Terms {
		sum += term.Net
	}
	if x.Classic >= 0 || x.Classic != sum || x.Attacks.Black[0] != 1 || x.Attacks.White[0] != 0 {
		t.Errorf("the terms add up to %d in %+v", sum, x)
	}
}

func TestGameSurvivesThePage(t *testing.T) {
	const text = `[White "A \"quoted\" <b>name</b>"]
[Black "René"]
[Custom "kept"]
[Result "0-1"]

{Opening words} 1. e4 $1 $14 {[%clk 0:03:00]} {second} ({first} 1. d4 d5 (1... Nf6 2. c4) (1... f5) 2. c4) {after}
(1. e4 c5) 1... -- 2. Nf3 ; with a } brace
0-1`
	want, err := pgn.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	s := newServer(t)
	for _, file := range []string{text, string(wide), strings.ReplaceAll(text, "é", "\xe9")} {
		if got := ask[exported](t, s, "export", ask[imported](t, s, "import", file).Game).PGN; got != want.String() {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestImportFEN(t *testing.T) {
	const board = "4k3/8/8/8/8/8/4P3/4K3"
	s := newServer(t)
	for text, note := range map[string]string{
		"\ufeff \"" + board + " w - - 0 1\"\r\n": "",
		"FEN: " + board + " w - -":               "",
		board + " w KQ - 0 1":                    "castling",
		board:                                    "stops short",
		board + ` w - - bm e4; id "one";`:        "EPD",
		board + " w - - 0 1\n" + chess.StartFEN:  "first position",
	} {
		got := ask[imported](t, s, "import", text)
		notes := strings.Join(got.Notes, " ")
		if fen := got.Game.Nodes[0].FEN; fen != board+" w - - 0 1" || !strings.Contains(notes, note) || note == "" && notes != "" {
			t.Errorf("%q: %s, notes %q", text, fen, notes)
		}
	}
}

func TestImportListsEveryGame(t *testing.T) {
	const file = "[White \"One\"]\n\n1. e4 1-0\n\n[White \"Two\"]\n\n1. e5 *\n\n[White \"Three\"]\n\n1. d4 *\n"
	s := newServer(t)
	list := ask[imported](t, s, "import", file).Games
	if len(list) != 3 || list[0].Result != "1-0" || !strings.Contains(list[1].Problem, "line 7") || list[2].White != "Three" {
		t.Errorf("%+v", list)
	}
	if got := ask[imported](t, s, "import?game=3", file); got.Game.Nodes[1].SAN != "d4" {
		t.Errorf("game 3 is %+v", got.Game)
	}
}

func TestReviewAndRetry(t *testing.T) {
	s := newServer(t)
	game := ask[imported](t, s, "import", "[White \"<script>\"]\n\n1. e4 {mine} e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0").Game
	got := ask[reviewEvent](t, s, "review", game)
	blunder := got.Review.Moves[5]
	if blunder.Judgement != "blunder" || blunder.Score != (score{"#1", 1}) || blunder.Better == nil || got.Done != got.Total {
		t.Errorf("3... Nf6 is %+v, after %d of %d searches", blunder, got.Done, got.Total)
	}
	if !slices.Contains(got.Game.Nodes[1].Comments, "mine") || !strings.Contains(got.Review.HTML, "&lt;script&gt;") {
		t.Errorf("a comment or a name was lost: %q", got.Game.Nodes[1].Comments)
	}

	black := got.Review.Form["black"]
	if !slices.Equal(blunder.Arrows, []pointer{{"h5", "f7"}}) || black.Tallies[0].Blunders != 1 || len(black.Costs["openings"]) != 1 {
		t.Errorf("the arrows are %v, and Black's form %+v", blunder.Arrows, black)
	}

	before := `{"fen":"` + game.Nodes[5].FEN + `","move":`
	if v := ask[verdict](t, s, "retry", before+`"a7a6"}`); v.Good || len(v.Reply) != 1 || v.Reply[0].SAN != "Qxf7#" {
		t.Errorf("3... a6: %+v", v)
	}
	if v := ask[verdict](t, s, "retry", `{"fen":"`+blackMates+`","move":"a8a1"}`); !v.Good {
		t.Errorf("a mate: %+v", v)
	}
}

func TestAFileDownloadsWhole(t *testing.T) {
	const broken = "[White \"Two\"]\n\n1. e5 {kept} *\n\n"
	const file = "[ChapterName \"One\"]\n\n1. e4 c5 *\n\n" + broken + "[White \"Three\"]\n\n1. d4 *\n"
	s := newServer(t)
	plain := ask[imported](t, s, "import?text=1", file)
	list := plain.Games
	if len(list) != 3 || list[0].Chapter != "One" || list[0].Opening != "B20 Sicilian Defense" || list[0].Plies != 2 ||
		list[1].PGN != broken || !strings.HasSuffix(list[2].PGN, "1. d4 *\n\n") {
		t.Errorf("%+v", list)
	}
	if packed := ask[imported](t, s, "import?text=1", gzipped(t, file)); !reflect.DeepEqual(packed, plain) {
		t.Errorf("compressed, it reads as %+v", packed)
	}
}

func gzipped(t *testing.T, text string) string {
	var packed strings.Builder
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// All that an import allocates bounds both its memory and its time.
func TestImportsAreBounded(t *testing.T) {
	s := newServer(t)
	for name, c := range map[string]struct {
		file   string
		status int
	}{
		"variations":  {"1. e4 " + strings.Repeat("(d4)", 4_000_000), 413},
		"just within": {"1. e4 " + strings.Repeat("(d4)", maxGameText/4-10), 413},
		"remarks":     {"1. e4 " + strings.Repeat("({a})", 40_000), 200},
		"unpacked":    {gzipped(t, strings.Repeat(" ", 2*maxUnpacked)), 413},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		status := post(t, s, "import", c.file).Code
		runtime.ReadMemStats(&after)
		if megabytes := (after.TotalAlloc - before.TotalAlloc) / 1e6; status != c.status || megabytes > 200 {
			t.Errorf("%s: status %d after %d MB", name, status, megabytes)
		}
	}
}

func TestARetryKnowsOfRepetition(t *testing.T) {
	const try = `{"fen":"r5k1/5pp1/7p/8/8/7P/5PPK/1Q6 w - - 0 1",
		"moves":["h2g1","a8d8","g1h2","d8a8","h2g1","a8d8"],"move":"g1h2"}`
	if v := ask[verdict](t, newServer(t), "retry", try); v.Good {
		t.Errorf("a move that allows a third repetition: %+v", v)
	}
}

func TestDrawOffers(t *testing.T) {
	s := newServer(t)
	for fen, want := range map[string]bool{
		chess.StartFEN:                       false,
		"rr2k3/8/8/8/8/8/6PP/7K b - - 0 60":  false,
		"4k3/8/8/8/8/8/6PP/RR5K b - - 0 1":   true,
		"r3k3/p7/8/8/8/8/P7/R3K3 w - - 0 40": true,
	} {
		if got := ask[drawReply](t, s, "draw", drawRequest{history{FEN: fen}, "black"}); got.Accepted != want {
			t.Errorf("%s: %+v", fen, got)
		}
	}
}
