package extract

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/framchess/fram/internal/sys/packed"
	"github.com/framchess/fram/pgn"
)

const (
	maxOpenParts = 1000
	maxPartName  = 40 // characters
)

// split says which file a game goes to. At most one field is set.
type split struct {
	games int // in each file
	tag   string
}

func parseSplit(text string) (split, error) {
	games, err := strconv.Atoi(text)
	switch {
	case text == "":
		return split{}, nil
	case err == nil && games > 0:
		return split{games: games}, nil
	case unicode.IsLetter(rune(text[0])):
		return split{tag: text}, nil
	}
	return split{}, fmt.Errorf("--split: want a number of games, year, or the name of a tag, not %q", text)
}

// partOf returns what a game's file is called after. It has only letters, digits and dashes, and no
// capitals, which some file systems do not tell apart.
func (s split) partOf(g *pgn.Game) string {
	if s.tag == "" {
		return ""
	}
	value := g.Tags.Get(s.tag)
	if days, known := dateOf(g); known && strings.EqualFold(s.tag, "year") {
		value = strconv.Itoa(days.first / 10000)
	}
	words := strings.FieldsFunc(strings.ToLower(value), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	if len(words) == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%.*s", maxPartName, strings.Join(words, "-"))
}

// parts is an output of several files: games.pgn.gz gives games-001.pgn.gz, or games-2024.pgn.gz.
type parts struct {
	split
	stem, extension string
	check           func(path string) error

	open    map[string]file
	written int
}

func newParts(s split, path string, check func(string) error) *parts {
	extension := filepath.Ext(path)
	if strings.EqualFold(extension, ".gz") || strings.EqualFold(extension, ".zst") {
		extension = filepath.Ext(strings.TrimSuffix(path, extension)) + extension
	}
	stem := strings.TrimSuffix(path, extension)
	return &parts{split: s, stem: stem, extension: extension, check: check, open: map[string]file{}}
}

func (p *parts) write(e entry) error {
	if p.games > 0 {
		e.part = fmt.Sprintf("%03d", 1+p.written/p.games)
	}
	f, err := p.file(e.part)
	if err != nil {
		return err
	}
	if err := f.write(e); err != nil {
		return err
	}
	p.written++
	if p.games > 0 && p.written%p.games == 0 {
		return p.commit()
	}
	return nil
}

func (p *parts) file(part string) (file, error) {
	if f, ok := p.open[part]; ok {
		return f, nil
	}
	if len(p.open) == maxOpenParts {
		return file{}, fmt.Errorf("--split %s would write over %d files; select fewer games first", p.tag, maxOpenParts)
	}
	path := p.stem + "-" + part + p.extension
	if err := p.check(path); err != nil {
		return file{}, err
	}
	created, err := packed.Create(path)
	if err != nil {
		return file{}, err
	}
	p.open[part] = file{created}
	return p.open[part], nil
}

func (p *parts) commit() error {
	for part, f := range p.open {
		if err := f.commit(); err != nil {
			return err
		}
		delete(p.open, part)
	}
	return nil
}

func (p *parts) abort() {
	for _, f := range p.open {
		f.abort()
	}
}
