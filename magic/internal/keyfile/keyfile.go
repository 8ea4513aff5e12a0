// Package keyfile reads keys and their values as people save them: lists, spreadsheets and gperf's
// keyword files. Whatever it skips or assumes, it reports.
package keyfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Kind says what a file's keys are.
type Kind int

// The kinds.
const (
	Either  Kind = iota // strings if no key is a number
	Numbers             // whole numbers
	Strings
)

// Options says how to read a file.
type Options struct {
	Kind       Kind
	Hex        bool // every number is hex
	Gperf      bool // even without a line of %%
	IgnoreCase bool
	MaxKeys    int
}

// File is a file's distinct keys: either Numbers or Strings.
type File struct {
	Numbers    []uint64
	Strings    []string
	Values     []uint64
	IgnoreCase bool
	Notes      []string // what was skipped or assumed
}

// reader is the state of reading one file.
type reader struct {
	Options
	file    File
	places  map[identity]place
	repeats []int // the lines whose keys had come before
}

// identity is what makes two keys the same.
type identity struct {
	number uint64
	text   string
}

// place is a key's line, and its position among the keys.
type place struct{ line, position int }

// Read reads a whole file.
func Read(text string, o Options) (File, error) {
	r := &reader{Options: o, places: map[identity]place{}}
	lines := strings.Split(strings.TrimRight(text, "\x1a\n"), "\n")
	read := r.readTable
	if o.Gperf || o.Kind != Numbers && slices.ContainsFunc(lines, isSectionMark) {
		read = r.readGperf
	}
	if err := read(lines); err != nil {
		return File{}, err
	}
	if len(r.file.Values) == 0 {
		return File{}, errors.New("there are no keys: put a key, or a key and its value, on each line")
	}
	r.noteLines(r.repeats, "skipped as a repeat of an earlier key")
	r.file.IgnoreCase = r.IgnoreCase
	return r.file, nil
}

func (r *reader) note(format string, args ...any) {
	r.file.Notes = append(r.file.Notes, fmt.Sprintf(format, args...))
}

// noteLines makes one note of what befell some lines.
func (r *reader) noteLines(lines []int, what string) {
	switch len(lines) {
	case 0:
	case 1:
		r.note("line %d: %s", lines[0], what)
	default:
		r.note("line %d and %d more: %s", lines[0], len(lines)-1, what)
	}
}

// add takes one key. If the value is "", the key is numbered.
func (r *reader) add(line int, key, valueText string) error {
	id, err := r.identify(key)
	if err != nil {
		return err
	}
	value := uint64(len(r.file.Values))
	if valueText != "" {
		value, err = r.number(valueText)
		if err != nil {
			return fmt.Errorf("the value %w", err)
		}
	}
	if first, seen := r.places[id]; seen {
		if old := r.file.Values[first.position]; valueText != "" && old != value {
			return fmt.Errorf("key %.40q has the value %d here, but %d on line %d", key, int64(value), int64(old), first.line)
		}
		r.repeats = append(r.repeats, line)
		return nil
	}
	if len(r.file.Values) == r.MaxKeys {
		return fmt.Errorf("more keys than the limit of %d", r.MaxKeys)
	}
	r.places[id] = place{line, len(r.file.Values)}
	r.file.Values = append(r.file.Values, value)
	if r.Kind == Strings {
		r.file.Strings = append(r.file.Strings, key)
	} else {
		r.file.Numbers = append(r.file.Numbers, id.number)
	}
	return nil
}

func (r *reader) identify(key string) (identity, error) {
	if r.Kind == Strings {
		if r.IgnoreCase {
			key = Lower(key)
		}
		return identity{text: key}, CheckString(key)
	}
	n, err := r.number(key)
	if err != nil && !looksNumeric(key) {
		err = fmt.Errorf("%w; to read every key as text, pass --strings", err)
	}
	return identity{number: n}, err
}
