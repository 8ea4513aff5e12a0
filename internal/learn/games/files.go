package games

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Extension ends the name of a file of games.
const Extension = ".games.gz"

// Find replaces each directory among paths with the files of games in it, in order of name. A file that
// is named twice is listed once.
func Find(paths []string) ([]string, error) {
	var files []string
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			if absolute, err := filepath.Abs(file); err != nil || !seen[absolute] {
				files = append(files, file)
				seen[absolute] = true
			}
		}
	}
	return files, nil
}

func filesAt(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		// Hidden files are unfinished ones, or the companions that macOS leaves on shared disks.
		if name := entry.Name(); strings.HasSuffix(name, Extension) && name[0] != '.' {
			files = append(files, filepath.Join(path, name))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no %s files", path, Extension)
	}
	return files, nil
}

// ReadFile is [Read] on the file at path.
func ReadFile(path string, visit func(*Game) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return Read(file, path, visit)
}

// Read calls visit for each game, until it fails. The game lasts only as long as the call; see
// [Game.Clone]. Errors, those of visit too, come back with the name and the number of the game.
func Read(in io.Reader, name string, visit func(*Game) error) error {
	if err := visitAll(in, visit); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func visitAll(in io.Reader, visit func(*Game) error) error {
	r, err := NewReader(in)
	if err != nil {
		return err
	}
	for {
		g, err := r.Next()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		if err := visit(g); err != nil {
			return fmt.Errorf("game %d: %w", r.count, err)
		}
	}
}

// Clone returns a copy that outlasts the Reader's next game.
func (g *Game) Clone() *Game {
	return &Game{Start: g.Start, Moves: slices.Clone(g.Moves), Scores: slices.Clone(g.Scores), Result: g.Result}
}
