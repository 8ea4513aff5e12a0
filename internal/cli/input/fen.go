package input

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"regexp"
	"strings"
	"unicode"

	"github.com/framchess/fram/chess"
)

const quotes = "\"'`“”‘’„«»\ufeff\u200b"

var (
	// label is what stands before a FEN in a table, a chat or a UCI command.
	label = regexp.MustCompile(`^(?i:(position\s+)?["']?fen\b["']?\s*[:=]?)`)

	// roughBoard is loose, so that a mistyped FEN is refused as one and not as PGN.
	roughBoard = regexp.MustCompile(`^\w+(/\w+){4,}`)

	// boardInPath finds the last eight ranks of a link's path, and the fields after them.
	boardInPath = regexp.MustCompile(`(?i)(?:^|/)((?:[pnbrqk1-8]+/){7}[pnbrqk1-8]+(?:[ _+][^/]*)?)/?$`)

	link = regexp.MustCompile(`^(https?://|([\w-]+\.)+[a-z]{2,}/)`)
)

func trim(text string) string {
	return strings.TrimFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(quotes, c) })
}

// unwrap removes what surrounds a FEN: quotes, a label, or the rest of a link.
func unwrap(text string) string {
	text = trim(label.ReplaceAllString(trim(text), ""))
	if link.MatchString(text) {
		text = fenInLink(text)
	}
	if strings.ContainsFunc(text, unicode.IsSpace) || link.MatchString(text) {
		return text
	}
	if plain, err := url.QueryUnescape(text); err == nil {
		text = plain
	}
	return strings.ReplaceAll(text, "_", " ")
}

// fenInLink returns text itself if it holds no position.
func fenInLink(text string) string {
	address, err := url.Parse(text)
	if err != nil {
		return text
	}
	if fen := address.Query().Get("fen"); fen != "" {
		return fen
	}
	if match := boardInPath.FindStringSubmatch(address.Path); match != nil {
		return match[1]
	}
	return text
}

// LooksLikeFEN tells text that starts with a FEN, even a faulty one, from PGN.
func LooksLikeFEN(text string) bool {
	text = unwrap(text)
	return roughBoard.MatchString(text) || isCutBoard(text)
}

// isCutBoard reports whether text is some whole ranks, and perhaps the start of another.
func isCutBoard(text string) bool {
	ranks := strings.Split(text, "/")
	if len(ranks) < 2 || strings.Trim(text, "pnbrqkPNBRQK12345678/") != "" {
		return false
	}
	squares := 0
	for _, c := range ranks[0] {
		if unicode.IsDigit(c) {
			squares += int(c - '0')
		} else {
			squares++
		}
	}
	return squares == 8
}

// IsFENArgument tells a command's arguments that spell one position, even a faulty one, from the
// names of files, even missing ones.
func IsFENArgument(args []string) bool {
	if _, err := os.Stat(args[0]); err == nil || args[0] == "-" {
		return false
	}
	text := unwrap(strings.Join(args, " "))
	if text == "startpos" {
		return true
	}
	board, _, _ := strings.Cut(text, " ")
	if !strings.Contains(board, "/") || strings.Contains(board, ".") {
		return false
	}
	return strings.Count(board, "/") >= 6 || strings.Trim(board, "pnbrqkPNBRQK0123456789/") == ""
}

// ParseFEN reads a position as people hand one over: "startpos", a FEN that stops short or has
// stale rights, a link that holds one, a line of EPD, or the first of a list. Each note is a
// sentence that says what was assumed or left out.
func ParseFEN(text string) (p chess.Position, notes []string, err error) {
	text = unwrap(text)
	if text == "startpos" {
		return chess.Start(), nil, nil
	}
	if link.MatchString(text) {
		return p, nil, fmt.Errorf("%w: the link holds no position", chess.ErrMalformedFEN)
	}
	if first, rest, _ := strings.Cut(text, "\n"); LooksLikeFEN(rest) {
		text = trim(first)
		notes = append(notes, "Only the first position was opened.")
	}

	fields := strings.Fields(text)
	switch n := len(fields); {
	case n > 0 && n < 4:
		fields = complete(fields)
		notes = append(notes, "The FEN stops short, and was read as "+strings.Join(fields, " ")+assumptions[n])
	case n > 4 && unicode.IsLetter(rune(fields[4][0])) && strings.Contains(text, ";"):
		fields = fields[:4]
		notes = append(notes, "The EPD operations were left out.")
	}
	p, dropped, err := chess.ParseFENLenient(strings.Join(fields, " "))
	if err != nil {
		return p, nil, err
	}
	for _, reason := range dropped {
		notes = append(notes, "Dropped: "+reason.Error())
	}
	return p, notes, nil
}

// assumptions is indexed by the number of fields that a FEN has.
var assumptions = [4]string{
	1: " (that side to move, no castling, no en passant)",
	2: " (no castling, no en passant)",
	3: " (no en passant)",
}

// complete fills a FEN up to four fields. White is to move, unless Black stands in check.
func complete(fields []string) []string {
	if len(fields) == 1 {
		turn := "w"
		if p, err := chess.ParseFEN(fields[0] + " b - -"); err == nil && p.InCheck() {
			turn = "b"
		}
		fields = append(fields, turn)
	}
	for len(fields) < 4 {
		fields = append(fields, "-")
	}
	return fields
}

// Position is [ParseFEN] for a command: it prints the notes.
func Position(stderr io.Writer, text string) (chess.Position, error) {
	p, notes, err := ParseFEN(text)
	for _, note := range notes {
		fmt.Fprintln(stderr, "warning:", note)
	}
	return p, err
}
