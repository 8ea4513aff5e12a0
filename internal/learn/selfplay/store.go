package selfplay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/sys/atomicfile"
)

// syncEvery bounds what a power cut can lose. A kill loses nothing that was added.
const syncEvery = 10 * time.Second

// Store keeps a run's games in files called NAME-00000.games.gz and so on.
//
// Games go at once into the hidden journal .NAME-00000.journal, which becomes the file when it is
// full, when the store is closed or, after a kill, when it is next opened. A journal is a series of
// small files of games, each after its length, so it has their version and their checksums.
type Store struct {
	// Games counts those of earlier runs with the same name, too.
	Games int64
	Files []string

	dir, name string
	perFile   int
	lock      *os.File
	number    int // of the file being filled
	journal   *os.File
	pending   int // games in the journal
	synced    time.Time
	err       error
}

// OpenStore makes the directory if need be, and picks up where an earlier run of that name stopped.
// A file is closed once it has perFile games or more.
func OpenStore(dir, name string, perFile int) (*Store, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock, err := os.OpenFile(filepath.Join(dir, "."+name+".lock"), os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return nil, err
	}
	s := &Store{dir: dir, name: name, perFile: perFile, lock: lock}
	if heldElsewhere(lock) {
		err = fmt.Errorf("another process is writing the games %s in %s", name, dir)
	} else {
		err = s.resume()
	}
	if err != nil {
		_ = lock.Close()
		return nil, err
	}
	return s, nil
}

func (s *Store) resume() error {
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return err
	}
	var journals []int
	for _, entry := range entries {
		if number, ok := numberIn(entry.Name(), "."+s.name+"-", ".journal"); ok {
			journals = append(journals, number)
		} else if number, ok := numberIn(entry.Name(), s.name+"-", games.Extension); ok {
			s.number, s.Files = max(s.number, number+1), append(s.Files, s.filePath(number))
		}
	}
	for _, number := range journals {
		if err := s.seal(number); err != nil {
			return err
		}
	}
	for _, path := range s.Files {
		if err := games.ReadFile(path, func(*games.Game) error { s.Games++; return nil }); err != nil {
			return err
		}
	}
	return nil
}

func numberIn(name, prefix, suffix string) (int, bool) {
	name, hasPrefix := strings.CutPrefix(name, prefix)
	name, hasSuffix := strings.CutSuffix(name, suffix)
	number, err := strconv.Atoi(name)
	return number, hasPrefix && hasSuffix && err == nil && name == fmt.Sprintf("%05d", number)
}

func (s *Store) filePath(number int) string {
	return filepath.Join(s.dir, fmt.Sprintf("%s-%05d%s", s.name, number, games.Extension))
}

func (s *Store) journalPath(number int) string {
	return filepath.Join(s.dir, fmt.Sprintf(".%s-%05d.journal", s.name, number))
}

// Add stores finished games. After an error it stores no more.
func (s *Store) Add(batch []*games.Game) error {
	if s.err == nil && len(batch) > 0 {
		s.err = s.add(batch)
	}
	return s.err
}

func (s *Store) add(batch []*games.Game) (err error) {
	entry := bytes.NewBuffer(make([]byte, 4))
	w := games.NewWriter(entry)
	for _, g := range batch {
		err = cmp.Or(err, w.Write(g))
	}
	if err := cmp.Or(err, w.Close()); err != nil {
		return err
	}
	binary.LittleEndian.PutUint32(entry.Bytes(), uint32(entry.Len()-4))

	if s.journal == nil {
		if s.journal, err = os.Create(s.journalPath(s.number)); err != nil {
			return err
		}
	}
	if _, err := s.journal.Write(entry.Bytes()); err != nil {
		return err
	}
	s.Games, s.pending = s.Games+int64(len(batch)), s.pending+len(batch)
	if s.pending >= s.perFile {
		return s.endFile()
	}
	if time.Since(s.synced) < syncEvery {
		return nil
	}
	s.synced = time.Now()
	return s.journal.Sync()
}

func (s *Store) endFile() error {
	if s.journal == nil {
		return nil
	}
	err := s.journal.Close()
	s.journal, s.pending = nil, 0
	return cmp.Or(err, s.seal(s.number))
}

// seal turns a journal into its file. If that fails, the journal stays for the next run.
func (s *Store) seal(number int) error {
	path, journal := s.filePath(number), s.journalPath(number)
	data, err := os.ReadFile(journal)
	if err != nil {
		return err
	}
	// The file is already there if a kill came just before the journal's removal.
	_, err = os.Stat(path)
	if entries := soundEntries(data); errors.Is(err, fs.ErrNotExist) && len(entries) > 0 {
		if err := atomicfile.Write(path, func(out io.Writer) error {
			w := games.NewWriter(out)
			return cmp.Or(games.Read(bytes.NewReader(entries), journal, w.Write), w.Close())
		}); err != nil {
			return fmt.Errorf("%w (its games wait in %s for the next run)", err, journal)
		}
		s.number, s.Files = max(s.number, number+1), append(s.Files, path)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Remove(journal)
}

// soundEntries joins a journal's entries, without any that was cut short or damaged.
func soundEntries(data []byte) (joined []byte) {
	for len(data) >= 4 && int64(binary.LittleEndian.Uint32(data)) <= int64(len(data)-4) {
		entry := data[4:][:binary.LittleEndian.Uint32(data)]
		if len(entry) > 0 && games.Read(bytes.NewReader(entry), "", func(*games.Game) error { return nil }) == nil {
			joined = append(joined, entry...)
		}
		data = data[4+len(entry):]
	}
	return joined
}

// Close puts the last games into their file.
func (s *Store) Close() error { return cmp.Or(s.endFile(), s.lock.Close()) }
