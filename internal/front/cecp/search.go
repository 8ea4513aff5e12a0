package cecp

import (
	"context"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

// purpose is what a search is for.
type purpose int

const (
	moving    purpose = iota
	guessing          // at the opponent's move, in order to ponder on it
	pondering         // becomes moving if the guess was right
	analyzing
)

// search is one search, on a goroutine of its own.
type search struct {
	purpose purpose
	limits  engine.Limits
	began   time.Time // on the engine's clock
	report  *reporter
	cancel  context.CancelFunc
	hit     chan struct{} // closed when pondering becomes moving

	done   chan struct{}
	result engine.Result // these may be read once done is closed
	err    error
}

// guessLimits are for a move that is good enough to expect or to hint at, and comes at once.
func guessLimits() engine.Limits {
	return engine.Limits{Depth: 12, MoveTime: 200 * time.Millisecond, Analysis: true}
}

func (s *session) doing(p purpose) bool { return s.search != nil && s.search.purpose == p }

// thinking reports whether the engine owes the GUI a move.
func (s *session) thinking() bool { return s.doing(moving) }

func (s *session) playing() bool { return s.started && !s.forced && s.game != nil }

func (s *session) onMove() bool {
	if !s.playing() {
		return false
	}
	p := s.game.Position()
	return p.Turn() == s.side
}

// settle starts the search that the session's state calls for, unless one is running.
func (s *session) settle() {
	switch {
	case s.search != nil || s.editor != nil:
	case s.analyzing:
		s.analyze()
	case !s.playing():
	case s.announceEnd():
	case s.onMove():
		s.start(moving, s.game, s.moveLimits(s.game))
	case s.ponder && s.clock.nodeRate == 0:
		s.startPondering()
	}
}

func (s *session) moveLimits(game *chess.Game) engine.Limits {
	limits, p := s.clock.limits(game.Len()), game.Position()
	if game == s.game && len(s.excluded) > 0 {
		limits.Moves = without(p.LegalMoves(), s.excluded)
	}
	if limits.Clock == nil && p.CountMoves() == 1 {
		limits.Depth = 1 // on a clock the engine sees to this itself
	}
	return limits
}

func (s *session) startPondering() {
	if s.expected == chess.NoMove {
		s.start(guessing, s.game, guessLimits())
		return
	}
	game := s.game.Clone()
	if game.Play(s.expected) == nil && ending(game) == "" {
		s.start(pondering, game, s.moveLimits(game))
	}
}

func (s *session) analyze() {
	p, ok := s.position()
	if !ok {
		return
	}
	limits := engine.Limits{Analysis: true}
	if len(s.excluded) > 0 {
		limits.Moves = without(p.LegalMoves(), s.excluded)
		if len(limits.Moves) == 0 {
			return
		}
	}
	s.start(analyzing, s.game, limits)
}

func (s *session) start(purpose purpose, game *chess.Game, limits engine.Limits) {
	ctx, cancel := context.WithCancel(context.Background())
	game = game.Clone() // the session's own may change before the search has stopped
	job := &search{purpose: purpose, began: time.Now(), cancel: cancel, done: make(chan struct{})}
	job.report = s.newReporter(purpose, game.Position(), len(limits.Moves))
	if purpose == pondering {
		job.hit = make(chan struct{})
		limits.Ponder = job.hit
	}
	job.limits, s.search = limits, job
	go func() {
		defer close(job.done)
		defer cancel()
		job.result, job.err = s.engine.Analyze(ctx, game, limits, job.report.progress)
	}()
}

// ponderHit turns pondering into thinking, if m, which has just been played, is the expected move.
func (s *session) ponderHit(m chess.Move) bool {
	job := s.search
	if !s.doing(pondering) || m != s.expected {
		return false
	}
	if limits := s.moveLimits(s.game); !stillAllows(limits, job.limits) || len(s.excluded) > 0 {
		return false
	}
	job.purpose, job.began = moving, time.Now()
	job.report.guessed()
	close(job.hit)
	return true
}

// abandon stops any search and throws its result away.
func (s *session) abandon() {
	if s.search != nil {
		s.search.cancel()
		<-s.search.done
		s.search = nil
	}
}

func (s *session) moveNow(string) error {
	if s.thinking() {
		s.search.cancel()
		<-s.search.done
		s.finish()
	}
	return nil
}

func (s *session) stopPondering() {
	s.ponder = false
	if s.doing(pondering) || s.doing(guessing) {
		s.abandon()
	}
}

func (s *session) stopAnalyzing() {
	if s.analyzing {
		s.analyzing = false
		s.abandon()
	}
}

// finish acts on a search for a move or a guess that has ended.
func (s *session) finish() {
	job := s.search
	s.search = nil
	switch {
	case job.err != nil:
		s.alert("%v", job.err)
		s.forced = true
	case job.purpose == guessing:
		s.expected = job.result.Move
	default:
		job.report.conclude(job.result)
		s.move(job.result, time.Since(job.began))
	}
	s.resume()
}

// move plays the engine's move, or resigns instead.
func (s *session) move(result engine.Result, spent time.Duration) {
	before := s.game.Position()
	s.manners.note(result)
	if s.manners.resigns() && !s.clock.opponentMayFlag() {
		s.console.Printf("resign")
		s.forced = true
		return
	}
	s.clock.charge(s.game.Len(), spent, result.Nodes)
	if err := s.game.Play(result.Move); err != nil {
		s.alert("%v", err)
		s.forced = true
		return
	}
	s.positionChanged()
	s.expected = result.Ponder

	// A draw that the move brings about must be claimed before it, or the opponent may move first.
	wanted := s.manners.wantsDraw(&before)
	if claimable(s.game) || wanted && ending(s.game) == "" && !s.clock.opponentMayFlag() {
		s.console.Printf("offer draw")
	}
	s.console.Printf("move %s", s.spell(&before, result.Move))
	s.announceEnd()
}

func (s *session) hint() {
	p, ok := s.position()
	if !ok {
		return
	}
	m := s.expected
	if s.doing(analyzing) {
		m = s.search.report.best()
	}
	if m == chess.NoMove {
		s.abandon()
		result, _ := s.engine.Search(context.Background(), s.game, guessLimits())
		m, s.expected = result.Move, result.Move
	}
	if m != chess.NoMove {
		s.console.Printf("Hint: %s", s.spell(&p, m))
	}
}

func (s *session) showBook() {
	s.abandon()
	p, _ := s.position()
	moves, total := s.engine.BookMoves(p), 0
	for _, m := range moves {
		total += m.Weight
	}
	for _, m := range moves {
		s.console.Printf(" %-7s %5.1f%%", p.SAN(m.Move), 100*float64(m.Weight)/float64(max(total, 1)))
	}
	if len(moves) == 0 {
		s.console.Printf(" No book moves.")
	}
	s.console.Printf("")
}
