package pgn

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/framchess/fram/chess"
)

// Language is a set of piece letters. The zero Language names none.
type Language uint8

const englishLetters = "KQRBN"

// languages holds the letters of the king, queen, rook, bishop and knight. Those that share all five
// share a row.
var languages = [...]struct {
	codes, names string
	letters      [5]string
}{
	1: {"en", "English", [5]string{"K", "Q", "R", "B", "N"}},
	{"de sv da no nb hr sl", "German Swedish Danish Norwegian Croatian Slovene", [5]string{"K", "D", "T", "L", "S"}},
	{"nl", "Dutch", [5]string{"K", "D", "T", "L", "P"}},
	{"fr", "French", [5]string{"R", "D", "T", "F", "C"}},
	{"es it ca", "Spanish Italian Catalan", [5]string{"R", "D", "T", "A", "C"}},
	{"pt", "Portuguese", [5]string{"R", "D", "T", "B", "C"}},
	{"ro", "Romanian", [5]string{"R", "D", "T", "N", "C"}},
	{"pl", "Polish", [5]string{"K", "H", "W", "G", "S"}},
	{"cs sk", "Czech Slovak", [5]string{"K", "D", "V", "S", "J"}},
	{"hu", "Hungarian", [5]string{"K", "V", "B", "F", "H"}},
	{"fi", "Finnish", [5]string{"K", "D", "T", "L", "R"}},
	{"is", "Icelandic", [5]string{"K", "D", "H", "B", "R"}},
	{"tr", "Turkish", [5]string{"Ş", "V", "K", "F", "A"}},
	{"ru", "Russian", [5]string{"Кр", "Ф", "Л", "С", "К"}},
	{"uk", "Ukrainian", [5]string{"Кр", "Ф", "Т", "С", "К"}},
	{"el", "Greek", [5]string{"Ρ", "Β", "Π", "Α", "Ι"}},
}

const english Language = 1

// ParseLanguage reads a language's two-letter code, such as "de", or its English name.
func ParseLanguage(name string) (Language, error) {
	var known []string
	for l, row := range languages {
		known = append(known, strings.Fields(row.codes)...)
		if slices.Contains(strings.Fields(strings.ToLower(row.codes+" "+row.names)), strings.ToLower(name)) {
			return Language(l), nil
		}
	}
	slices.Sort(known)
	return 0, fmt.Errorf("%w %.20q: want one of %s", chess.ErrUnknownName, name, strings.Join(known, ", "))
}

// String returns the English name of the best-known language with these letters, or "" for none.
func (l Language) String() string {
	name, _, _ := strings.Cut(languages[int(l)%len(languages)].names, " ")
	return name
}

// inEnglish returns the English letter for one of l's, or "".
func (l Language) inEnglish(letter string) string {
	if l == english && letter == "P" {
		return letter
	}
	i := slices.Index(languages[int(l)%len(languages)].letters[:], letter)
	if i < 0 {
		return ""
	}
	return englishLetters[i : i+1]
}

// cyrillicFiles are the letters that Russian typists take from their own keyboard.
var cyrillicFiles = strings.NewReplacer("а", "a", "с", "c", "е", "e")

// cutPieceLetter finds the letter of the piece that moves, or that a pawn becomes.
func cutPieceLetter(word string) (before, letter, after string) {
	i := strings.IndexFunc(word, unicode.IsUpper)
	if i < 0 || !strings.ContainsAny(word, "12345678") || i > 0 && !strings.ContainsAny(word[i-1:i], "18=/") {
		return word, "", ""
	}
	_, size := utf8.DecodeRuneInString(word[i:])
	if strings.HasPrefix(word[i:], "Кр") {
		size = len("Кр")
	}
	return word[:i], word[i : i+size], word[i+size:]
}

// guess is what a game's moves have shown of its language.
type guess struct {
	used    uint       // a bit for each chess.PieceType that an English letter has named
	fitting []Language // nil while every letter has been English
}

// translate returns a word of the move text with its piece letter in English.
func (r *Reader) translate(c *cursor, word string) (string, error) {
	if r.Language == 0 && !r.Lenient {
		return word, nil
	}
	if !isLetter(word[0]) || len(word) != utf8.RuneCountInString(word) {
		word = cyrillicFiles.Replace(word)
	}
	before, letter, after := cutPieceLetter(word)
	switch {
	case letter == "":
		return word, nil
	case r.Language != 0:
		if translated := r.Language.inEnglish(letter); translated != "" {
			letter = translated
		}
		return before + letter + after, nil
	case r.fitting == nil && strings.Contains(englishLetters, letter):
		r.used |= 1 << letters[letter[0]].piece
		return word, nil
	}
	c.catchUp()
	return r.narrow(&c.position, before, letter, after)
}

// narrow keeps the languages in which a move is legal. It returns the move in English if they all
// agree on it.
func (g *guess) narrow(p *chess.Position, before, letter, after string) (string, error) {
	var kept []Language
	var meanings []string
	var illegal error
	for _, l := range g.candidates() {
		if l.inEnglish(letter) == "" {
			continue
		}
		word := before + l.inEnglish(letter) + after
		move, _ := cutMove(word)
		if _, err := p.ParseSAN(move); err != nil {
			if illegal == nil && !errors.Is(err, chess.ErrMalformedMove) {
				illegal = fmt.Errorf("%w (%s, if the %w are %v)", err, before+letter+after, ErrLanguage, l)
			}
			continue
		}
		kept = append(kept, l)
		meanings = append(meanings, word)
	}
	for i := range kept {
		if meanings[i] != meanings[0] {
			return "", fmt.Errorf("%w %.20q: it is %s if the %w are %v, and %s if they are %v",
				chess.ErrAmbiguousMove, before+letter+after, meanings[0], ErrLanguage, kept[0], meanings[i], kept[i])
		}
	}
	switch {
	case kept != nil:
		g.fitting = kept
		return meanings[0], nil
	case illegal != nil:
		return "", illegal
	}
	return "", fmt.Errorf("%w %.20q: the game's %w fit no language", chess.ErrMalformedMove, before+letter+after, ErrLanguage)
}

// candidates returns the languages that read the moves so far as they were read.
func (g *guess) candidates() []Language {
	if g.fitting != nil {
		return g.fitting
	}
	var all []Language
	for l := english; int(l) < len(languages); l++ {
		differs := func(c rune) bool { return g.used&(1<<letters[c].piece) != 0 && l.inEnglish(string(c)) != string(c) }
		if !strings.ContainsFunc(englishLetters, differs) {
			all = append(all, l)
		}
	}
	return all
}
