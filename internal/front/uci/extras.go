package uci

import (
	"context"
	"fmt"
	"strconv"

	"github.com/framchess/fram/internal/front/bench"
	"github.com/framchess/fram/internal/front/perft"
)

// This file holds the commands that are customary but not part of the protocol.

func (s *session) help(string) {
	s.console.Printf(`Fram is a chess engine, meant to be started by a chess GUI. To try it by hand:
  position startpos moves e2e4    set up a position (or: position fen FEN)
  go movetime 1000                search it for a second
  d                               show the board
  eval                            explain the position
  quit                            leave
For the terminal commands, run: fram --help`)
}

func (s *session) display(string) {
	if s.game == nil {
		s.complain(errNoPosition)
		return
	}
	p := s.game.Position()
	s.console.Printf("%s\nFen: %v\nKey: %016x", p.Diagram(), p, p.Key())
}

func (s *session) evaluate(string) {
	if s.game == nil {
		s.complain(errNoPosition)
		return
	}
	explanation, err := s.engine.Explain(s.game.Position())
	if err != nil {
		s.complain(err)
		return
	}
	s.console.Printf("%v", explanation)
}

func (s *session) bench(args string) {
	depth := bench.DefaultDepth
	if args != "" {
		var err error
		depth, err = strconv.Atoi(args)
		if err != nil || depth < 1 {
			s.complain(fmt.Errorf("bench: want a depth of 1 or more, not %.20q", args))
			return
		}
	}
	s.start(&job{}, func(ctx context.Context) string {
		if err := bench.Run(ctx, s.engine, depth, func(line string) { s.console.Printf("%s", line) }); err != nil {
			s.complain(fmt.Errorf("bench: %w", err))
		}
		return ""
	})
}

func (s *session) perft(depth int) {
	if s.game == nil {
		s.complain(errNoPosition)
		return
	}
	p := s.game.Position()
	s.start(&job{}, func(ctx context.Context) string {
		var branches []perft.Branch
		counter, err := perft.New(perft.Options{})
		if err == nil {
			branches, err = counter.Divide(ctx, p, depth)
		}
		if err != nil {
			s.complain(fmt.Errorf("perft: %w", err))
			return ""
		}
		for _, b := range branches {
			s.console.Printf("%v: %d", b.Move, b.Nodes)
		}
		return fmt.Sprintf("\nNodes searched: %d", perft.Total(branches))
	})
}
