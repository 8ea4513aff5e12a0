package loop

import (
	"context"
	"math"
	"time"
)

// How far into a piece each stage ends. The rest is for handing back.
const (
	playEnds     = 0.83
	trainingEnds = 0.87
	matchEnds    = 0.97
)

const finalRate = 0.02 // of the first

// schedule shares out the time of one call of Run.
type schedule struct {
	began  time.Time
	length time.Duration

	done, pieces       int // pieces is 0 for a run that is not cut up
	first, generations int
}

func newSchedule(o *Options, piecesDone int, began time.Time) schedule {
	s := schedule{began: began, length: o.Time, pieces: o.Pieces, generations: o.Generations}
	if s.pieces > 0 {
		s.done = piecesDone
		s.length /= time.Duration(s.pieces)
	}
	return s
}

// start is called as play begins. Only a piece, which must end on time, has to pay for setting up.
func (s *schedule) start(generation int) {
	s.first = generation
	if s.pieces == 0 {
		s.began = time.Now()
	}
}

// playTime is how long after began the last generation stops playing.
func (s *schedule) playTime() time.Duration {
	if s.pieces == 0 {
		return s.length
	}
	return time.Duration(playEnds * float64(s.length))
}

// allPlayTime is that of all the pieces, since games go on from one to the next.
func (s *schedule) allPlayTime() time.Duration { return s.playTime() * time.Duration(max(s.pieces, 1)) }

func (s *schedule) endOfPlay() time.Time { return s.began.Add(s.playTime()) }

// until returns a context that ends so far into a piece. Other runs take the time that they need.
func (s *schedule) until(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	if s.pieces == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, s.began.Add(time.Duration(share*float64(s.length))))
}

// share returns how much of this call's play is over, once the given generation is made.
func (s *schedule) share(generation int) float64 {
	share := float64(time.Since(s.began)) / float64(max(s.playTime(), 1))
	if s.generations > 0 {
		share = max(share, float64(generation-s.first)/float64(s.generations))
	}
	return min(share, 1)
}

// rate returns the part of the first learning rate that is left at a share: half a cosine over all the pieces.
func (s *schedule) rate(share float64) float64 {
	done := (float64(s.done) + share) / float64(max(s.pieces, 1))
	return finalRate + (1-finalRate)*(1+math.Cos(math.Pi*done))/2
}
