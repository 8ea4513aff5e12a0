package selfplay

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/sys/atomicfile"
)

const (
	unfinishedMagic   = "FRAMOPEN"
	unfinishedVersion = 1
)

// unfinishedHeader starts a file of unfinished games. A .games.gz file follows, whose results mean nothing.
type unfinishedHeader struct {
	Magic     [len(unfinishedMagic)]byte
	Version   uint32
	PlayedOut uint32 // how many of the games, the first ones, are never adjudicated by score
}

// goOn returns the opening that continues an unfinished game.
func goOn(g *games.Game, playOut bool) (*Opening, error) {
	p, err := g.Replay(func(*games.Ply) {})
	if err != nil {
		return nil, err
	}
	if len(g.Scores) >= MaxPlies {
		return nil, errors.New("it is too long")
	}
	o := &Opening{Start: g.Start, Moves: g.Moves, Scores: g.Scores, Position: p, MaxScore: math.MaxInt16, PlayOut: playOut}
	return o, playable(&p)
}

// Resume makes a new source deal out first the games that Suspend left in a file, if there is one. It
// removes the file, so that no kill can make a game count twice, and returns how many games it held.
func (s *Source) Resume(path string) (int, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	s.carried, err = decodeUnfinished(data, path)
	if err != nil {
		return 0, fmt.Errorf("%w (remove the file to go on without its unfinished games)", err)
	}
	// If no game has ended since the last run began, the seed is the same as then.
	seed := sha256.Sum256(binary.LittleEndian.AppendUint64(data, s.random.Uint64()))
	s.random = rand.New(rand.NewChaCha8(seed))
	return len(s.carried), os.Remove(path)
}

func decodeUnfinished(data []byte, path string) (list []*Opening, err error) {
	var h unfinishedHeader
	size, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || string(h.Magic[:]) != unfinishedMagic {
		return nil, fmt.Errorf("%s: not a file of unfinished games", path)
	}
	if h.Version != unfinishedVersion {
		return nil, fmt.Errorf("%s: format version %d, but this Fram reads version %d", path, h.Version, unfinishedVersion)
	}
	err = games.Read(bytes.NewReader(data[size:]), path, func(g *games.Game) error {
		o, err := goOn(g.Clone(), int64(len(list)) < int64(h.PlayedOut))
		list = append(list, o)
		return err
	})
	return list, err
}

// Suspend stops the player's games, and saves them in a file with any that the source resumed but has not
// dealt. It returns how many it saved.
func (s *Source) Suspend(p Player, path string) (int, error) {
	inPlay, pauseErr := p.Pause()
	var playedOut, rest []*games.Game
	for _, o := range slices.Concat(inPlay, s.carried) {
		g := &games.Game{Start: o.Start, Moves: o.Moves, Scores: o.Scores, Result: chess.Draw}
		switch {
		case len(o.Scores) == 0: // nothing is lost with it
		case o.PlayOut:
			playedOut = append(playedOut, g)
		default:
			rest = append(rest, g)
		}
	}
	all := slices.Concat(playedOut, rest)
	if len(all) == 0 {
		return 0, pauseErr
	}
	err := atomicfile.Write(path, func(out io.Writer) error {
		h := unfinishedHeader{Version: unfinishedVersion, PlayedOut: uint32(len(playedOut))}
		copy(h.Magic[:], unfinishedMagic)
		if err := binary.Write(out, binary.LittleEndian, h); err != nil {
			return err
		}
		return games.WriteAll(out, all)
	})
	if err != nil {
		return 0, err
	}
	return len(all), pauseErr
}
