package games

import (
	"math"

	"github.com/framchess/fram/chess"
)

// Stats describes a set of games. The zero Stats is an empty set.
type Stats struct {
	Games, WhiteWins, Draws, BlackWins int64

	SetUp    int64 // games from a position other than the standard start
	Chess960 int64
	Plies    int64
	Longest  int // plies

	Scored, Trainable int64

	// Over the scored positions, for each multiple of ScoreStep from -MaxScore up.
	counts     [2*MaxScore/ScoreStep + 1]int64
	halfPoints [2*MaxScore/ScoreStep + 1]int64 // White's
}

// Add replays a game as a Reader returned it, and counts it.
func (s *Stats) Add(g *Game) error {
	s.Games++
	s.Plies += int64(len(g.Moves))
	s.Longest = max(s.Longest, len(g.Moves))
	result := resultCode(g.Result)
	*[...]*int64{&s.BlackWins, &s.Draws, &s.WhiteWins}[result]++
	if g.Start != nil && *g.Start != chess.Start() {
		s.SetUp++
		if g.Start.IsChess960() {
			s.Chess960++
		}
	}
	_, err := g.Replay(func(ply *Ply) {
		if ply.Scored {
			s.Scored++
			s.counts[scoreSlot(ply.Score)]++
			s.halfPoints[scoreSlot(ply.Score)] += int64(result)
		}
		if ply.Trainable() {
			s.Trainable++
		}
	})
	return err
}

func scoreSlot(score int) int { return (score + MaxScore) / ScoreStep }

// Merge adds the games of other.
func (s *Stats) Merge(other *Stats) {
	s.Games += other.Games
	s.WhiteWins += other.WhiteWins
	s.Draws += other.Draws
	s.BlackWins += other.BlackWins
	s.SetUp += other.SetUp
	s.Chess960 += other.Chess960
	s.Plies += other.Plies
	s.Longest = max(s.Longest, other.Longest)
	s.Scored += other.Scored
	s.Trainable += other.Trainable
	for i := range s.counts {
		s.counts[i] += other.counts[i]
		s.halfPoints[i] += other.halfPoints[i]
	}
}

// Band returns how many positions have a score from low to high inclusive, and White's mean result from them.
func (s *Stats) Band(low, high int) (positions int64, whitePoints float64) {
	var halfPoints int64
	for score := -MaxScore; score <= MaxScore; score += ScoreStep {
		if low <= score && score <= high {
			positions += s.counts[scoreSlot(score)]
			halfPoints += s.halfPoints[scoreSlot(score)]
		}
	}
	return positions, float64(halfPoints) / float64(2*max(positions, 1))
}

// Spread returns the mean of the scores and their standard deviation.
func (s *Stats) Spread() (mean, deviation float64) {
	var square float64
	for score := -MaxScore; score <= MaxScore; score += ScoreStep {
		share := float64(s.counts[scoreSlot(score)]) / float64(max(s.Scored, 1))
		mean += share * float64(score)
		square += share * float64(score*score)
	}
	return mean, math.Sqrt(max(square-mean*mean, 0))
}
