package summary

import (
	"testing"

	"github.com/framchess/fram/pgn"
)

func TestFindPlayer(t *testing.T) {
	g, err := pgn.Parse(`[White "Polgar, Judit"] [Black "Polgar, Sofia Z."] *`)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"judit POLGAR": "white", "Sofia": "black", "Pol": "", ",": "", "Polgar": "error",
	} {
		c, played, err := NewPlayer(name).Find(g)
		got := ""
		if err != nil {
			got = "error"
		} else if played {
			got = c.String()
		}
		if got != want {
			t.Errorf("%s: %q, want %q", name, got, want)
		}
	}
}
