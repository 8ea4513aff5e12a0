package selfplay

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/framchess/fram/internal/learn/games"
)

const (
	// syncEvery bounds what a power cut can lose. A kill loses nothing that was added.
	syncEvery = 10 * time.Second

	// Where files cannot be locked, another run's journal counts as abandoned after this long.
	abandonedAfter = time.Hour
)

// errLocked means that another process holds a lock. Any other failure to lock is the file system's:
// some on clusters have no locks, which is no reason to refuse to work there.
var errLocked = errors.New("locked")

// Store keeps a run's games in files called NAME-00000.games.gz and so on.
//
// Games go at once into a journal, which becomes the file when it is full, when the store is closed or,
// after a kill, when any store in the directory is next opened.
type Store struct {
	Games     int64    // with those of earlier runs of the same name
	Files     []string // oldest first
	Recovered []string // the files made from the journals of killed runs of other names

	slot    // the one being filled
	perFile int
	lock    *os.File
	out     *os.File // the journal, or nil
	entries []byte   // what it holds
	pending int      // how many games that is
	synced  time.Time
	err     error
}

// OpenStore makes the directory if need be, and picks up where an earlier run of that name, or of one of
// its former names, stopped. A file is closed once it has perFile games or more.
func OpenStore(dir string, perFile int, name string, formerNames ...string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock, err := openLock(dir, name)
	if err != nil {
		return nil, err
	}
	s := &Store{slot: slot{dir: dir, name: name}, perFile: perFile, lock: lock}
	err = s.claim()
	if err == nil {
		err = s.count(append(slices.Clone(formerNames), name))
	}
	if err != nil {
		_ = lock.Close()
		return nil, err
	}
	return s, nil
}

func openLock(dir, name string) (*os.File, error) {
	return os.OpenFile(filepath.Join(dir, "."+name+".lock"), os.O_CREATE|os.O_RDWR, 0o666)
}

// claim locks the name, and recovers every journal that has no live writer.
func (s *Store) claim() error {
	// Recovery holds other names' locks for a moment. Taking turns keeps their owners from giving up.
	if turn, err := openLock(s.dir, "recovery"); err == nil {
		defer func() { _ = turn.Close() }()
		_ = lockFile(turn, true)
	}
	if errors.Is(lockFile(s.lock, false), errLocked) {
		return fmt.Errorf("another process is writing the games %s in %s", s.name, s.dir)
	}
	journals, err := findSlots(s.dir, slot.journal)
	if err != nil {
		return err
	}
	for _, j := range journals {
		if j.name != s.name {
			s.recoverOther(j)
		} else if err := j.recover(); err != nil {
			return err
		}
	}
	return nil
}

// recoverOther leaves the journal for a later run if anything is amiss, as this one does not need it.
func (s *Store) recoverOther(j slot) {
	lock, err := openLock(j.dir, j.name)
	if err != nil {
		return
	}
	defer func() { _ = lock.Close() }()
	if err := lockFile(lock, false); err != nil {
		info, statErr := os.Stat(j.journal())
		if errors.Is(err, errLocked) || statErr != nil || time.Since(info.ModTime()) < abandonedAfter {
			return
		}
	}
	if j.recover() == nil && isFile(j.file()) {
		s.Recovered = append(s.Recovered, j.file())
	}
}

// count reads the files of the given names, and moves on to a number that none of them has.
func (s *Store) count(names []string) error {
	slots, err := findSlots(s.dir, slot.file)
	if err != nil {
		return err
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return a.number - b.number })
	for _, found := range slots {
		if !slices.Contains(names, found.name) {
			continue
		}
		s.number = found.number + 1
		s.Files = append(s.Files, found.file())
		err := games.ReadFile(found.file(), func(*games.Game) error {
			s.Games++
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Source returns openings for count more games. They depend on how many games are stored and on any salt,
// so a resumed run never plays those again.
func (s *Store) Source(o Openings, count int64, salt ...any) *Source {
	seed := fmt.Appendln(nil, append([]any{s.name, s.Games, s.number}, salt...)...)
	return NewSource(o, sha256.Sum256(seed), count)
}

// UnfinishedPath is where a run of this name keeps the games that were in play when it stopped.
func (s *Store) UnfinishedPath() string { return filepath.Join(s.dir, "."+s.name+".unfinished") }

// Add stores finished games. After an error it stores no more.
func (s *Store) Add(batch []*games.Game) error {
	if s.err == nil && len(batch) > 0 {
		s.err = s.add(batch)
	}
	return s.err
}

func (s *Store) add(batch []*games.Game) error {
	entry, err := journalEntry(batch)
	if err != nil {
		return err
	}
	if s.out == nil {
		s.out, err = os.Create(s.journal())
		if err != nil {
			return err
		}
	}
	if _, err := s.out.Write(entry); err != nil {
		return err
	}
	s.entries = append(s.entries, entry...)
	s.Games += int64(len(batch))
	s.pending += len(batch)

	// Where locks do not reach across a cluster, a run on another node may take this journal for a dead one.
	// The file that it makes is then replaced by the whole one.
	if s.pending >= s.perFile || !isFile(s.journal()) {
		return s.endFile()
	}
	if time.Since(s.synced) < syncEvery {
		return nil
	}
	s.synced = time.Now()
	return s.out.Sync()
}

func (s *Store) endFile() error {
	if s.out == nil {
		return nil
	}
	_ = s.out.Close() // the file is made from memory
	s.out = nil
	if err := s.seal(s.entries); err != nil {
		return err
	}
	if s.pending > 0 {
		s.Files = append(s.Files, s.file())
		s.number++
	}
	s.entries = s.entries[:0]
	s.pending = 0
	return nil
}

// Close puts the last games into their file.
func (s *Store) Close() error { return errors.Join(s.endFile(), s.lock.Close()) }
