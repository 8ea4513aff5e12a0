package extract

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/framchess/fram/pgn"
)

// shortGame is the length in plies below which two players may well play the same game twice.
const shortGame = 40

// identity is equal for the copies of a game. It is too wide for a collision by chance.
type identity [16]byte

// identify goes by the main line and, unless byMoves, by the players and the result. Annotations do
// not count, unless they are all that a game has.
func identify(g *pgn.Game, byMoves bool) identity {
	data := binary.LittleEndian.AppendUint64(nil, g.Start.Key())
	for i := range g.Moves {
		data = binary.LittleEndian.AppendUint16(data, uint16(g.Moves[i].Move))
	}
	switch {
	case len(g.Moves) == 0:
		data = append(data, g.String()...)
	case !byMoves:
		data = fmt.Appendf(data, "%q %q %v", surname(g.Tags.Get("White")), surname(g.Tags.Get("Black")), g.Result)
		if len(g.Moves) < shortGame {
			days, _ := dateOf(g)
			data = fmt.Appendf(data, "%v %q", days, g.Tags.Get("Round"))
		}
	}
	sum := sha256.Sum256(data)
	return identity(sum[:])
}
