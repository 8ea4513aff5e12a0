package syzygy

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
)

// ErrCorrupt reports a file that is truncated, damaged or not the table that its name says.
var ErrCorrupt = errors.New("not a valid Syzygy table")

// Tables is a set of open tables. Any number of goroutines may probe it at once. The zero Tables is
// empty.
type Tables struct {
	files      []*table
	byMaterial [2]map[material]*table // for each kind of file, under both colourings
	maxPieces  int
	refused    map[string]error // why Open left a file out, by its name as fileName gives it

	lacked *tableID // set only in the copy that explains a failure: the last table wanted in vain
}

// Open opens the tables in a list of folders, separated as in PATH: by ";" on Windows and ":" elsewhere.
// Of several good copies of a table the first is used.
//
// It always returns the tables that can be used, which may be none. The error has a line for each bad
// folder or file, and one for any tables that are missing though a capture leads to them.
//
// Each file's size and headers are checked. Its compressed data is not read until it is probed; see
// [Tables.Err].
func Open(folders string) (*Tables, error) {
	t := &Tables{byMaterial: [2]map[material]*table{{}, {}}, refused: map[string]error{}}
	var faults []error
	for _, folder := range filepath.SplitList(folders) {
		folder = strings.TrimSpace(folder)
		if folder != "" {
			faults = append(faults, t.addFolder(folder)...)
		}
	}
	return t, errors.Join(append(faults, t.gaps())...)
}

func (t *Tables) addFolder(folder string) (faults []error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return []error{err}
	}
	found := false
	for _, entry := range entries {
		name := entry.Name()
		kind := fileKind(slices.Index(extensions[:], strings.ToLower(filepath.Ext(name))))
		if kind < 0 || strings.HasPrefix(name, ".") { // macOS leaves "._" files beside real ones
			continue
		}
		found = true
		if err := t.add(filepath.Join(folder, name), kind); err != nil {
			faults = append(faults, err)
		}
	}
	if !found {
		return []error{fmt.Errorf("%s holds no .rtbw or .rtbz files", folder)}
	}
	return faults
}

func (t *Tables) add(path string, kind fileKind) error {
	m, ok := parseMaterial(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if !ok {
		return fmt.Errorf("%s: the name is not that of an ending of 3 to 7 pieces, such as KRvKP", path)
	}
	known := t.byMaterial[kind]
	if known[m] != nil {
		return nil
	}
	file, err := openTable(path, kind, m)
	if err != nil {
		t.refused[fileName(kind, m)] = err
		return err
	}
	t.files = append(t.files, file)
	known[m] = file
	known[m.swapped()] = file
	if kind == wdlFile {
		t.maxPieces = max(t.maxPieces, m.total())
	}
	return nil
}

// gaps names the WDL tables that probes of the open ones may need in vain.
func (t *Tables) gaps() error {
	missing := map[string]bool{}
	need := func(m material) {
		if m != bareKings && t.byMaterial[wdlFile][m] == nil {
			missing[fileName(wdlFile, m)] = true
		}
	}
	for _, file := range t.files {
		need(file.material)
		for piece := chess.WhitePawn; piece < chess.BlackKing; piece++ {
			if piece != chess.WhiteKing && file.material.count(piece) > 0 {
				need(file.material - one(piece))
			}
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return fmt.Errorf("other tables need %s: %w", strings.Join(slices.Sorted(maps.Keys(missing)), ", "), fs.ErrNotExist)
}

// MaxPieces returns the most pieces, kings included, in any WDL table, or 0 if there is none.
func (t *Tables) MaxPieces() int { return t.maxPieces }

// Count returns the number of WDL and of DTZ files that were opened.
func (t *Tables) Count() (wdl, dtz int) {
	for _, file := range t.files {
		if file.kind == wdlFile {
			wdl++
		}
	}
	return wdl, len(t.files) - wdl
}

// Err names each table that a probe has found to be damaged or unreadable. Such a table is no longer
// used. Damage that still decodes goes unnoticed, so check downloads against their published sums.
func (t *Tables) Err() error {
	var faults []error
	for _, file := range t.files {
		if file.damaged.Load() {
			faults = append(faults, file.damage())
		}
	}
	return errors.Join(faults...)
}

// Close unmaps the files and leaves the set empty. No probe may be running.
func (t *Tables) Close() error {
	var faults []error
	for _, file := range t.files {
		faults = append(faults, unmap(file.data))
	}
	*t = Tables{}
	return errors.Join(faults...)
}

// usable returns the table for some material, or nil.
func (t *Tables) usable(kind fileKind, m material) *table {
	if file := t.byMaterial[kind][m]; file != nil && !file.damaged.Load() {
		return file
	}
	if t.lacked != nil && m != bareKings {
		*t.lacked = tableID{kind, m}
	}
	return nil
}
