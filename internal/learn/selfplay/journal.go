package selfplay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/sys/atomicfile"
)

// slot is one numbered file of a run. Until the file is whole, its games are in a hidden journal: a series
// of small files of games, each after its length, so that it has their version and their checksums.
type slot struct {
	dir, name string
	number    int
}

func (s slot) file() string {
	return filepath.Join(s.dir, fmt.Sprintf("%s-%05d%s", s.name, s.number, games.Extension))
}

func (s slot) journal() string {
	return filepath.Join(s.dir, fmt.Sprintf(".%s-%05d.journal", s.name, s.number))
}

// findSlots returns the directory's slots for which path, slot.file or slot.journal, exists.
func findSlots(dir string, path func(slot) string) ([]slot, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	pattern := regexp.MustCompile(`^\.?([^.]+)-(\d+)\.`)
	var slots []slot
	for _, entry := range entries {
		match := pattern.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		number, _ := strconv.Atoi(match[2]) // the comparison below refuses an overflow
		if s := (slot{dir, match[1], number}); filepath.Base(path(s)) == entry.Name() {
			slots = append(slots, s)
		}
	}
	return slots, nil
}

func journalEntry(batch []*games.Game) ([]byte, error) {
	entry := bytes.NewBuffer(make([]byte, 4))
	if err := games.WriteAll(entry, batch); err != nil {
		return nil, err
	}
	binary.LittleEndian.PutUint32(entry.Bytes(), uint32(entry.Len()-4))
	return entry.Bytes(), nil
}

// recover turns the journal of a killed run into its file.
func (s slot) recover() error {
	_, err := os.Stat(s.file())
	if err == nil { // the kill came just before the journal's removal
		return os.Remove(s.journal())
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	journal, err := os.ReadFile(s.journal())
	if err != nil {
		return err
	}
	return s.seal(journal)
}

// seal writes a journal's games to the file and removes the journal. If that fails, the journal stays
// for the next run.
func (s slot) seal(journal []byte) error {
	if entries := soundEntries(journal); len(entries) > 0 {
		err := atomicfile.Write(s.file(), func(out io.Writer) error {
			w := games.NewWriter(out)
			if err := games.Read(bytes.NewReader(entries), s.journal(), w.Write); err != nil {
				return err
			}
			return w.Close()
		})
		if err != nil {
			return fmt.Errorf("%w (its games wait in %s for the next run)", err, s.journal())
		}
	}
	if err := os.Remove(s.journal()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// soundEntries joins a journal's entries, without any that was cut short or damaged.
func soundEntries(data []byte) (joined []byte) {
	skip := func(*games.Game) error { return nil }
	for len(data) >= 4 {
		length := int64(binary.LittleEndian.Uint32(data))
		if length > int64(len(data)-4) {
			break
		}
		entry := data[4:][:length]
		if length > 0 && games.Read(bytes.NewReader(entry), "", skip) == nil {
			joined = append(joined, entry...)
		}
		data = data[4+length:]
	}
	return joined
}
