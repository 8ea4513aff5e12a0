package review

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"sync"
)

const journalHeader = "fram review journal 1\n"

// Journal is a file of finished searches, from which an interrupted run resumes. After its header
// each line is a checksum, a key and JSON. The key covers the moves and every setting, so a changed
// input or a changed setting is simply searched anew.
type Journal struct {
	settings string

	mutex   sync.Mutex
	file    *os.File
	size    int64
	earlier map[string]span // what earlier runs left
}

type span struct {
	at   int64
	size int
}

// OpenJournal opens or creates a journal. Settings is whatever else than Options affects a search.
func OpenJournal(path, settings string) (*Journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{settings: settings, file: file, earlier: map[string]span{}}
	if err := j.load(); err != nil {
		_ = file.Close()
		return nil, err
	}
	return j, nil
}

// load skips damaged lines, and leaves a torn last one to be written over.
func (j *Journal) load() error {
	in := bufio.NewReader(j.file)
	header, err := in.Peek(len(journalHeader))
	if len(header) == 0 && err == io.EOF {
		return j.append([]byte(journalHeader))
	}
	if string(header) != journalHeader {
		return fmt.Errorf("%s is not a journal of this version of Fram; move it away", j.file.Name())
	}
	for {
		line, err := in.ReadBytes('\n')
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		sum, entry, _ := bytes.Cut(line, []byte(" "))
		if key, value, ok := bytes.Cut(entry, []byte(" ")); ok && string(sum) == checksum(entry) {
			j.earlier[string(key)] = span{j.size + int64(len(line)-len(value)), len(value)}
		}
		j.size += int64(len(line))
	}
}

func checksum(data []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)) }

func (j *Journal) append(line []byte) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	_, err := j.file.WriteAt(line, j.size)
	if err != nil {
		return err
	}
	j.size += int64(len(line))
	return nil
}

// Len returns how many games and positions earlier runs finished.
func (j *Journal) Len() int { return len(j.earlier) }

// Close closes the file, and removes it if the work is all done or it holds none.
func (j *Journal) Close(done bool) error {
	if err := j.file.Close(); err != nil {
		return err
	}
	if !done && j.size > int64(len(journalHeader)) {
		return nil
	}
	return os.Remove(j.file.Name())
}

// remember returns what the journal holds for a piece of work, or else does it and records the result.
func remember[T any](options Options, work string, do func() (T, error)) (result T, err error) {
	j := options.Journal
	if j == nil {
		return do()
	}
	limits := options.Limits()
	digest := sha256.Sum256(fmt.Appendln(nil, j.settings, limits.Nodes, limits.MoveTime, limits.Depth, work))
	key := fmt.Sprintf("%x", digest[:16])
	if place, ok := j.earlier[key]; ok {
		value := make([]byte, place.size)
		if _, err := j.file.ReadAt(value, place.at); err != nil {
			return result, err
		}
		err = json.Unmarshal(value, &result)
		return result, err
	}
	result, err = do()
	if err != nil {
		return result, err
	}
	value, err := json.Marshal(result)
	if err != nil {
		return result, err
	}
	entry := fmt.Appendf(nil, "%s %s\n", key, value)
	return result, j.append(append([]byte(checksum(entry)+" "), entry...))
}
