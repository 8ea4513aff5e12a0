package measure

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/material"
	"github.com/framchess/fram/internal/sys/atomicfile"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/uci"
)

const refereeNodes = 1_000_000

// opinion is what Stockfish says of a position, from the mover's side.
type opinion struct {
	Score uci.Score
	Line  []chess.Move
}

// referee is Stockfish, with its earlier opinions.
type referee struct {
	*bench
	engine *uci.Engine
	known  map[string]opinion // by FEN
}

func newReferee(b *bench) *referee {
	e, err := uci.Start(b.Context(), testenv.Program(b, "stockfish"))
	b.check(err)
	r := &referee{bench: b, engine: e, known: map[string]opinion{}}
	if data, err := os.ReadFile(*opinions); err == nil {
		b.check(json.Unmarshal(data, &r.known))
	}
	b.Cleanup(func() { e.Close() })
	return r
}

func (r *referee) save() {
	if *opinions != "" {
		data, err := json.Marshal(r.known)
		r.check(err)
		r.check(atomicfile.WriteFile(*opinions, data))
	}
}

// after returns the opinion on the position after a move, with the move in front of the line and the
// score from its mover's side. The line is that of the last search that was not cut short.
func (r *referee) after(p chess.Position, m chess.Move) opinion {
	p.Make(m)
	o, ok := r.known[p.FEN()]
	if !ok {
		r.check(r.engine.NewGame(r.Context()))
		_, err := r.engine.Analyze(r.Context(), chess.NewGameFrom(p), uci.Limits{Nodes: refereeNodes}, func(info uci.Info) {
			if info.HasScore && info.Bound == uci.Exact {
				o = opinion{info.Score, slices.Clone(info.Moves)}
			}
		})
		r.check(err)
		r.known[p.FEN()] = o
		r.save()
	}
	return opinion{o.Score.Negate(), append([]chess.Move{m}, playOut(p, o.Line)...)}
}

// playOut ends a line that stops in the middle of an exchange.
func playOut(p chess.Position, line []chess.Move) []chess.Move {
	for _, m := range line {
		p.Make(m)
	}
	line = slices.Clone(line)
	for m, gain := material.BestCapture(&p); gain > 0; m, gain = material.BestCapture(&p) {
		line = append(line, m)
		p.Make(m)
	}
	return line
}

// bearsOut reports whether a line wins at least half of a claim, and keeps it over two rests in a row.
func bearsOut(course material.Course, claim int) bool {
	const plies = 16
	for i, t := range course {
		if t.Plies <= plies && 2*course[i:min(i+2, len(course))].Least() >= claim {
			return true
		}
	}
	return false
}

// objection returns why Stockfish contradicts a move's reason, or "". Mate outweighs any material.
func (r *referee) objection(m *review.Move) string {
	mates := func(s uci.Score) bool { return s.IsMate && s.Mate >= 0 }
	allowsMate := m.Cause == review.ByMate && strings.HasPrefix(m.Reason, "allows")
	if allowsMate || m.MaterialLost > 0 {
		o := r.after(m.Position, m.Move)
		mated := o.Score.IsMate && o.Score.Mate < 0
		lost := material.Follow(m.Position, o.Line).Reversed()
		if !mated && (allowsMate || !bearsOut(lost, m.MaterialLost)) {
			return fmt.Sprintf("%v, %s", o.Score, m.Position.FormatLine(o.Line))
		}
	}
	missesMate := m.Cause == review.ByMate && !allowsMate
	if !missesMate && m.MaterialMissed == 0 {
		return ""
	}
	best := m.Position
	best.Make(m.Best)
	if best.IsCheckmate() {
		return ""
	}
	o := r.after(m.Position, m.Best)
	if !mates(o.Score) && (missesMate || !bearsOut(material.Follow(m.Position, o.Line), m.MaterialMissed)) {
		return fmt.Sprintf("%v, %s", o.Score, m.Position.FormatLine(o.Line))
	}
	return ""
}

// TestClaims has Stockfish search the position after each move of which a reason claims material or mate.
func TestClaims(t *testing.T) {
	b := newBench(t)
	r := newReferee(b)
	var contradicted, scoreOnly share
	games := 0
	for g := range b.clubGames {
		games++
		if games <= *skip {
			continue
		}
		for _, m := range b.review(g).Moves {
			if m.Judgement == "" {
				continue
			}
			if scoreOnly.of == *reasons {
				break
			}
			scoreOnly.add(m.Cause == review.ByScore)
			if m.Cause != review.ByMate && m.Cause != review.ByMaterial {
				continue
			}
			objection := r.objection(&m)
			contradicted.add(objection != "")
			if objection != "" {
				t.Logf("%v | %s %s | %s | %s | %v to %v | Stockfish: %s",
					m.Position, m.Label(), m.Reason, m.Refutation.Text, m.Better.Text, m.Before, m.After, objection)
			}
		}
		if scoreOnly.of >= *reasons {
			break
		}
	}
	b.report("claims that Stockfish contradicts", contradicted, 0, 1)
	b.report("reasons that only repeat the score", scoreOnly, 0, 20)
}
