package selfplay

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/learn/games"
)

func numbered(n int) []*games.Game {
	return []*games.Game{{Moves: []uint8{uint8(n)}, Scores: []int16{8}, Result: chess.Draw}}
}

// inFiles returns the number of each game under a final name.
func inFiles(t *testing.T, dir string) (numbers []int) {
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*"+games.Extension))) {
		if err := games.ReadFile(path, func(g *games.Game) error { numbers = append(numbers, int(g.Moves[0])); return nil }); err != nil {
			t.Fatal(err)
		}
	}
	return numbers
}

// kill leaves what a killed process does.
func kill(s *Store) { _, _ = s.out.Close(), s.lock.Close() }

func TestAKillAtAnyByteLosesNoAddedGame(t *testing.T) {
	s := must(OpenStore(t.TempDir(), 10, "run"))
	var ends []int64
	for n := range 2 {
		must(0, s.Add(numbered(n)))
		ends = append(ends, must(s.out.Stat()).Size())
	}
	journal := must(os.ReadFile(s.journal()))
	kill(s)
	for length := range int64(len(journal)) + 1 {
		dir := t.TempDir()
		must(0, os.WriteFile(filepath.Join(dir, ".run-00000.journal"), journal[:length], 0o600))
		s, want := must(OpenStore(dir, 10, "run")), 0
		for _, end := range ends {
			if length >= end {
				want++
			}
		}
		must(0, s.Close())
		if s.Games != int64(want) || len(inFiles(t, dir)) != want {
			t.Fatalf("%d bytes of the journal gave %d games, not %d", length, s.Games, want)
		}
	}
}

func TestStoreResumes(t *testing.T) {
	dir := t.TempDir()
	s := must(OpenStore(dir, 2, "run"))
	first := s.Source(standard(8), 1).Next()
	if _, err := OpenStore(dir, 2, "run"); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("a second writer got %v", err)
	}
	for n := range 3 {
		must(0, s.Add(numbered(n)))
	}
	journal := must(os.ReadFile(s.journal()))
	kill(s)
	must(0, must(OpenStore(dir, 2, "run")).Close())

	// As if the kill had come between making the file and removing its journal.
	must(0, os.WriteFile(s.journal(), journal, 0o600))
	s = must(OpenStore(dir, 2, "run"))
	if next := s.Source(standard(8), 1).Next(); s.Games != 3 || next.Position == first.Position {
		t.Errorf("resumed with %d games, and the opening %v", s.Games, next.Position)
	}
	must(0, s.Add(numbered(3)))
	must(0, s.Close())
	if got := inFiles(t, dir); !reflect.DeepEqual(got, []int{0, 1, 2, 3}) || len(s.Files) != 3 {
		t.Errorf("games %v in %v", got, s.Files)
	}
}

func TestAnyRunRecoversTheJournalsOfDeadOnes(t *testing.T) {
	dir := t.TempDir()
	dead, live := must(OpenStore(dir, 10, "a-0of8")), must(OpenStore(dir, 10, "a-1of8"))
	must(0, dead.Add(numbered(1)))
	must(0, live.Add(numbered(2)))
	kill(dead)

	other := must(OpenStore(dir, 10, "b-0of3"))
	must(0, other.Close())
	if got := inFiles(t, dir); !reflect.DeepEqual(got, []int{1}) || len(other.Recovered) != 1 || other.Games != 0 {
		t.Errorf("games %v, from %v", got, other.Recovered)
	}
	must(0, live.Close())
	if got := inFiles(t, dir); !reflect.DeepEqual(got, []int{1, 2}) {
		t.Errorf("games %v", got)
	}
}
