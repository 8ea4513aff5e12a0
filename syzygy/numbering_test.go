package syzygy

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
)

// emptyTable returns a WDL file for m with a random order of pieces and digits, and no data.
func emptyTable(random *rand.Rand, m material) []byte {
	var groups []chess.Piece
	for piece := chess.WhitePawn; piece <= chess.BlackKing; piece++ {
		if m.count(piece) > 0 {
			groups = append(groups, piece)
		}
	}
	random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	priority := func(piece chess.Piece) int {
		if piece.Type() == chess.Pawn {
			return m.count(piece) - maxPieces
		}
		return min(m.count(piece), 2)
	}
	slices.SortStableFunc(groups, func(a, b chess.Piece) int { return priority(a) - priority(b) })

	var kind byte
	files := 1
	digits := len(groups) - 1
	if m.hasPawns() {
		kind = withPawns
		files = 4
		digits = len(groups)
	} else if m.hasLonePiece() {
		digits--
	}
	if m != m.swapped() {
		kind |= differentSides
	}
	data := []byte{0x71, 0xe8, 0x23, 0x5d, kind}
	for range files {
		white, black := random.Perm(digits), random.Perm(digits)
		data = append(data, byte(white[0]|black[0]<<4))
		if m.bothHavePawns() {
			data = append(data, byte(white[1]|black[1]<<4))
		}
		for _, piece := range groups {
			data = append(data, slices.Repeat([]byte{byte(piece | piece<<4)}, m.count(piece))...)
		}
	}
	data = append(data, make([]byte, len(data)%2)...)
	data = append(data, slices.Repeat([]byte{oneValue, 2}, 2*files)...)
	return append(data, make([]byte, 128+checksumSize-len(data))...)
}

const pythonNumber = `
import sys, chess, chess.syzygy
for line in sys.stdin:
    name, data, fen = line.split(maxsplit=2)
    table = chess.syzygy.WdlTable(name + ".rtbw")
    table.data = bytes.fromhex(data)
    table.decompress_pairs = lambda part, number: number + 2
    print(table.probe_wdl_table(chess.Board(fen)))
`

// Real tables of five to seven pieces are too large to keep for tests. What is new in them is how
// positions are numbered, and empty tables are enough to compare that with python-chess.
func TestLargeEndingsAreNumberedAsByPythonChess(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
	random := rand.New(rand.NewPCG(11, 12))
	var questions, got []string
	for _, name := range strings.Fields("KQRBNvKQ KNNNvKRR KRRvKRR KRBvKRB KNNNNNvK KBBvKQ KPPPPPvK KPPPvKPP KPPvKPP KPPvKP KRPPvKRP KQPvKQP KRRvKPP KPPPvKBB") {
		m := named(name)
		for range 100 {
			file, p := &table{data: emptyTable(random, m)}, randomPosition(random, m)
			if err := file.parse(m); err != nil {
				t.Fatalf("%v: %v", m, err)
			}
			part, v, _ := file.find(&p, materialOf(&p))
			number := part.index(&v)
			if number >= part.size {
				t.Errorf("%v is number %d of %d", p, number, part.size)
			}
			questions, got = append(questions, fmt.Sprintf("%v %x %v", m, file.data, p)), append(got, fmt.Sprint(number))
		}
	}
	python := exec.Command(testenv.Python(t), "-c", pythonNumber)
	python.Stdin = strings.NewReader(strings.Join(questions, "\n"))
	out, err := python.CombinedOutput()
	want := strings.Fields(string(out))
	if err != nil || len(want) != len(got) {
		t.Fatalf("%v\n%s", err, out[max(len(out)-1000, 0):])
	}
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("%s: got %s, want %s", questions[i], got[i], want[i])
		}
	}
}
