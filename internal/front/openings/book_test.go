package openings

import (
	"errors"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
)

const ending = "7k/8/8/8/8/8/P7/K7 w - -"

func TestLinesAreParsedOnDemand(t *testing.T) {
	text := "\ufeff# a remark\r\n" + chess.StartFEN + "\r\n\r\nrubbish\r\n // another\r\n" + ending + ` id "last";`
	b, err := Read(strings.NewReader(text), "book.epd")
	if err != nil || b.Len() != 3 {
		t.Fatal(b, err)
	}
	if p, err := b.Position(2); err != nil || p.FEN() != ending+" 0 1" {
		t.Errorf("the last position is %v, %v", p, err)
	}
	if _, err := b.Position(1); err == nil || !strings.HasPrefix(err.Error(), "book.epd: line 4: ") {
		t.Errorf("a bad line gave %v", err)
	}
	err = b.Each(func(*chess.Position) error { return errors.New("refused") })
	if err == nil || err.Error() != "book.epd: line 2: refused" {
		t.Errorf("a visitor's error came back as %v", err)
	}
}

func TestFilesOfAnotherKindAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "holds no positions",
		"# nothing\n":                 "holds no positions",
		"\n[Event \"?\"]\n" + ending:  "line 2",
		strings.Repeat("\x01", 2<<20): "line 1: line too long",
	} {
		if _, err := Read(strings.NewReader(text), "book"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gave %v, want %q", text, err, want)
		}
	}
}

func TestOfKeepsChess960(t *testing.T) {
	want, _ := chess.Start960(518, 518)
	if got, err := Of(chess.Start(), want).Position(1); err != nil || got != want {
		t.Errorf("got %v, %v", got, err)
	}
}
