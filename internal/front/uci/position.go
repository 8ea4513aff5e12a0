package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/front/console"
)

var errNoPosition = errors.New("there is no position: the last one was refused")

func (s *session) position(args string) {
	var err error
	s.game, err = s.parsePosition(strings.Fields(args))
	if err != nil {
		s.complain(fmt.Errorf("position: %w", err))
	}
}

func (s *session) parsePosition(words []string) (*chess.Game, error) {
	var moves []string
	if i := slices.Index(words, "moves"); i >= 0 {
		words, moves = words[:i], words[i+1:]
	}
	start, err := s.parseStart(words)
	if err != nil {
		return nil, err
	}
	game := chess.NewGameFrom(start)
	for i, text := range moves {
		var err error
		if text == "0000" {
			err = game.Pass()
		} else {
			err = game.PlayUCI(text)
		}
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", i+1, err)
		}
	}
	return game, nil
}

// parseStart reads the words before "moves", and skips those that it does not know.
func (s *session) parseStart(words []string) (chess.Position, error) {
	at := slices.IndexFunc(words, func(word string) bool { return word == "startpos" || word == "fen" })
	if at < 0 {
		return chess.Position{}, errors.New("want startpos or fen FEN, then perhaps the word moves and the moves")
	}
	fields := []string{chess.StartFEN}
	rest := words[at+1:]
	if words[at] == "fen" {
		fields, rest = cutFEN(rest)
	}
	if skipped := slices.Concat(words[:at], rest); len(skipped) > 0 {
		s.complain(fmt.Errorf("position: ignoring %.60q", strings.Join(skipped, " ")))
	}

	p, dropped, err := chess.ParseFENLenient(strings.Join(fields, " "))
	if err != nil {
		return p, err
	}
	switch {
	case s.isOn("UCI_Chess960"):
		p = p.AsChess960()
	case len(fields) > 2 && strings.ContainsAny(fields[2], "KQkq"): // file letters can only mean Chess960
		var stale bool
		p, stale = console.AsStandard(p)
		if stale {
			dropped = append(dropped, errors.New("such castling needs the option UCI_Chess960"))
		}
	}
	for _, reason := range dropped {
		s.tell("dropped a right from the FEN: " + reason.Error())
	}
	return p, nil
}

// cutFEN splits off four fields, and as many of the two counters as follow.
func cutFEN(words []string) (fields, rest []string) {
	end := min(len(words), 4)
	for end < min(len(words), 6) && !unicode.IsLetter(rune(words[end][0])) {
		end++
	}
	return words[:end], words[end:]
}
