package pgn

import (
	"strconv"
	"strings"
)

// NAG is a numeric annotation glyph, such as $2 for "?".
type NAG uint8

// The glyphs that judge a move.
const (
	Good        NAG = 1 + iota // !
	Mistake                    // ?
	Brilliant                  // !!
	Blunder                    // ??
	Interesting                // !?
	Dubious                    // ?!
)

// spellings holds the symbols that stand for NAGs, the usual one first.
var spellings = [256][]string{
	Good: {"!"}, Mistake: {"?"}, Brilliant: {"!!"}, Blunder: {"??"}, Interesting: {"!?"}, Dubious: {"?!"},
	7: {"□"}, 10: {"="}, 13: {"∞", "~"},
	14: {"⩲", "+=", "+/="}, 15: {"⩱", "=+", "=/+"}, 16: {"±", "+/-"}, 17: {"∓", "-/+"},
	18: {"+-"}, 19: {"-+"}, 20: {"+--"}, 21: {"--+"},
	22: {"⨀"}, 32: {"⟳"}, 36: {"↑"}, 40: {"→"}, 44: {"=∞", "=/∞"},
	132: {"⇆"}, 138: {"⨁"}, 140: {"∆"}, 142: {"⌓"}, 146: {"N", "TN"},
}

var glyphs = func() map[string]NAG {
	all := map[string]NAG{}
	for nag, symbols := range spellings {
		for _, symbol := range symbols {
			all[symbol] = NAG(nag)
		}
	}
	return all
}()

// String returns the glyph's symbol, such as "?!" or "±", or "$200" for one that has none.
func (n NAG) String() string {
	if symbols := spellings[n]; symbols != nil {
		return symbols[0]
	}
	return "$" + strconv.Itoa(int(n))
}

// ParseNAG reads a symbol such as "?!" or "+/-", or a number such as "$6".
func ParseNAG(text string) (NAG, error) {
	if nag, ok := glyphs[text]; ok {
		return nag, nil
	}
	digits, hasDollar := strings.CutPrefix(text, "$")
	n, err := strconv.ParseUint(digits, 10, 8)
	if !hasDollar || err != nil {
		return 0, syntaxError("want a glyph from $0 to $255, not %.20q", text)
	}
	return NAG(n), nil
}

// parseGlyphs reads what may follow a move: a check mark, a verdict on the move and one on the
// position, each optional.
func parseGlyphs(text string) (nags []NAG, ok bool) {
	for text != "" {
		if nag, ok := glyphs[text]; ok {
			return append(nags, nag), true
		}
		rest := strings.TrimLeft(text, "!?")
		switch nag, ok := glyphs[text[:len(text)-len(rest)]]; {
		case ok:
			nags = append(nags, nag)
			text = rest
		case text[0] == '+' || text[0] == '#':
			text = text[1:]
		default:
			return nil, false
		}
	}
	return nags, true
}
