package loop

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/selfplay"
)

// A copy stays within what a rented machine may let one job return.
const (
	maxCopyFiles     = 8
	maxCopyFileBytes = 16 << 20
	maxCopyBytes     = 63 << 20
)

// checkHandBack refuses at the start what would otherwise fail, or mix two copies, at the end.
func checkHandBack(to, dir string) error {
	fullTo, toErr := filepath.Abs(to)
	fullDir, dirErr := filepath.Abs(dir)
	if err := errors.Join(toErr, dirErr); err != nil {
		return err
	}
	entries, err := os.ReadDir(to)
	switch {
	case len(entries) > 0, fullTo == fullDir:
		return cli.Usagef("--hand-back needs an empty directory of its own, which %s is not", to)
	case errors.Is(err, fs.ErrNotExist):
		return os.MkdirAll(to, 0o777)
	}
	return err
}

// handBack copies the part of the directory from which a run can go on: two networks and the state, and
// then as far as there is room the log, the unfinished games and the newest files of games.
func (f *folder) handBack(to string, store *selfplay.Store) error {
	needed := []string{f.path(bestFile), f.path(generationFile(f.number)), f.path(stateFile)}
	newest := slices.Clone(store.Files)
	slices.Reverse(newest)
	wanted := append([]string{f.path(logFile), store.UnfinishedPath()}, newest...)

	files, size := chooseFiles(needed, wanted)
	for _, file := range files {
		name, err := filepath.Rel(f.dir, file)
		if err != nil {
			return err
		}
		target := filepath.Join(to, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := copyFile(target, file); err != nil {
			return err
		}
	}
	f.note("Handed back %d files, %.1f MiB, in %s", len(files), float64(size)/(1<<20), to)
	return nil
}

// chooseFiles returns all the needed files, and in order those of the wanted that exist and fit.
func chooseFiles(needed, wanted []string) (files []string, total int64) {
	for i, file := range slices.Concat(needed, wanted) {
		var size int64
		info, err := os.Stat(file)
		if err == nil {
			size = info.Size()
		}
		fits := len(files) < maxCopyFiles && size <= maxCopyFileBytes && total+size <= maxCopyBytes
		if i < len(needed) || (err == nil && fits) {
			files = append(files, file)
			total += size
		}
	}
	return files, total
}
