package pgn

import (
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
)

// exportTags returns the tags in the order of the export format. They agree with the result, and
// with start unless that is the zero Position.
func (g *Game) exportTags(start chess.Position, fewest bool) Tags {
	tags := append(make(Tags, 0, len(roster)+len(g.Tags)+3), roster[:]...)
	for i := range roster {
		if j := g.Tags.index(tags[i].Name); j >= 0 {
			tags[i].Value = g.Tags[j].Value
		}
	}
	if _, standard := parseResultTag(tags.Get("Result")); standard { // a forfeit's "+/-" stays
		tags.Set("Result", g.Result.String())
	}
	for i, tag := range g.Tags {
		switch bit := uniqueBit(tag.Name); {
		case bit == 0 && !fewest:
			tags = append(tags, tag)
		case bit == fenBit && g.Tags.index("FEN") == i:
			tags = append(tags, Tag{"FEN", tag.Value})
		}
	}
	if start.Occupied() != 0 {
		tags.describeStart(start)
		tags.describeRules(start)
	}
	return tags
}

// describeStart leaves either both SetUp and a whole FEN, or neither.
func (t *Tags) describeStart(start chess.Position) {
	fen := t.Get("FEN")
	usual := start == chess.Start() || start == chess.Start().AsChess960()
	if usual && t.fen() == "" {
		t.Delete("FEN")
		if t.Get("SetUp") != "0" {
			t.Delete("SetUp")
		}
		return
	}
	if !spells(fen, start) {
		fen = start.FEN()
	}
	t.Set("SetUp", "1")
	t.Set("FEN", fen)
}

// spells reports whether fen is p in one of the forms that all programs read.
func spells(fen string, p chess.Position) bool {
	skipped, _ := p.SkippedSquare()
	forms := []string{p.FEN()}
	if p.IsChess960() {
		forms = append(forms, p.ShredderFEN())
	}
	for _, form := range forms {
		fields := strings.Fields(form)
		fields[3] = skipped.String() // the standard names it even if no pawn can capture
		if fen == form || fen == strings.Join(fields, " ") {
			return true
		}
	}
	return false
}

// The names of variants that other programs know.
var (
	chess960Names = []string{"chess960", "chess 960", "fischerandom", "fischerrandom", "fischer random"}
	standardNames = []string{
		"standard", "chess", "classical", "normal", "from position",
		"wild/0", "wild/1", "wild/2", "wild/3", "wild/4", "wild/5", "wild/7", "wild/8", "wild/8a",
	}
)

func (t *Tags) describeRules(start chess.Position) {
	name := strings.ToLower(t.Get("Variant"))
	if start.IsChess960() {
		if !slices.Contains(chess960Names, name) {
			t.Set("Variant", "Chess960")
		}
	} else if _, err := t.rules(); err != nil || !slices.Contains(standardNames, name) {
		t.Delete("Variant")
	}
}
