package selfplay

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/learn/games"
)

const (
	// MaxRandomPlies limits Openings.RandomPlies.
	MaxRandomPlies = 100

	lopsidedScore = 1000 // random moves that leave more than this are thrown away
	playOutOneIn  = 10   // so that the network also sees how won and dead positions end
)

// Openings says where games start.
type Openings struct {
	Book          []chess.Position // taken in a random order; none means the standard start
	DoubleFischer bool             // in place of the standard start
	RandomPlies   int              // then this many random plies, or one more; 0 means none
}

// Opening is the unscored start of a game.
type Opening struct {
	Start    *chess.Position // as in games.Game
	Moves    []uint8
	Position chess.Position // after them
	MaxScore int            // drop the game if its first score is larger
	PlayOut  bool           // never adjudicate by score
}

// ReadBook reads one position a line, as EPD or FEN.
func ReadBook(in io.Reader) ([]chess.Position, error) {
	var book []chess.Position
	r := epd.NewReader(in)
	for record, err := range r.All() {
		if err != nil {
			return nil, err
		}
		if err := playable(&record.Position); err != nil {
			return nil, fmt.Errorf("line %d: %w", r.Line(), err)
		}
		book = append(book, record.Position)
	}
	if len(book) == 0 {
		return nil, errors.New("it holds no positions")
	}
	return book, nil
}

func playable(p *chess.Position) error {
	for _, side := range [2]chess.Color{chess.White, chess.Black} {
		pawns := p.Pieces(side, chess.Pawn).Count() // with the pieces that must have been promoted
		for piece, usual := range map[chess.PieceType]int{chess.Knight: 2, chess.Bishop: 2, chess.Rook: 2, chess.Queen: 1} {
			pawns += max(p.Pieces(side, piece).Count()-usual, 0)
		}
		if pawns > 8 {
			return fmt.Errorf("%v has more pieces than a game can give it", side)
		}
	}
	if outcome := chess.NewGameFrom(*p).OutcomeWithClaims(); outcome.Over() {
		return fmt.Errorf("the game is already over, by %v", outcome.Termination)
	}
	return nil
}

// Source deals out a number of openings. It is safe for concurrent use.
type Source struct {
	openings Openings

	mutex                sync.Mutex
	random               *rand.Rand
	unused               []int // of the book, shuffled
	left, dealt, dropped int64
}

// NewSource returns a source for count games, whose openings depend on the seed alone.
func NewSource(o Openings, seed [32]byte, count int64) *Source {
	return &Source{openings: o, random: rand.New(rand.NewChaCha8(seed)), left: count}
}

// Next returns an opening that leaves a game to play, or nil if enough have been dealt.
func (s *Source) Next() *Opening {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.left <= 0 {
		return nil
	}
	s.left, s.dealt = s.left-1, s.dealt+1
	// A book position may end in a move or two whatever is played, so at last it is taken as it stands.
	for try := 0; ; try++ {
		plies := s.openings.RandomPlies
		if try >= 100 {
			plies = 0
		} else if plies > 0 {
			plies += s.random.IntN(2)
		}
		if o := s.draw(plies); o != nil {
			return o
		}
	}
}

func (s *Source) draw(plies int) *Opening {
	o := &Opening{Position: chess.Start(), MaxScore: math.MaxInt16, PlayOut: s.random.IntN(playOutOneIn) == 0}
	if book := s.openings.Book; len(book) > 0 {
		if len(s.unused) == 0 {
			s.unused = s.random.Perm(len(book))
		}
		o.Start, s.unused = &book[s.unused[0]], s.unused[1:]
	} else if s.openings.DoubleFischer {
		start, _ := chess.Start960(s.random.IntN(960), s.random.IntN(960)) // the numbers are in range
		o.Start = &start
	}
	if o.Start != nil {
		o.Position = *o.Start
	}
	for range plies {
		moves := o.Position.LegalMoves()
		m := moves[s.random.IntN(len(moves))]
		index, err := games.MoveIndex(&o.Position, m)
		o.Moves, o.MaxScore = append(o.Moves, index), lopsidedScore
		if o.Position.Make(m); err != nil || chess.NewGameFrom(o.Position).OutcomeWithClaims().Over() {
			return nil
		}
	}
	return o
}

// Drop takes back an opening that proved lopsided, so that another is dealt in its place. It fails
// if hardly any are of use.
func (s *Source) Drop() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.left, s.dropped = s.left+1, s.dropped+1; s.dropped >= 200 && s.dropped >= s.dealt-s.dealt/100 {
		return fmt.Errorf("%d of %d openings scored beyond ±%d; use fewer random plies, or none to keep them all", s.dropped, s.dealt, lopsidedScore)
	}
	return nil
}
