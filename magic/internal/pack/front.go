package pack

import (
	"math"
	"math/bits"
	"slices"
)

// noItem marks a step that gave a hole up.
const noItem = -1

// state is a table filled from the left.
type state struct {
	hole   int    // the first free slot
	window uint64 // the slots in use from there on
	banked int    // the prices of what is placed, less the slots used or skipped
	score  int    // banked, less the open holes
	count  int    // of the items placed
	placed [maxBeamItems / 64]uint64
	parent *state
	item   int // that was placed last, or noItem
	place  Place
}

func (s *state) size() int { return s.hole + bits.Len64(s.window) }

func (s *state) has(item int) bool { return s.placed[item/64]>>(item%64)&1 != 0 }

// holes returns how many free slots a window has before its last used one.
func holes(window uint64) int { return bits.Len64(window) - bits.OnesCount64(window) }

// front holds the states that wait to be expanded: the best few for each position of the first
// hole, and only those within a margin of the best of all.
type front struct {
	ring   [65][]state // by hole, each best first; one shape moves the hole by at most 64
	width  int
	margin int
	floor  int    // a state that scores less is dropped
	done   *state // the shortest complete table
}

func (f *front) at(hole int) *[]state { return &f.ring[hole%len(f.ring)] }

// best returns the best score that waits, or math.MinInt if none does.
func (f *front) best() int {
	best := math.MinInt
	for _, states := range &f.ring {
		if len(states) > 0 {
			best = max(best, states[0].score)
		}
	}
	return best
}

// resetFloor puts the floor a margin below the best state that waits.
func (f *front) resetFloor() { f.floor = max(f.best(), math.MinInt/2) - f.margin }

// offer reports whether s is good enough for its position.
func (f *front) offer(s state) bool {
	states := *f.at(s.hole)
	if len(states) == f.width && states[f.width-1].score >= s.score {
		return false
	}
	// Two states with the same window and the same items left have the same future: keep the better.
	for i := range states {
		twin := &states[i]
		if twin.window != s.window || twin.placed != s.placed {
			continue
		}
		if twin.score >= s.score {
			return true
		}
		states = slices.Delete(states, i, i+1)
		break
	}
	states = states[:min(len(states), f.width-1)]
	at := len(states)
	for at > 0 && states[at-1].score < s.score {
		at--
	}
	*f.at(s.hole) = slices.Insert(states, at, s)
	return true
}
