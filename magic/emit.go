package magic

import (
	"cmp"
	"embed"
	"fmt"
	"go/format"
	"go/token"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

//go:embed templates
var templates embed.FS

// EmitOptions says what source code to write.
type EmitOptions struct {
	Language string // "go", "c" or "rust"
	// Name is the Go package, or a prefix for every name in C. The default package is "magics".
	Name string
	// A8 numbers the squares from the top left, not from a1. The ranks' order is all that changes,
	// and sliders are symmetric, so the multipliers stay the same.
	A8 bool
	// Initialiser writes code that fills a slider table at start-up, in place of the full table.
	Initialiser bool
}

// source is what the templates see.
type source struct {
	*Table
	EmitOptions
	Prefix string

	// Sliders.
	Board                  struct{ Files, Ranks int }
	Rows                   []sourceRow
	Filled                 []uint64
	Black, Split, Folded   bool
	Origin                 string // the name of square 0
	Lines                  []string
	RookLines, BishopLines []int

	// Keys.
	Slots, SlotKeys, SortedKeys []uint64 // SortedKeys only if keys share slots, else SlotKeys
	Keys, Pilots                []uint64
	ValueBits, KeyBits          int
	Outsider, Digest            uint64 // a key that is not in the set; a sum over those that are
}

type sourceRow struct {
	Lookup
	Name  string
	Reach uint64
}

// Emit checks the table and writes it as one source file with no dependencies and no licence
// terms. The file has a self-test.
func (t *Table) Emit(w io.Writer, o EmitOptions) error {
	if !slices.Contains([]string{"go", "c", "rust"}, o.Language) {
		return errorf(ErrArgument, "the language must be go, c or rust, not %q", o.Language)
	}
	if o.Name != "" && (!regexp.MustCompile(`^[A-Za-z]\w*$`).MatchString(o.Name) || token.IsKeyword(o.Name)) {
		return errorf(ErrArgument, "the name %q must be a letter followed by letters, digits and _, and no keyword", o.Name)
	}
	if err := t.Verify(); err != nil {
		return err
	}
	s := &source{Table: t, EmitOptions: o}
	s.Name = cmp.Or(o.Name, "magics")
	if o.Name != "" {
		s.Prefix = o.Name + "_"
	}
	kind := "sliders"
	if t.Scheme.keyed() {
		kind = "keys"
		if o.A8 || o.Initialiser {
			return errorf(ErrArgument, "a table of keys has no squares and no initialiser")
		}
		s.addKeys()
	} else {
		s.addSliders()
	}
	name := kind + "." + o.Language + ".tmpl"
	funcs := template.FuncMap{"hex": func(n any) string { return fmt.Sprintf("%#x", n) }, "list": list}
	var text strings.Builder
	err := template.Must(template.New(name).Funcs(funcs).ParseFS(templates, "templates/"+name)).Execute(&text, s)
	code := []byte(text.String())
	if err == nil && o.Language == "go" && len(code) < 1<<20 { // the lists are formatted already
		code, err = format.Source(code)
	}
	if err == nil {
		_, err = w.Write(code)
	}
	return err
}

// list writes numbers as the rows of an array.
func list(numbers []uint64) string {
	var text []byte
	for row := range slices.Chunk(numbers, 6) {
		text = append(text, "\n\t"...)
		for _, n := range row {
			text = fmt.Appendf(text, "%#x, ", n)
		}
		text = text[:len(text)-1]
	}
	return string(text) + "\n"
}

func (s *source) addSliders() {
	b := s.board()
	s.Board.Files, s.Board.Ranks = b.files, b.ranks
	s.Black = s.Scheme.black()
	s.Split = s.Scheme.split()
	s.Folded = s.Scheme.folded()
	s.Lines = s.Scheme.lines()
	s.RookLines, s.BishopLines = []int{0}, []int{1}
	if s.Folded {
		s.RookLines, s.BishopLines = []int{0, 1}, []int{2, 3}
	}
	label := func(l Lookup) Lookup {
		if s.A8 {
			l.Square = l.Square%b.files + (b.ranks-1-l.Square/b.files)*b.files
			l.Line = cmp.Or(map[string]string{"diagonal": "antidiagonal", "antidiagonal": "diagonal"}[l.Line], l.Line)
		}
		return l
	}
	s.Origin = b.squareName(label(Lookup{}).Square)
	s.Rows = make([]sourceRow, len(s.Lookups))
	for _, l := range s.Lookups {
		s.Rows[l.Square*len(s.Lines)+slices.Index(s.Lines, l.Line)] = sourceRow{l, b.name(label(l)), b.rays(l.Square, l.Line).attacks(0)}
	}
	s.Filled, _ = s.fill() // verified already
}

func (s *source) addKeys() {
	h := s.Hash
	s.Slots, s.SlotKeys = make([]uint64, s.Entries), make([]uint64, s.Entries)
	member := map[uint64]bool{}
	for i := range s.SlotKeys {
		s.SlotKeys[i] = uint64(h.Keys[0]) // it hashes elsewhere, so an empty slot matches nothing
	}
	taken, shared := make([]bool, s.Entries), false
	for i := range h.Keys {
		key, value := uint64(h.Keys[i]), uint64(h.Values[i])
		if member[key] {
			continue
		}
		at := s.Index(key)
		shared = shared || taken[at]
		member[key] = true
		taken[at] = true
		s.Slots[at] = value
		s.SlotKeys[at] = key
		s.Keys, s.Digest = append(s.Keys, key), s.Digest+(key|1)*(value+1)
	}
	if shared {
		s.SortedKeys, s.SlotKeys = slices.Sorted(slices.Values(s.Keys)), nil
	}
	for member[s.Outsider] {
		s.Outsider++
	}
	for _, pilot := range h.Pilots {
		s.Pilots = append(s.Pilots, uint64(pilot))
	}
	width := func(n uint64) int {
		size := 8
		for size < 64 && n>>size != 0 {
			size *= 2
		}
		return size
	}
	s.ValueBits, s.KeyBits = width(slices.Max(s.Slots)), width(slices.Max(s.Keys))
}
