package extract

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/framchess/fram/pgn"
)

// fold drops case and accents.
func fold(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.Is(unicode.Mn, c) {
			return -1
		}
		return unicode.ToLower(c)
	}, norm.NFD.String(text))
}

// nameWords keeps dashes and underscores, which are part of a user name.
func nameWords(name string) []string {
	return strings.FieldsFunc(fold(name), func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == '.' })
}

// isInitialOf reports whether letter is just the first letter of word.
func isInitialOf(letter, word string) bool {
	return utf8.RuneCountInString(letter) == 1 && strings.HasPrefix(word, letter)
}

// fitsName reports whether each wanted word is in the name, in any order. Databases shorten first
// names, so all but one of them may match by their initials.
func fitsName(wanted, name []string) bool {
	whole := false
	for _, want := range wanted {
		if slices.Contains(name, want) {
			whole = whole || len(wanted) == 1 || utf8.RuneCountInString(want) > 1
			continue
		}
		shortened := func(word string) bool {
			return !slices.Contains(wanted, word) && (isInitialOf(word, want) || isInitialOf(want, word))
		}
		if !slices.ContainsFunc(name, shortened) {
			return false
		}
	}
	return whole
}

func byPlayer(names []string, sides ...string) (test, error) {
	var wanted [][]string
	for _, name := range names {
		words := nameWords(name)
		if len(words) == 0 {
			return nil, fmt.Errorf("want a name, not %q", name)
		}
		wanted = append(wanted, words)
	}
	return func(g *pgn.Game) bool {
		for _, side := range sides {
			name := nameWords(g.Tags.Get(side))
			if slices.ContainsFunc(wanted, func(words []string) bool { return fitsName(words, name) }) {
				return true
			}
		}
		return false
	}, nil
}

// surname is what "Carlsen, Magnus", "Carlsen,M", "Carlsen M." and "Magnus Carlsen" have in common.
func surname(name string) string {
	family, _, _ := strings.Cut(name, ",")
	words := nameWords(family)
	for len(words) > 1 && utf8.RuneCountInString(words[len(words)-1]) == 1 {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}
