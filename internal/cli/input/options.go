package input

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/framchess/fram/pgn"
)

// Options say how users' games are written.
type Options struct {
	Encoding Encoding
	Language Language
}

// AddFlags gives cmd the flags that set the options.
func (o *Options) AddFlags(cmd *cobra.Command) {
	cmd.Flags().Var(&o.Encoding, "encoding",
		"read text in the character set `NAME`, such as windows-1251 (default: UTF-8, UTF-16 or Windows-1252)")
	cmd.Flags().Var(&o.Language, "language",
		"read the piece letters of the language `CODE`, such as de or fr (default: English, or the one that fits)")
}

// NewFiles returns a reader of cmd's files.
func NewFiles(cmd *cobra.Command, o Options) *Files {
	return &Files{Context: cmd.Context(), Stdin: cmd.InOrStdin(), Stderr: cmd.ErrOrStderr(), Options: o}
}

// NewReader returns a lenient reader of the games in text, which must have been decoded already.
func (o Options) NewReader(text io.Reader) *pgn.Reader {
	reader := pgn.NewReader(text)
	reader.Lenient = true
	reader.Language = o.Language.Language
	return reader
}

// Language is a set of piece letters, as the value of a flag.
type Language struct{ pgn.Language }

// Type implements pflag.Value.
func (l *Language) Type() string { return "string" }

// Set takes what [pgn.ParseLanguage] takes.
func (l *Language) Set(name string) (err error) {
	l.Language, err = pgn.ParseLanguage(strings.TrimSpace(name))
	return err
}

// Encoding is a character set, as the value of a flag. The zero Encoding leaves bytes as they are.
type Encoding struct {
	name    string
	charset encoding.Encoding
}

func (e *Encoding) String() string { return e.name }

// Type implements pflag.Value.
func (e *Encoding) Type() string { return "string" }

// Set takes any name that browsers or the IANA know, the latter for DOS code pages.
func (e *Encoding) Set(name string) error {
	name = strings.TrimSpace(name)
	charset, err := htmlindex.Get(name)
	if err != nil {
		charset, _ = ianaindex.IANA.Encoding(name)
	}
	if charset == nil || charset == encoding.Replacement {
		return errors.New("want a character set such as utf-8, windows-1250, windows-1251, koi8-r, cp850 or gbk")
	}
	*e = Encoding{name, charset}
	return nil
}

// Decode returns r as UTF-8. A byte order mark overrides the character set.
func (e Encoding) Decode(r io.Reader) io.Reader {
	if e.charset == nil {
		return r
	}
	return transform.NewReader(r, unicode.BOMOverride(e.charset.NewDecoder()))
}
