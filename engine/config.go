package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

// Profile is a set of search techniques.
type Profile string

// The profiles. The last two always use the classic evaluation.
const (
	Fram     Profile = "Fram"
	RedQueen Profile = "RedQueen"
	Amundsen Profile = "Amundsen"
)

// Parallel is how several threads share a search.
type Parallel string

// The ways to share a search.
const (
	AutoParallel  Parallel = "Auto" // YoungBrothers for RedQueen, and otherwise LazySMP
	LazySMP       Parallel = "LazySMP"
	YoungBrothers Parallel = "YBWC"
)

// Config holds the options that matter to a Go program, with their types. A zero field means the
// option's default. docs/guis.md gives the ranges. Later releases may add fields, so name those you set.
type Config struct {
	Hash     int // in MiB
	Threads  int
	Parallel Parallel
	MultiPV  int // how many of the best moves get a line
	Profile  Profile

	Classic  bool   // use the hand-written evaluation, not the network
	EvalFile string // a network to use in place of the built-in one

	Elo          int           // play at this rating; 0 leaves the strength to the option Skill Level
	Contempt     int           // centipawns by which the engine dislikes a draw
	MoveOverhead time.Duration // lost on each move outside the engine; negative for none
	Ponder       bool          // the engine will get to think on the opponent's time

	BookFile     string // a Polyglot book to play from
	BestBookMove bool   // always play its heaviest move

	SyzygyPath       string // folders of tablebases, separated as in PATH
	IgnoreFiftyMoves bool   // count as won what the tables win only beyond the 50-move rule

	_ struct{}
}

// NewWith returns an engine with the given configuration. Its errors are those of [Engine.Configure].
func NewWith(c Config) (*Engine, error) {
	e, err := New()
	if err != nil {
		return nil, err
	}
	if err := e.Configure(c); err != nil {
		_ = e.Close()
		return nil, err
	}
	return e, nil
}

// Config returns the present configuration, however it was set.
func (e *Engine) Config() Config {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.typed()
}

// Configure replaces the whole configuration. It acts only on what has changed, so the hash table
// survives unless its size does. An error wraps [ErrOptionValue], and the old configuration stays.
func (e *Engine) Configure(c Config) error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.searcher == nil {
		return ErrClosed
	}
	var undo []assignment
	present := e.typed().assignments()
	for i, wanted := range c.assignments() {
		if wanted == present[i] {
			continue
		}
		old := e.assignment(wanted.name)
		if err := e.set(wanted.name, wanted.value); err != nil {
			for _, a := range slices.Backward(undo) {
				err = errors.Join(err, e.set(a.name, a.value))
			}
			return err
		}
		undo = append(undo, old)
	}
	return nil
}

func (s *settings) typed() Config {
	c := Config{
		Hash: s.hash, Threads: s.threads, Parallel: Parallel(s.parallel), MultiPV: s.multiPV, Profile: Profile(s.profile),
		Classic: s.evaluation == "Classic", EvalFile: s.evalFile,
		Contempt: s.contempt, MoveOverhead: time.Duration(s.overhead) * time.Millisecond, Ponder: s.ponder,
		BestBookMove: s.bookChoice == "Best", SyzygyPath: s.syzygyPath, IgnoreFiftyMoves: !s.fiftyMoveRule,
	}
	if s.limitStrength {
		c.Elo = s.elo
	}
	if s.ownBook {
		c.BookFile = s.bookFile
	}
	if s.overhead == 0 {
		c.MoveOverhead = -1
	}
	return c
}

// assignment is an option's name and a value for it.
type assignment struct{ name, value string }

func (e *Engine) assignment(name string) assignment {
	options := e.options()
	i := slices.IndexFunc(options, func(o option) bool { return o.Name == name })
	return assignment{name, options[i].value()}
}

// assignments spells the configuration as options, which check it and do the work.
func (c Config) assignments() []assignment {
	defaults := defaultSettings()
	overhead := int64(defaults.overhead)
	if c.MoveOverhead != 0 {
		overhead = max(c.MoveOverhead.Milliseconds(), 0)
	}
	evaluation := defaults.evaluation
	if c.Classic {
		evaluation = "Classic"
	}
	bookChoice := defaults.bookChoice
	if c.BestBookMove {
		bookChoice = "Best"
	}
	to := func(name string, value any) assignment { return assignment{name, fmt.Sprint(value)} }
	return []assignment{
		to("Parallel", cmp.Or(c.Parallel, AutoParallel)),
		to("MultiPV", cmp.Or(c.MultiPV, defaults.multiPV)),
		to("Profile", cmp.Or(c.Profile, Fram)),
		to("Evaluation", evaluation),
		to("UCI_Elo", cmp.Or(c.Elo, defaults.elo)),
		to("UCI_LimitStrength", c.Elo != 0),
		to("Contempt", c.Contempt),
		to("Move Overhead", overhead),
		to("Ponder", c.Ponder),
		to("OwnBook", c.BookFile != ""),
		to("BookChoice", bookChoice),
		to("Syzygy50MoveRule", !c.IgnoreFiftyMoves),

		// These take work to do and to undo, so they come last.
		to("EvalFile", c.EvalFile),
		to("BookFile", c.BookFile),
		to("SyzygyPath", c.SyzygyPath),
		to("Threads", cmp.Or(c.Threads, defaults.threads)),
		to("Hash", cmp.Or(c.Hash, defaults.hash)),
	}
}
