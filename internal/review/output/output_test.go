package output

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/reviewtest"
	"github.com/framchess/fram/internal/review/summary"
)

const markup = `[White "<script>alert(1)</script> \"W\""] [Black "Smith, Bob"] [Event "</title><img src=x>"]
{Before <b>play</b>} 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0`

// write reviews a game, and writes it twice with a summary of Black.
func write(t *testing.T, format Format, text string) string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	r, err := review.Game(t.Context(), reviewtest.Engines(t, 1, 1), reviewtest.Game(t, text), review.Options{Nodes: 1000})
	check(err)
	player := summary.NewPlayer("bob")
	player.Add(review.Source{}, r, chess.Black)

	var out bytes.Buffer
	o := format(&out)
	check(o.Game(review.Source{File: "<i>.pgn", Number: 1}, r))
	check(o.Game(review.Source{Number: 2}, r))
	check(o.End(player, true))
	return out.String()
}

func TestTextStaysTextInHTML(t *testing.T) {
	page := write(t, NewHTML, markup)
	for _, bad := range []string{"<script", "<img", "<b>play", "ZgotmplZ", `="http:`, "https:"} {
		if strings.Contains(strings.ReplaceAll(page, `xmlns="http:`, ""), bad) {
			t.Errorf("the page holds %q", bad)
		}
	}
	for _, want := range []string{"&lt;script&gt;", "Before &lt;b&gt;play", `<polygon points="0,100 `, "<use ", "Allows Qxf7#", "ignored threat", " left theory"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestJSONReadsBack(t *testing.T) {
	var document struct {
		Version int
		Games   []review.Report
		Player  summary.Player
	}
	if err := json.Unmarshal([]byte(write(t, NewJSON, markup)), &document); err != nil {
		t.Fatal(err)
	}
	name := document.Games[1].White.Name
	if document.Version != 1 || name != `<script>alert(1)</script> "W"` || document.Player.Losses != 1 {
		t.Errorf("%+v", document)
	}
}
