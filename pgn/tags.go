package pgn

import (
	"slices"
	"strings"
)

// Tag is a tag pair, such as [White "Tal, Mikhail"].
type Tag struct{ Name, Value string }

// Tags are a game's tag pairs, in order. Their methods ignore the case of names.
type Tags []Tag

// roster is the standard's seven tags, in their order, with the values that mean unknown.
var roster = [...]Tag{
	{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}, {"Result", "*"},
}

func (t Tags) index(name string) int {
	for i := range t {
		if len(t[i].Name) == len(name) && sameName(t[i].Name, name) {
			return i
		}
	}
	return -1
}

func sameName(a, b string) bool {
	return len(a) == len(b) && (a == "" || a[0]|0x20 == b[0]|0x20 && (a == b || strings.EqualFold(a, b)))
}

// Get returns the value of the first tag with the given name, or "".
func (t Tags) Get(name string) string {
	if i := t.index(name); i >= 0 {
		return t[i].Value
	}
	return ""
}

// Set changes the first tag with the given name, or adds one.
func (t *Tags) Set(name, value string) {
	if i := t.index(name); i >= 0 {
		(*t)[i].Value = value
	} else {
		*t = append(*t, Tag{name, value})
	}
}

// Delete removes every tag with the given name.
func (t *Tags) Delete(name string) {
	*t = slices.DeleteFunc(*t, func(tag Tag) bool { return sameName(tag.Name, name) })
}

// The bits of uniqueBit that are told apart.
const (
	eventBit = 1
	fenBit   = 1 << len(roster)
)

// uniqueBit has a bit of its own for each tag that a game can have only once, and is 0 for the rest.
func uniqueBit(name string) uint {
	if name == "" || len(name) > len("Result") {
		return 0
	}
	first := name[0] &^ 0x20
	for i := range roster {
		if first == roster[i].Name[0] && sameName(name, roster[i].Name) {
			return 1 << i
		}
	}
	if first == 'F' && sameName(name, "FEN") {
		return fenBit
	}
	return 0
}

// detach returns a copy of tags that does not point into the scanner's window.
func detach(tags Tags) Tags {
	size := 0
	for _, tag := range tags {
		size += len(tag.Name) + len(tag.Value)
	}
	var all strings.Builder
	all.Grow(size)
	own := slices.Clone(tags)
	for i, tag := range tags {
		at := all.Len()
		all.WriteString(tag.Name)
		all.WriteString(tag.Value)
		text := all.String()[at:]
		own[i] = Tag{text[:len(tag.Name)], text[len(tag.Name):]}
	}
	return own
}
