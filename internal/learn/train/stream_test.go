package train

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/games/gamestest"
)

func TestPermutation(t *testing.T) {
	for _, size := range []int{1, 2, 3, 64, 65, 1000, 40_000} {
		p := newPermutation(size, uint64(size))
		seen := make([]bool, size)
		near := 0
		for i := range size {
			seen[p.at(i)] = true
			if gap := p.at(i) - p.at((i+1)%size); -size/20 < gap && gap < size/20 {
				near++
			}
		}
		if slices.Contains(seen, false) {
			t.Errorf("size %d: a place is missed", size)
		}
		if share := float64(near) / float64(size); size >= 1000 && math.Abs(share-0.0975) > 0.03 {
			t.Errorf("size %d: %.3f of neighbours stay near each other, want 0.0975", size, share)
		}
	}
}

func TestEveryEpochHasEachTrainingSampleOnce(t *testing.T) {
	lists := [][]*games.Game{gamestest.Random(t, 1, 60), gamestest.Random(t, 2, 60)}
	data, err := survey(t.Context(), []string{gamestest.File(t, gamestest.Encode(t, lists[0])), gamestest.File(t, gamestest.Encode(t, lists[1]))}, 2)
	if err != nil {
		t.Fatal(err)
	}
	recipe := DefaultRecipe()
	recipe.Validation = 0.2
	want := map[Sample]int{}
	file := map[Sample]int{}
	total := 0
	held := 0
	for i, list := range lists {
		for _, g := range list {
			if data.heldOut(gameKey(g), recipe.Validation) {
				held++
				continue
			}
			_, _ = g.Replay(func(ply *games.Ply) {
				if s, ok := NewSample(ply); ok {
					want[s]++
					file[s] = i
					total++
				}
			})
		}
	}
	if held < 12 || held > 36 {
		t.Errorf("%d of 120 games are held out, want about 24", held)
	}
	for _, recipe.PoolBytes = range []int64{1 << 30, data.Positions * sampleBytes / 4} {
		s := newStream(data, &recipe, Cursor{})
		room, epochs := cap(s.pool), [2][]Sample{}
		for i := range epochs {
			epochs[i] = make([]Sample, total)
			for batch := range slices.Chunk(epochs[i], 1500) {
				if err := s.next(t.Context(), batch); err != nil {
					t.Fatal(err)
				}
			}
			got, fromSecond := map[Sample]int{}, 0
			for j, sample := range epochs[i] {
				got[sample]++
				if j < 200 {
					fromSecond += file[sample]
				}
			}
			if !maps.Equal(got, want) {
				t.Errorf("%d parts: epoch %d is not the training set", s.parts, i)
			}
			if fromSecond < 30 || fromSecond > 170 {
				t.Errorf("%d parts: %d of the first 200 samples are from the second file", s.parts, fromSecond)
			}
		}
		if slices.Equal(epochs[0], epochs[1]) || cap(s.pool) != room || int64(room)*sampleBytes > recipe.PoolBytes {
			t.Errorf("%d parts: the epochs are alike, or the pool has grown from %d to %d", s.parts, room, cap(s.pool))
		}
	}
}
