package selfplay

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/learn/games"
)

const (
	// A game is dropped if its first score is beyond these. Random moves may not decide a game, but unequal
	// material may all but do so: to judge it is what those openings teach.
	maxRandomScore  = 1000
	maxUnequalScore = 1200

	playOutOneIn = 10 // so that the network also sees how won and dead positions end
)

// Opening is the start of a game.
type Opening struct {
	Start    *chess.Position // as in games.Game
	Moves    []uint8
	Scores   []int16        // of the last moves, if an earlier run began the game
	Position chess.Position // after the moves
	MaxScore int            // drop the game if its first score is larger
	PlayOut  bool           // never adjudicate by score

	from *supply
}

// Source deals out a number of openings. It is safe for concurrent use.
type Source struct {
	mutex    sync.Mutex
	random   *rand.Rand
	left     int64
	carried  []*Opening // unfinished games, which go first
	owed     []*supply  // one for each dropped game, so that dropping does not change the mix
	supplies []*supply
}

// supply is one part of the mix.
type supply struct {
	Part
	unused         []int // of the book, shuffled
	dealt, dropped int64
}

// NewSource returns a source for count games, whose openings depend on the seed alone.
func NewSource(o Openings, seed [32]byte, count int64) *Source {
	s := &Source{random: rand.New(rand.NewChaCha8(seed)), left: count}
	for _, part := range o {
		s.supplies = append(s.supplies, &supply{Part: part})
	}
	return s
}

// Next returns an opening that leaves a game to play, or nil if enough have been dealt.
func (s *Source) Next() *Opening {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.left <= 0 {
		return nil
	}
	s.left--
	if len(s.carried) > 0 {
		return shift(&s.carried)
	}
	from := s.choose()
	from.dealt++

	// A book position may end in a move or two whatever is played, so at last it is taken as it stands.
	for try := 0; ; try++ {
		plies := from.RandomPlies
		if try >= 100 {
			plies = 0
		} else if plies > 0 {
			plies += s.random.IntN(2)
		}
		if o := from.draw(s.random, plies); o != nil {
			return o
		}
	}
}

func shift[T any](list *[]T) T {
	first := (*list)[0]
	*list = (*list)[1:]
	return first
}

func (s *Source) choose() *supply {
	if len(s.owed) > 0 {
		return shift(&s.owed)
	}
	// Each part takes the place of the choice so far by its share of the weight so far.
	chosen, total := s.supplies[0], s.supplies[0].Weight
	for _, other := range s.supplies[1:] {
		total += other.Weight
		if s.random.Float64()*total < other.Weight {
			chosen = other
		}
	}
	return chosen
}

// draw returns nil if the random plies end the game.
func (s *supply) draw(random *rand.Rand, plies int) *Opening {
	o := &Opening{Position: chess.Start(), MaxScore: s.maxScore(plies), from: s}
	o.PlayOut = random.IntN(playOutOneIn) == 0
	if s.Kind != Standard {
		o.Position = s.start(random)
		o.Start = new(o.Position)
	}
	for range plies {
		moves := o.Position.LegalMoves()
		m := moves[random.IntN(len(moves))]
		index, err := games.MoveIndex(&o.Position, m)
		o.Moves = append(o.Moves, index)
		o.Position.Make(m)
		if err != nil || playable(&o.Position) != nil {
			return nil
		}
	}
	return o
}

func (s *supply) start(random *rand.Rand) (p chess.Position) {
	switch s.Kind {
	case DoubleFischer:
		p, _ = chess.Start960(random.IntN(960), random.IntN(960)) // the numbers are in range
	case Lopsided:
		p = lopsidedStart(random)
	case Endings:
		p = randomEnding(random)
	default:
		if len(s.unused) == 0 {
			s.unused = random.Perm(s.Book.positions.Len())
		}
		p, _ = s.Book.positions.Position(shift(&s.unused)) // NewBook has checked it
	}
	return p
}

func (s *supply) maxScore(plies int) int {
	switch {
	case s.Kind == Lopsided, s.Kind == Endings:
		return maxUnequalScore
	case plies > 0:
		return maxRandomScore
	}
	return math.MaxInt16
}

// Drop takes back an opening that proved decided, so that another is dealt in its place. It fails
// if hardly any are of use.
func (s *Source) Drop(o *Opening) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	from := o.from
	s.left++
	s.owed = append(s.owed, from)
	from.dropped++
	if from.dropped >= 200 && from.dropped >= from.dealt-from.dealt/100 {
		return fmt.Errorf("%d of %d openings scored beyond ±%d; use fewer random plies, or none to keep them all",
			from.dropped, from.dealt, o.MaxScore)
	}
	return nil
}
