package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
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
	start := chess.Start()
	switch {
	case len(words) == 1 && words[0] == "startpos":
	case len(words) > 0 && words[0] == "fen":
		p, dropped, err := chess.ParseFENLenient(strings.Join(words[1:], " "))
		if err != nil {
			return nil, err
		}
		for _, reason := range dropped {
			s.tell("dropped a right from the FEN: " + reason.Error())
		}
		start = p
	default:
		return nil, errors.New("want startpos or fen FEN, then perhaps the word moves and the moves")
	}
	if s.isOn("UCI_Chess960") {
		start = start.AsChess960()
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
