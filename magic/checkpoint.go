package magic

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"time"

	"github.com/framchess/fram/internal/sys/atomicfile"
)

const checkpointVersion = 1

// checkpoint is the file that keeps the progress of a search for keys or of a census. A nil
// checkpoint keeps nothing.
type checkpoint struct {
	path  string
	work  string // describes it, so that other work cannot resume from here
	saved time.Time
}

type checkpointJSON struct {
	Version  int             `json:"version"`
	Work     string          `json:"work"`
	Checksum uint32          `json:"checksum"` // of the state
	State    json.RawMessage `json:"state"`
}

func newCheckpoint(o Options, work string) *checkpoint {
	if o.Checkpoint == "" {
		return nil
	}
	return &checkpoint{o.Checkpoint, fmt.Sprintf("%s, shard %d/%d", work, o.Shard.Index, o.Shard.Count), time.Now()}
}

// load reads the state. If there is no file it saves the state as it is, to learn early whether it can.
func (c *checkpoint) load(state any) error {
	if c == nil {
		return nil
	}
	data, err := readLimited(c.path)
	if errors.Is(err, fs.ErrNotExist) {
		return c.save(state)
	}
	if err != nil {
		return err
	}
	damaged := errorf(ErrMalformed, "%s is not the store of a count or of a search for keys, or is damaged", c.path)
	var file checkpointJSON
	err = json.Unmarshal(data, &file)
	switch {
	case err != nil || file.Work == "":
		return damaged
	case file.Version != checkpointVersion:
		return errorf(ErrVersion, "%s has version %d; this program reads version %d", c.path, file.Version, checkpointVersion)
	case file.Work != c.work:
		return errorf(ErrMismatch, "%s is for %q, not for %q", c.path, file.Work, c.work)
	case file.Checksum != crc32.ChecksumIEEE(file.State):
		return damaged
	}
	if err := json.Unmarshal(file.State, state); err != nil {
		return damaged
	}
	return nil
}

func (c *checkpoint) due() bool { return c != nil && time.Since(c.saved) >= saveInterval }

func (c *checkpoint) save(state any) error {
	if c == nil {
		return nil
	}
	text, err := json.Marshal(state)
	if err != nil {
		return err
	}
	data, err := json.Marshal(checkpointJSON{checkpointVersion, c.work, crc32.ChecksumIEEE(text), text})
	if err != nil {
		return err
	}
	err = atomicfile.WriteFile(c.path, data)
	c.saved = time.Now()
	return err
}

func (c *checkpoint) remove() error {
	if c == nil {
		return nil
	}
	return os.Remove(c.path)
}
