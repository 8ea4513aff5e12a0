package games_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/games/gamestest"
)

// Two files laid out by hand, so that neither version can drift.
const (
	// 1. Na3 a5 2. Rb1, with one opening ply; and Chess960 castling, from a FEN.
	version1 = "\x01\x00\x00\x00" + "\x03\x00\x01\x02" + "\x00\x00\x00" + "\x24\x8f\x03"
	version2 = "FRAMGAME\x02\x00\x00\x00" + "\x01\x00\x00\x00" + "\x01\x00\x00\x01" +
		"\x1e4k3/8/8/8/8/8/8/RK6 w A - 0 1 " + "\x07" + "\x01" + "\x00\x00\x00\x00"
)

func zipped(text string) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.Bytes()
}

func readAll(data []byte) (list []*games.Game, err error) {
	err = games.Read(bytes.NewReader(data), "some.games.gz", func(g *games.Game) error {
		list = append(list, g.Clone())
		_, err := g.Replay(func(*games.Ply) {})
		return err
	})
	return list, err
}

func TestBothVersionsReadAndJoin(t *testing.T) {
	list, err := readAll(slices.Concat(zipped(version1), zipped(version2), zipped(version1)))
	if err != nil || len(list) != 3 {
		t.Fatalf("%d games, error %v", len(list), err)
	}
	for i, want := range []struct {
		end    string
		scores []int16
		result chess.Result
	}{
		{"rnbqkbnr/1ppppppp/8/p7/8/N7/PPPPPPPP/1RBQKBNR b Kkq - 1 2", []int16{144, -1456}, chess.WhiteWins},
		{"4k3/8/8/8/8/8/8/2KR4 b - - 1 1", []int16{-8}, chess.Draw},
	} {
		end, _ := list[i].Replay(func(*games.Ply) {})
		if end.FEN() != want.end || !slices.Equal(list[i].Scores, want.scores) || list[i].Result != want.result {
			t.Errorf("game %d ends at %v with scores %v and result %v", i, end, list[i].Scores, list[i].Result)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	want := gamestest.Random(t, 1, 30)
	standardAs960, _ := chess.Start960(518, 518)
	want = append(want, &games.Game{Start: &standardAs960, Moves: []uint8{3}, Scores: []int16{-4000}, Result: chess.Draw})
	got, err := readAll(gamestest.Encode(t, want))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the games changed; error %v", err)
	}
	if got, err := readAll(gamestest.Encode(t, nil)); err != nil || len(got) != 0 {
		t.Errorf("a file of no games gave %d, error %v", len(got), err)
	}
}

func TestManyBlocks(t *testing.T) {
	if testing.Short() {
		t.Skip("writes millions of scores")
	}
	var want []*games.Game
	for i := range 40 {
		g := &games.Game{Moves: bytes.Repeat([]byte{byte(i)}, games.MaxPlies), Scores: make([]int16, games.MaxPlies-i), Result: chess.Draw}
		g.Scores[i] = 800
		want = append(want, g)
	}
	err := games.Read(bytes.NewReader(gamestest.Encode(t, want)), "", func(g *games.Game) error {
		if !slices.Equal(g.Moves, want[0].Moves) || !slices.Equal(g.Scores, want[0].Scores) {
			return errors.New("changed")
		}
		want = want[1:]
		return nil
	})
	if err != nil || len(want) > 0 {
		t.Errorf("%d games missing, error %v", len(want), err)
	}
}

func TestScoresAreRoundedAndClamped(t *testing.T) {
	g := &games.Game{Moves: make([]uint8, 6), Scores: []int16{3, 4, -4, 3999, 32000, -32768}, Result: chess.Draw}
	got, err := readAll(gamestest.Encode(t, []*games.Game{g}))
	if err != nil || !slices.Equal(got[0].Scores, []int16{0, 8, -8, 4000, 4000, -4000}) {
		t.Errorf("got %v, error %v", got[0].Scores, err)
	}
}

func TestMoveIndexFollowsTheSortedOrder(t *testing.T) {
	positions := []chess.Position{
		chess.MustParseFEN("r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 1"),
		chess.MustParseFEN("r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R b HAha - 0 1"),
	}
	for _, g := range gamestest.Random(t, 2, 6) {
		_, _ = g.Replay(func(ply *games.Ply) { positions = append(positions, ply.Position) })
	}
	for _, p := range positions {
		moves := p.LegalMoves()
		slices.SortFunc(moves, func(a, b chess.Move) int {
			return cmp.Or(cmp.Compare(a.From(), b.From()), cmp.Compare(a.To(), b.To()), cmp.Compare(a.Promotion(), b.Promotion()))
		})
		for i, move := range moves {
			index, err := games.MoveIndex(&p, move)
			var replayed chess.Move
			_, _ = (&games.Game{Start: &p, Moves: []uint8{index}}).Replay(func(ply *games.Ply) { replayed = ply.Move })
			if err != nil || int(index) != i || replayed != move {
				t.Fatalf("%v in %v has index %d, not %d, and replays as %v; error %v", move, p, index, i, replayed, err)
			}
		}
	}
	if _, err := games.MoveIndex(&positions[0], chess.NoMove); !errors.Is(err, chess.ErrIllegalMove) {
		t.Errorf("an illegal move gave %v", err)
	}
}

func TestTrainable(t *testing.T) {
	const quiet, check = "4k3/P7/8/3pP3/8/8/8/4K2R w K d6 0 1", "4k3/8/8/8/8/8/8/r3K3 w - - 0 1"
	for _, c := range []struct {
		fen, move    string
		score        int
		scored, want bool
	}{
		{quiet, "e1g1", 3992, true, true},
		{quiet, "e1g1", 0, false, false},
		{quiet, "e1g1", 4000, true, false},
		{quiet, "e1g1", -4000, true, false},
		{quiet, "e5d6", 0, true, false},
		{quiet, "a7a8n", 0, true, false},
		{check, "e1e2", 0, true, false},
	} {
		ply := games.Ply{Position: chess.MustParseFEN(c.fen), Scored: c.scored, Score: c.score}
		ply.Move, _ = ply.Position.ParseUCI(c.move)
		if ply.Trainable() != c.want {
			t.Errorf("%+v: got %v", c, !c.want)
		}
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	badSum := zipped(version1)
	badSum[len(badSum)-6]++
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "the file is empty"},
		{[]byte(version2), "not in gzip format"},
		{zipped(`[Event "A PGN file"]`), "not a file of Fram's games"},
		{zipped("FRAMNNUE\x01\x00\x00\x00"), "not a file of Fram's games"},
		{zipped("FRAMGAME\x03\x00\x00\x00"), "format version 3"},
		{zipped("\xff\xff\xff\x00"), "truncated"},
		{zipped(version2[:len(version2)-4]), "truncated"},
		{zipped(strings.Replace(version2, "4k3", "4q3", 1)), "game 1: corrupt: impossible position"},
		{zipped("\x01\x00\x00\x00\x01\x00\x02\x01"), "1 plies, 2 of them opening"},
		{zipped("\x01\x00\x00\x00\x01\x00\x01\x03"), "result 3"},
		{zipped("\x01\x00\x00\x00\x01\x00\x01\x01\x14"), "game 1: corrupt: ply 1 plays move number 21 of 20"},
		{zipped("\x01\x00\x00\x00\x01\x00\x00\x01\x00\xea\x07"), "a score lies beyond"},
		{badSum, "checksum"},
		{append(zipped(version1), "and then some text"...), "other data follows"},
	} {
		if _, err := readAll(c.data); err == nil || !strings.HasPrefix(err.Error(), "some.games.gz: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestDamageNeverPassesUnnoticed(t *testing.T) {
	want := gamestest.Random(t, 3, 3)
	data := gamestest.Encode(t, want)
	for i := range data {
		if _, err := readAll(data[:i]); err == nil {
			t.Fatalf("the first %d of %d bytes were accepted", i, len(data))
		}
		damaged := slices.Clone(data)
		damaged[i] ^= 1 << (i % 8)
		// Some bytes of a gzip header, such as the time, mean nothing.
		if got, err := readAll(damaged); err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("a flipped bit in byte %d changed the games", i)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestWriterRefusals(t *testing.T) {
	var file bytes.Buffer
	w := games.NewWriter(&file)
	for _, g := range []*games.Game{
		{},
		{Result: chess.Draw, Scores: []int16{0}},
		{Result: chess.Draw, Moves: make([]uint8, games.MaxOpening+1)},
		{Result: chess.Draw, Moves: make([]uint8, games.MaxPlies+1), Scores: make([]int16, games.MaxPlies)},
		{Result: chess.Draw, Start: new(chess.Position)},
	} {
		if w.Write(g) == nil {
			t.Errorf("accepted a game of %d moves and %d scores", len(g.Moves), len(g.Scores))
		}
	}
	if err := w.Write(&games.Game{Result: chess.Draw}); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if got, err := readAll(file.Bytes()); err != nil || len(got) != 1 {
		t.Errorf("%d games after the refusals, error %v", len(got), err)
	}
	if err := games.NewWriter(fullDisk{}).Close(); !errors.Is(err, os.ErrClosed) {
		t.Errorf("a failed write gave %v", err)
	}
}

func TestFind(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "games [new]")
	_ = os.Mkdir(dir, 0o700)
	if _, err := games.Find([]string{dir}); err == nil || !strings.Contains(err.Error(), "holds no .games.gz files") {
		t.Errorf("an empty directory gave %v", err)
	}
	for _, name := range []string{"b.games.gz", "a.games.gz", "._a.games.gz", "notes.md"} {
		_ = os.WriteFile(filepath.Join(dir, name), nil, 0o600)
	}
	a, b := filepath.Join(dir, "a.games.gz"), filepath.Join(dir, "b.games.gz")
	if got, err := games.Find([]string{dir, a}); err != nil || !slices.Equal(got, []string{a, b}) {
		t.Errorf("got %v, error %v", got, err)
	}
}

func TestStats(t *testing.T) {
	list, _ := readAll(slices.Concat(zipped(version1), zipped(version2)))
	var s, other games.Stats
	_, _ = s.Add(list[0]), other.Add(list[1])
	s.Merge(&other)
	got := []int64{s.Games, s.WhiteWins, s.Draws, s.BlackWins, s.SetUp, s.Chess960, s.Plies, int64(s.Longest), s.Scored, s.Trainable}
	if !slices.Equal(got, []int64{2, 1, 1, 0, 1, 1, 4, 3, 3, 3}) {
		t.Errorf("counts %v", got)
	}
	if count, points := s.Band(-8, 144); count != 2 || points != 0.75 {
		t.Errorf("the band has %d positions and result %v", count, points)
	}
	if mean, deviation := s.Spread(); math.Abs(mean+440) > 0.01 || math.Abs(deviation-721.1) > 0.1 {
		t.Errorf("mean %v, deviation %v", mean, deviation)
	}
}
