package uci

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

// request is a parsed "go". A map keeps a limit that is absent apart from one that is zero.
type request struct {
	numbers          map[string]int64
	moves            []chess.Move
	ponder, infinite bool
}

func takesNumber(word string) bool {
	switch word {
	case "wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft":
		return true
	}
	return false
}

func isKeyword(word string) bool {
	return takesNumber(word) || word == "ponder" || word == "infinite" || word == "searchmoves"
}

// parseGo reports what it cannot read and carries on, since the GUI is owed a move.
func (s *session) parseGo(words []string) request {
	r := request{numbers: map[string]int64{}}
	for len(words) > 0 {
		word, count := words[0], slices.IndexFunc(words[1:], isKeyword)
		if count < 0 {
			count = len(words) - 1
		}
		values := words[1 : 1+count]
		words = words[1+count:]
		switch {
		case word == "searchmoves":
			r.moves, values = s.parseSearchMoves(values), nil
		case word == "ponder":
			r.ponder = true
		case word == "infinite":
			r.infinite = true
		case !takesNumber(word):
			values = append([]string{word}, values...)
		case len(values) == 0:
			s.complain(fmt.Errorf("go: %s needs a number; taking 0", word))
			r.numbers[word] = 0
		default:
			n, err := strconv.ParseFloat(values[0], 64) // some GUIs send fractions
			if err != nil || n != n {
				s.complain(fmt.Errorf("go: %s needs a number, not %.20q; taking 0", word, values[0]))
				n = 0
			}
			r.numbers[word], values = int64(min(max(n, 0), 1e18)), values[1:]
		}
		if len(values) > 0 {
			s.complain(fmt.Errorf("go: ignoring %.60q", strings.Join(values, " ")))
		}
	}
	return r
}

func (s *session) parseSearchMoves(words []string) (moves []chess.Move) {
	if s.game == nil {
		return nil
	}
	for _, text := range words {
		if m, err := s.game.Position().ParseUCI(text); err != nil {
			s.complain(fmt.Errorf("searchmoves: dropping %w", err))
		} else {
			moves = append(moves, m)
		}
	}
	return moves
}

func (r request) duration(name string) time.Duration {
	return time.Duration(min(r.numbers[name], 1e12)) * time.Millisecond
}

// atLeastOne returns a limit as the engine wants it: 0 only if it is absent.
func (r request) atLeastOne(name string, most int64) int64 {
	if n, given := r.numbers[name]; given {
		return min(max(n, 1), most)
	}
	return 0
}

func (r request) limits(turn chess.Color) (l engine.Limits, endless bool) {
	l = engine.Limits{
		Depth:    int(r.atLeastOne("depth", 1000)),
		Mate:     int(r.atLeastOne("mate", 1000)),
		Nodes:    uint64(r.atLeastOne("nodes", 1e18)),
		MoveTime: time.Duration(r.atLeastOne("movetime", 1e12)) * time.Millisecond,
		Moves:    r.moves,
	}
	if r.infinite {
		return l, true
	}
	l.Clock = r.clock(turn)
	if l.Clock == nil {
		l.Clock = r.clock(turn.Other()) // a move is expected, and this is the only hint of when
	}
	return l, l.Clock == nil && l.Depth == 0 && l.Nodes == 0 && l.MoveTime == 0 && l.Mate == 0
}

// clock returns a side's clock, or nil if it was not given.
func (r request) clock(side chess.Color) *engine.Clock {
	letter := "wb"[side : side+1]
	if _, given := r.numbers[letter+"time"]; !given {
		return nil
	}
	return &engine.Clock{
		Remaining: r.duration(letter + "time"),
		Increment: r.duration(letter + "inc"),
		MovesToGo: int(min(r.numbers["movestogo"], 1000)),
	}
}

func (s *session) search(args string) {
	r := s.parseGo(strings.Fields(args))
	if depth, ok := r.numbers["perft"]; ok {
		s.perft(int(min(depth, 1000)))
		return
	}
	game, turn := s.game, chess.White
	if game != nil {
		p := game.Position()
		turn = p.Turn()
	}
	limits, endless := r.limits(turn)
	limits.Analysis = r.infinite || s.isOn("UCI_AnalyseMode")
	j := &job{endless: endless}
	if r.ponder {
		j.ponderhit = make(chan struct{})
		limits.Ponder = j.ponderhit
	}
	out := reporter{console: s.console, game: game, showWDL: s.isOn("UCI_ShowWDL"), chess960: s.isOn("UCI_Chess960")}
	s.start(j, func(ctx context.Context) string {
		result, err := s.engine.Analyze(ctx, game, limits, out.info)
		if errors.Is(err, chess.ErrInvalidPosition) {
			err = errNoPosition
		}
		if err != nil {
			s.complain(err)
		}
		if r.infinite {
			<-ctx.Done()
		} else if r.ponder {
			select {
			case <-limits.Ponder:
			case <-ctx.Done():
			}
		}
		out.info(result.Info)
		return out.bestMove(result)
	})
}
