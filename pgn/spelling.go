package pgn

import (
	"errors"
	"strings"

	"github.com/framchess/fram/chess"
)

// typography maps what books and word processors print to what PGN wants. Cyrillic х and О look the
// same as the Latin letters.
var typography = strings.NewReplacer(
	"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "",
	"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "", "\ufe0e", "", "\ufe0f", "",
	"‐", "-", "‑", "-", "‒", "-", "–", "-", "—", "-", "―", "-", "−", "-",
	"…", "...", "½", "1/2", "×", "x", "х", "x", "О", "O", "†", "+", "‡", "#",
	"‼", "!!", "⁇", "??", "⁉", "!?", "⁈", "?!",
)

func plainSpelling(word string) string {
	if strings.HasSuffix(word, "—") || word == "–" {
		// Word processors make one dash of the null move's two.
		if number := strings.TrimRight(word, "—–"); strings.Trim(number, "0123456789.…") == "" {
			word = number + "--"
		}
	}
	return typography.Replace(word)
}

func parseResult(word string) (chess.Result, bool) {
	switch word {
	case "*":
		return chess.NoResult, true
	case "1-0", "1:0":
		return chess.WhiteWins, true
	case "0-1", "0:1":
		return chess.BlackWins, true
	case "1/2-1/2", "1/2", "1/2:1/2", "0.5-0.5", "=-=":
		return chess.Draw, true
	}
	return chess.NoResult, false
}

func parseResultTag(value string) (chess.Result, bool) {
	if result, ok := parseResult(value); ok {
		return result, true
	}
	value = strings.ReplaceAll(plainSpelling(value), " ", "")
	result, ok := parseResult(value)
	return result, ok || value == "" || value == "?"
}

func isDigit(c byte) bool  { return c-'0' <= 9 }
func isLetter(c byte) bool { return c|0x20-'a' < 26 }

func isNullMove(word string) bool {
	return word == "--" || word == "Z0" || word == "0000" || word == "@@@@" || word == "null"
}

// cutNumber splits "12...Nf6" into 12, 3 dots and "Nf6". The number is 0 if there is none.
func cutNumber(word string) (number, dots int, rest string) {
	i := 0
	for ; i < len(word) && i < 9 && isDigit(word[i]); i++ {
		number = 10*number + int(word[i]-'0')
	}
	for ; i < len(word) && word[i] == '.'; i++ {
		dots++
	}
	if dots == 0 && number == 0 { // 0-0 and 0000 are moves
		return 0, 0, word
	}
	return number, dots, word[i:]
}

// cutMove splits a word into a move and the marks after it.
func cutMove(word string) (move, marks string) {
	if n := len(word); n > 0 && word[n-1]-'1' <= 7 {
		return word, ""
	}
	for _, null := range [...]string{"--", "@@@@"} {
		if marks, ok := strings.CutPrefix(word, null); ok && marks != "+" {
			return null, marks
		}
	}
	end := len(word)
	for end > 0 && !isDigit(word[end-1]) && !isLetter(word[end-1]) {
		end--
	}
	move, marks = word[:end], word[end:]
	if bare, ok := strings.CutSuffix(move, "e.p"); ok {
		return strings.TrimRight(bare, "+#"), strings.TrimPrefix(marks, ".")
	}
	if end > 3 && move[end-2] == '/' { // e8/Q
		move = move[:end-2] + move[end-1:]
	}
	return strings.TrimSuffix(move, "ep"), marks
}

// looksLikeMoves tells a game that has no tags from a heading or other stray text, by its first line.
func looksLikeMoves(line string) bool {
	word, size := firstWord(line)
	alone := strings.TrimFunc(line[size:], isSpace) == ""
	if _, ok := parseResult(word); ok && alone {
		return true
	}
	number, dots, rest := cutNumber(word)
	if number > 0 && dots == 0 && rest == "" && !alone { // "1 e4", unlike "2024 season"
		rest, _ = firstWord(strings.TrimLeftFunc(line[size:], isSpace))
	}
	move, _ := cutMove(rest)
	if isNullMove(move) && (dots > 0 || !alone) {
		return true
	}
	if _, err := chess.Start().ParseSAN(move); !errors.Is(err, chess.ErrMalformedMove) {
		return true
	}
	// What starts like moves and names a square is a broken game, which must be reported as one.
	if number > 0 && dots > 0 || line[0] == '(' || line[0] == ')' || line[0] == '$' {
		for i := 1; i < len(line); i++ {
			if line[i-1]-'a' <= 7 && isDigit(line[i]) {
				return true
			}
		}
		return dots > 0 && rest == "" && alone
	}
	return false
}
