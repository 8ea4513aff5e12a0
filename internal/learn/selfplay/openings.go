package selfplay

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/openings"
	"github.com/framchess/fram/internal/sys/packed"
)

// MaxRandomPlies limits Part.RandomPlies.
const MaxRandomPlies = 100

// Kind is a way to make start positions.
type Kind string

// The kinds, as --openings spells them.
const (
	Standard      Kind = "random"
	DoubleFischer Kind = "dfrc"
	Lopsided      Kind = "lopsided"
	Endings       Kind = "endings"
	FromBook      Kind = "book"
)

// Openings says where games start: a mix of one or more parts.
type Openings []Part

// Part is one kind of opening in a mix.
type Part struct {
	Kind        Kind
	Book        *Book   // for FromBook
	RandomPlies int     // then this many random plies, or one more; 0 means none
	Weight      float64 // its share of the games, against the other parts' weights
}

// ParseOpenings reads the value of --openings, such as "random=3,endings,book.epd=0.5", and its books.
func ParseOpenings(ctx context.Context, text string, stdin io.Reader) (Openings, error) {
	var mix Openings
	items := strings.Split(text, ",")
	if isFile(text) { // whatever signs its name has
		items = []string{text + "=1"}
	}
	for _, item := range items {
		name, weight, err := cutWeight(item)
		if err != nil {
			return nil, err
		}
		part := Part{Kind: kindOf(name), Weight: weight}
		part.RandomPlies = part.Kind.usualRandomPlies()
		if part.Kind == FromBook {
			part.Book, err = loadBook(ctx, name, stdin)
			if err != nil {
				return nil, err
			}
		}
		mix = append(mix, part)
	}
	return mix, nil
}

func kindOf(name string) Kind {
	switch kind := Kind(strings.TrimSpace(name)); kind {
	case Standard, DoubleFischer:
		return kind
	case Lopsided, Endings:
		if !isFile(name) { // the first release took these words for books
			return kind
		}
	}
	return FromBook
}

func (k Kind) usualRandomPlies() int {
	switch k {
	case Lopsided:
		return 6
	case FromBook:
		return 2
	case Endings: // they are random already, and one careless move decides them
		return 0
	}
	return 8
}

func loadBook(ctx context.Context, path string, stdin io.Reader) (*Book, error) {
	file, err := cli.OpenContext(ctx, stdin, path)
	if err != nil {
		return nil, fmt.Errorf("--openings is neither random, dfrc, lopsided, endings nor a book: %w", err)
	}
	defer func() { _ = file.Close() }()
	text, err := packed.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cli.InputName(path), err)
	}
	defer func() { _ = text.Close() }()
	positions, err := openings.Read(text, cli.InputName(path))
	if err != nil {
		return nil, err
	}
	return NewBook(positions)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func cutWeight(item string) (name string, weight float64, err error) {
	at := strings.LastIndex(item, "=")
	if at < 0 {
		return item, 1, nil
	}
	weight, err = strconv.ParseFloat(strings.TrimSpace(item[at+1:]), 64)
	if err != nil || !(weight > 0 && weight <= 1e6) {
		return "", 0, cli.Usagef("--openings has %.60q, but a weight must be above 0 and at most 1000000, as in dfrc=2", item)
	}
	return item[:at], weight, nil
}

// SetRandomPlies gives every part the same number of random plies.
func (o Openings) SetRandomPlies(plies int) error {
	for i := range o {
		if plies == 0 && o[i].Kind == Standard {
			return cli.Usagef("--random-plies 0 would play one game over and over; name other --openings")
		}
		o[i].RandomPlies = plies
	}
	return nil
}

// Book is a book in which every position leaves a game to play.
type Book struct {
	positions *openings.Book
	digest    []byte   // of the positions, however the file spells them
	keys      []uint64 // for Job.formerName
}

// NewBook checks every position, so that a bad line cannot stop a run hours later.
func NewBook(positions *openings.Book) (*Book, error) {
	b := &Book{positions: positions}
	hash := sha256.New()
	err := positions.Each(func(p *chess.Position) error {
		text, _ := p.MarshalText() // never fails
		hash.Write(append(text, '\n'))
		b.keys = append(b.keys, p.Key())
		return playable(p)
	})
	b.digest = hash.Sum(nil)
	return b, err
}

// BookOf returns openings that are the given positions, with that many random plies.
func BookOf(randomPlies int, positions ...chess.Position) (Openings, error) {
	book, err := NewBook(openings.Of(positions...))
	return Openings{{Kind: FromBook, Book: book, RandomPlies: randomPlies}}, err
}

func playable(p *chess.Position) error {
	usual := [...]int{chess.Knight: 2, chess.Bishop: 2, chess.Rook: 2, chess.Queen: 1}
	for _, side := range [2]chess.Color{chess.White, chess.Black} {
		pawns := p.Pieces(side, chess.Pawn).Count() // with the pieces that must have been promoted
		for piece := chess.Knight; piece <= chess.Queen; piece++ {
			pawns += max(p.Pieces(side, piece).Count()-usual[piece], 0)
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
