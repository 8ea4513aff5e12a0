package magic

import (
	"fmt"
	"io"

	"github.com/framchess/fram/internal/sys/textfile"
	"github.com/framchess/fram/magic/internal/keyfile"
)

const maxKeyFileBytes = 256 << 20

// KeyFormat says how to read a file of keys. The zero value reads numbers, or strings if no key is
// a number, or gperf's format if a line is %%.
type KeyFormat struct {
	Hex        bool // every number is hex, with or without 0x
	Strings    bool // the keys are text, even those made of digits
	Gperf      bool // the file is a keyword list for gperf
	IgnoreCase bool // the keys are text, in which ASCII letters match in either case
	// Note, if not nil, is told what was skipped or assumed.
	Note func(string)
}

// Read reads a key, or a key and its value, from each row of a list or a CSV file.
//
// A file has one separator: a comma, semicolon, tab, space, colon, = or =>. A header may name the
// columns "key" and "value" among others. Rows that start with # or // and hold no data are
// comments. Numbers are decimal, or hex after 0x, and a negative one stands for its 64-bit two's
// complement. Without values, keys are numbered from 0.
func (f KeyFormat) Read(r io.Reader) (Keys, error) {
	switch {
	case f.Strings || f.IgnoreCase:
		return f.read(r, keyfile.Strings)
	case f.Hex:
		return f.read(r, keyfile.Numbers)
	}
	return f.read(r, keyfile.Either)
}

// ReadKeys is [KeyFormat.Read] for keys that must be numbers. If hex is set they are all hex.
func ReadKeys(r io.Reader, hex bool) (Keys, error) {
	return KeyFormat{Hex: hex}.read(r, keyfile.Numbers)
}

func (f KeyFormat) read(r io.Reader, kind keyfile.Kind) (Keys, error) {
	decoded := textfile.NewReader(r)
	text, err := readAll(decoded, maxKeyFileBytes)
	if err != nil {
		return Keys{}, err
	}
	o := keyfile.Options{Kind: kind, Hex: f.Hex, Gperf: f.Gperf, IgnoreCase: f.IgnoreCase, MaxKeys: MaxKeys}
	file, err := keyfile.Read(string(text), o)
	if err != nil {
		return Keys{}, withKind(ErrMalformed, err)
	}
	if f.Note != nil {
		for _, note := range file.Notes {
			f.Note(note)
		}
		if file.Strings != nil && decoded.UsedWindows1252() {
			f.Note("the file is not UTF-8, so it is read as Windows-1252; the table has the keys in UTF-8")
		}
		f.Note(fmt.Sprintf("%d keys", len(file.Values)))
	}
	return Keys{Keys: file.Numbers, Strings: file.Strings, Values: file.Values, IgnoreCase: file.IgnoreCase}, nil
}
