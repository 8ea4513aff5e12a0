package cecp

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/front/console"
)

// reporter writes one search's thinking, and remembers enough of it to answer "." and "hint".
type reporter struct {
	console *console.Console
	wanted  func() bool
	root    chess.Position
	choices int // root moves

	mutex   sync.Mutex
	guess   string      // the opponent's expected move, which heads each line while pondering
	latest  engine.Info // the last report with lines
	current engine.Info // the last report of any kind
}

func (s *session) newReporter(purpose purpose, root chess.Position, choices int) *reporter {
	r := &reporter{console: s.console, root: root, choices: cmp.Or(choices, root.CountMoves())}
	r.wanted = func() bool { return purpose == analyzing || purpose != guessing && s.post.Load() }
	if purpose == pondering {
		r.guess = s.game.Position().SAN(s.expected) + " "
	}
	if purpose == analyzing && r.choices == 0 {
		s.console.Printf("0 0 0 0 (%v)", root.Outcome().Termination)
	}
	return r
}

func (r *reporter) progress(info engine.Info) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.current = info
	if len(info.Lines) > 0 {
		r.latest = info
		r.write(info)
	}
}

// conclude writes the line behind the move, unless that was the last one written.
func (r *reporter) conclude(result engine.Result) {
	if result.Nodes == 0 && result.Depth == 0 && r.wanted() {
		r.console.Printf("0 0 0 0 (%s)", r.root.SAN(result.Move))
	} else if result.Nodes != r.latest.Nodes || result.Move != r.best() {
		r.write(result.Info)
	}
}

func (r *reporter) write(info engine.Info) {
	if !r.wanted() {
		return
	}
	for _, line := range info.Lines {
		if line.Depth == 0 {
			continue
		}
		p, words := r.root, []string{}
		for _, m := range line.Moves {
			words = append(words, p.SAN(m))
			p.Make(m)
		}
		r.console.Printf("%d %d %d %d %d %d %d\t%s%s%s", line.Depth, score(line.Score), centiseconds(info.Time), info.Nodes,
			line.SelDepth, info.NodesPerSecond(), info.TablebaseHits, r.guess, strings.Join(words, " "),
			[...]string{engine.LowerBound: " !", engine.UpperBound: " ?"}[line.Bound])
	}
}

func score(s engine.Score) int {
	const mate = 100_000
	switch {
	case !s.IsMate:
		return s.Centipawns
	case s.Mate > 0:
		return mate + s.Mate
	}
	return -mate + s.Mate
}

func centiseconds(d time.Duration) int64 { return d.Milliseconds() / 10 }

// guessed says that the opponent has played the expected move.
func (r *reporter) guessed() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.guess = ""
}

// best returns the best move so far, or NoMove.
func (r *reporter) best() chess.Move {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.latest.Lines) == 0 || len(r.latest.Lines[0].Moves) == 0 {
		return chess.NoMove
	}
	return r.latest.Lines[0].Moves[0]
}

// status answers ".". The GUI stops asking if it once gets no answer, so there always is one.
func (s *session) status() {
	if !s.doing(analyzing) {
		if s.analyzing {
			s.console.Printf("stat01: 0 0 0 0 0")
		}
		return
	}
	r := s.search.report
	r.mutex.Lock()
	defer r.mutex.Unlock()
	elapsed := time.Since(s.search.began)
	text := fmt.Sprintf("stat01: %d %d %d %d %d", centiseconds(elapsed), r.latest.Nodes, r.current.Depth,
		max(r.choices-r.current.CurrentMoveNumber, 0), r.choices)
	if m := r.current.CurrentMove; m != chess.NoMove {
		text += " " + r.root.SAN(m)
	}
	s.console.Printf("%s", text)
}
