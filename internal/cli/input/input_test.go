package input

import (
	"bufio"
	"errors"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/pgn"
)

const (
	board = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR"
	whole = board + " b KQkq - 0 1"
)

func TestParseFEN(t *testing.T) {
	for _, c := range []struct{ text, want, note string }{
		{whole, whole, ""},
		{"startpos", chess.StartFEN, ""},
		{"FEN: “" + whole + "”", whole, ""},
		{"position fen " + whole, whole, ""},
		{"fen\n" + whole + "\n", whole, ""},
		{board + "_b_KQkq_-_0_1", whole, ""},
		{"https://example.org/analysis/standard/" + board + "_b_KQkq_-_0_1?color=black", whole, ""},
		{"example.org/editor/" + board + "%20b%20KQkq%20-%200%201", whole, ""},
		{"https://example.org/analysis?fen=" + strings.ReplaceAll(board, "/", "%2F") + "+b+KQkq+-+0+1&flip=true", whole, ""},
		{board + " b", board + " b - - 0 1", "no castling"},
		{board + " b KQkq", whole, "no en passant"},
		{"k7/8/8/8/8/8/8/R6K", "k7/8/8/8/8/8/8/R6K b - - 0 1", "side to move"},
		{board + ` b KQkq - bm e5; id "x";`, whole, "operations"},
		{whole + "\n" + chess.StartFEN, whole, "first position"},
		{"k7/8/8/8/8/8/8/7K w K - 0 1", "k7/8/8/8/8/8/8/7K w - - 0 1", "Dropped"},
	} {
		p, notes, err := ParseFEN(c.text)
		noted := strings.Join(notes, " ")
		if err != nil || p.FEN() != c.want || !strings.Contains(noted, c.note) || (noted == "") != (c.note == "") {
			t.Errorf("%q: got %v, %q, %v", c.text, p, notes, err)
		}
		if !IsFENArgument([]string{c.text}) || c.text != "startpos" && !LooksLikeFEN(c.text) {
			t.Errorf("%q is not taken for a FEN", c.text)
		}
	}
}

func TestTellsAFENFromPGN(t *testing.T) {
	for cut := len("rnbqkbnr/"); cut < len(board); cut++ {
		_, _, err := ParseFEN(board[:cut])
		if !LooksLikeFEN(board[:cut]) || !errors.Is(err, chess.ErrMalformedFEN) {
			t.Errorf("%q: got %v", board[:cut], err)
		}
	}
	for _, text := range []string{"", "1/2", "1/2-1/2", "8/5/21 blitz\n1. e4", "1. e4 e5", `[FEN "` + whole + `"]`, "Fenwick\n1. e4"} {
		if LooksLikeFEN(text) {
			t.Errorf("%q is taken for a FEN", text)
		}
	}
	for _, name := range []string{"-", "games.pgn", "my_games/2024", "a/b/c/d/e/f/g/h.pgn"} {
		if IsFENArgument([]string{name}) {
			t.Errorf("%q is taken for a FEN", name)
		}
	}
}

func standardInput(t *testing.T, text string) (*Files, *strings.Builder) {
	var messages strings.Builder
	return &Files{Context: t.Context(), Stdin: strings.NewReader(text), Stderr: &messages}, &messages
}

func TestFilesOfPositions(t *testing.T) {
	for _, text := range []string{
		whole, "fen\n" + whole + "\n", `"` + whole + `"`, "# a list\n\n" + board + " b KQkq",
		"id,FEN,score\n7,\"" + whole + "\",0.3\n,,\n", "fen;name\r\n" + whole + ";King's pawn\r\n",
	} {
		files, messages := standardInput(t, text)
		var got []string
		err := files.Open("-", func(in *bufio.Reader) error {
			if !HoldsPositions("-", in) {
				t.Errorf("%q is taken for PGN", text)
			}
			return files.Positions("-", in, func(r epd.Record) error {
				got = append(got, r.Position.FEN())
				return nil
			})
		})
		if err != nil || files.Errors > 0 || len(got) != 1 || got[0] != whole {
			t.Errorf("%q: got %q, %v\n%s", text, got, err, messages)
		}
	}
}

func TestEncoding(t *testing.T) {
	for name, want := range map[string]string{"": "Èâàíîâ", "windows-1251": "Иванов", "CP1251": "Иванов", "cp850": "╚ÔÓÝ¯Ô"} {
		files, messages := standardInput(t, "[White \"\xc8\xe2\xe0\xed\xee\xe2\"]\n\n1. e4 *")
		if err := files.Options.Encoding.Set(name); (err != nil) != (name == "") {
			t.Errorf("%q: got %v", name, err)
		}
		var got string
		err := files.EachGame([]string{"-"}, func(g *pgn.Game) error {
			got = g.Tags.Get("White")
			return nil
		})
		if err != nil || got != want || strings.Contains(messages.String(), "--encoding") != (name == "") {
			t.Errorf("%q: got %q, %v\n%s", name, got, err, messages)
		}
	}
}
