package loop

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/atomicfile"
)

// What a run's directory holds beside its generations.
const (
	latestFile  = "latest.nnue"
	bestFile    = "best.nnue"
	stateFile   = "loop.json"
	logFile     = "loop.log"
	gamesFolder = "games"
)

func generationFile(number int) string { return fmt.Sprintf("generation-%04d.nnue", number) }

const stateVersion = 1

// state is what the networks and the games do not tell. The first release kept none.
type state struct {
	Version int    `json:"version"`
	Start   string `json:"start"`  // the SHA-256 of generation 0
	Best    int    `json:"best"`   // the generation in bestFile
	Pieces  int    `json:"pieces"` // how many are done
}

// folder is a run's directory. Its files are replaced in an order that lets a kill lose no generation.
type folder struct {
	state
	dir      string
	latest   *nnue.Network
	number   int // of latest
	out, log io.Writer
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// openFolder reads what an earlier run from the same start has left, if anything. It writes nothing.
func openFolder(dir string, start *nnue.Network, out, log io.Writer) (*folder, error) {
	f := &folder{dir: dir, latest: start, out: out, log: log}
	digest, err := digestOf(start)
	if err != nil {
		return nil, err
	}
	f.state, err = f.readState()
	if errors.Is(err, fs.ErrNotExist) {
		f.state = state{Version: stateVersion, Start: digest}
		return f, nil
	}
	if err != nil {
		return nil, err
	}
	if f.Start != digest {
		return nil, fmt.Errorf("%s holds a run from another network; start from its %s to go on with it, or choose another directory",
			dir, generationFile(0))
	}
	return f, f.loadLatest()
}

func digestOf(n *nnue.Network) (string, error) {
	data, err := n.Encode()
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

func (f *folder) readState() (s state, err error) {
	text, err := os.ReadFile(f.path(stateFile))
	if errors.Is(err, fs.ErrNotExist) {
		return f.impliedState()
	}
	if err != nil {
		return s, err
	}
	if err := json.Unmarshal(text, &s); err != nil {
		return s, fmt.Errorf("%s: corrupt: %w", f.path(stateFile), err)
	}
	if s.Version != stateVersion {
		return s, fmt.Errorf("%s: format version %d, but this Fram reads version %d", f.path(stateFile), s.Version, stateVersion)
	}
	return s, nil
}

// impliedState is for a directory that has only its generations.
func (f *folder) impliedState() (state, error) {
	start, err := nnue.Load(f.path(generationFile(0)))
	if err != nil {
		return state{}, err
	}
	digest, err := digestOf(start)
	return state{Version: stateVersion, Start: digest}, err
}

func (f *folder) loadLatest() error {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		var number int
		_, err := fmt.Sscanf(entry.Name(), "generation-%d", &number)
		if err == nil && entry.Name() == generationFile(number) {
			f.number = max(f.number, number)
		}
	}
	f.latest, err = nnue.Load(f.path(generationFile(f.number)))
	return err
}

// settle writes what a new directory lacks, or a copy, or one whose run was killed between two files.
func (f *folder) settle() error {
	if err := f.saveLatest(); err != nil {
		return err
	}
	if _, err := os.Stat(f.path(bestFile)); errors.Is(err, fs.ErrNotExist) {
		if err := copyFile(f.path(bestFile), f.path(generationFile(f.Best))); err != nil {
			return err
		}
	}
	return f.saveState()
}

// add saves the next generation.
func (f *folder) add(n *nnue.Network) error {
	next := *f
	next.latest = n
	next.number++
	if err := next.saveLatest(); err != nil {
		return err
	}
	*f = next
	return nil
}

// saveLatest never leaves in latestFile a network that is not also a generation.
func (f *folder) saveLatest() error {
	data, err := f.latest.Encode()
	if err != nil {
		return err
	}
	if err := atomicfile.WriteFile(f.path(generationFile(f.number)), data); err != nil {
		return err
	}
	return atomicfile.WriteFile(f.path(latestFile), data)
}

func (f *folder) saveState() error {
	text, err := json.MarshalIndent(f.state, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(f.path(stateFile), append(text, '\n'))
}

func (f *folder) loadBest() (*nnue.Network, error) { return nnue.Load(f.path(bestFile)) }

// crown makes the latest generation the best.
func (f *folder) crown() error {
	if err := copyFile(f.path(bestFile), f.path(generationFile(f.number))); err != nil {
		return err
	}
	f.Best = f.number
	return f.saveState()
}

func (f *folder) describeBest() string {
	if f.Best == 0 {
		return fmt.Sprintf("best: still generation 0, in %s: no other has proved stronger", f.path(bestFile))
	}
	return fmt.Sprintf("best: generation %d, in %s", f.Best, f.path(bestFile))
}

func (f *folder) endPiece(of int) error {
	f.Pieces++
	if err := f.saveState(); err != nil {
		return err
	}
	return f.report("piece %d of %d is done", f.Pieces, of)
}

// note prints a line of progress.
func (f *folder) note(format string, args ...any) { fmt.Fprintf(f.log, format+"\n", args...) }

// report prints a result, and adds it to the directory's log.
func (f *folder) report(format string, args ...any) error {
	line := fmt.Sprintf(format+"\n", args...)
	fmt.Fprint(f.out, line)
	file, err := os.OpenFile(f.path(logFile), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line)
	return errors.Join(err, file.Close())
}

func copyFile(to, from string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(to, data)
}
