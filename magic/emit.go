package magic

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"go/format"
	"go/token"
	"hash/crc32"
	"io"
	"regexp"
	"slices"
	"strconv"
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

// source is what every template sees.
type source struct {
	*Table
	EmitOptions
	Prefix string // of the names in C that a program uses
	Inner  string // of the others
	Guard  string // differs between tables, so that two of one name clash in the open
}

var identifier = regexp.MustCompile(`^[A-Za-z]\w*$`)

func (o EmitOptions) check(t *Table) error {
	switch {
	case !slices.Contains([]string{"go", "c", "rust"}, o.Language):
		return errorf(ErrArgument, "the language must be go, c or rust, not %q", o.Language)
	case o.Name != "" && (!identifier.MatchString(o.Name) || token.IsKeyword(o.Name)):
		return errorf(ErrArgument, "the name %q must be a letter followed by letters, digits and _, and no keyword", o.Name)
	case t.Scheme.keyed() && (o.A8 || o.Initialiser):
		return errorf(ErrArgument, "a table of keys has no squares and no initialiser")
	}
	return nil
}

// Emit checks the table and writes it as one source file with no dependencies and no licence
// terms. The file has a self-test. In C it is a header that any number of files may include.
func (t *Table) Emit(w io.Writer, o EmitOptions) error {
	if err := o.check(t); err != nil {
		return err
	}
	if err := t.Verify(); err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	if err := t.Write(sum); err != nil {
		return err
	}
	s := source{Table: t, EmitOptions: o}
	s.Name = cmp.Or(o.Name, "magics")
	if o.Name != "" {
		s.Prefix = o.Name + "_"
	}
	s.Inner = "fram_" + s.Prefix
	s.Guard = fmt.Sprintf("%s%08x", s.Inner, sum.Sum32())
	code, err := s.render()
	if err != nil {
		return err
	}
	_, err = w.Write(code)
	return err
}

func (s source) render() ([]byte, error) {
	var kind string
	var data any
	switch {
	case !s.Scheme.keyed():
		kind, data = "sliders", newSliderSource(s)
	case s.Hash.Strings != nil:
		kind, data = "strings", newStringSource(s)
	default:
		kind, data = "keys", newNumberSource(s)
	}
	name := kind + "." + s.Language + ".tmpl"
	funcs := template.FuncMap{
		"hex":   func(n any) string { return fmt.Sprintf("%#x", n) },
		"upper": strings.ToUpper,
		"list":  list,
		"chars": cChars,
		"quote": strconv.Quote,
		"rust":  rustString,
	}
	page, err := template.New(name).Funcs(funcs).ParseFS(templates, "templates/"+name, "templates/parts."+s.Language+".tmpl")
	if err != nil {
		return nil, err
	}
	var code bytes.Buffer
	if err := page.Execute(&code, data); err != nil {
		return nil, err
	}
	if s.Language == "go" && code.Len() < 1<<20 { // a longer file is mostly lists, which are formatted already
		return format.Source(code.Bytes())
	}
	return code.Bytes(), nil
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

// cChars writes a string as characters of C. Unlike a literal, they have no limit and no trigraphs.
func cChars(s string) string {
	var items []string
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			items = append(items, fmt.Sprintf("%#x,", c))
		} else {
			items = append(items, fmt.Sprintf("'%c',", c))
		}
	}
	return strings.Join(items, "")
}

func rustString(s string) string {
	text := []byte{'"'}
	for _, c := range s {
		if c == '"' || c == '\\' || c < ' ' || c > '~' {
			text = fmt.Appendf(text, `\u{%x}`, c)
		} else {
			text = append(text, byte(c))
		}
	}
	return string(text) + `"`
}
