package nnue

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
)

// Families is a set of the families of inputs that relate one piece to another. Every network also has
// pieces on squares.
type Families uint8

// The families, in the order of their rows. A new one has a file of its own, a line here and in
// families, and a call in differ.compare.
const (
	Attacks Families = 1 << iota
	PawnPairs
)

func families() []family { return []family{attackFamily(), pawnPairFamily()} }

// family describes one kind of input. Its rows and factors are counted from 0.
type family struct {
	bit  Families
	name string
	rows int

	// Rows that are alike have a factor in common: a row that is added to each of them in training, so
	// that a rare one learns from the others.
	factors int
	factor  func(row int) int

	// define is the slow, plain list of the rows that a position has.
	define func(p *chess.Position, v View) []int
}

func (set Families) all() iter.Seq[family] {
	return slices.Values(slices.DeleteFunc(families(), func(f family) bool { return set&f.bit == 0 }))
}

// Rows returns the number of rows in RelationWeights.
func (set Families) Rows() int {
	rows := 0
	for f := range set.all() {
		rows += f.rows
	}
	return rows
}

// FirstRow returns where one family's rows start in RelationWeights.
func (set Families) FirstRow(one Families) int { return (set & (one - 1)).Rows() }

// Factors returns the factor of each row of RelationWeights, and how many factors there are.
func (set Families) Factors() (factors []int, count int) {
	for f := range set.all() {
		for row := range f.rows {
			factors = append(factors, count+f.factor(row))
		}
		count += f.factors
	}
	return factors, count
}

// Define returns the rows of RelationWeights that a position has in a view, slowly.
func (set Families) Define(p *chess.Position, v View) []int {
	var rows []int
	for f := range set.all() {
		firstRow := set.FirstRow(f.bit)
		for _, row := range f.define(p, v) {
			rows = append(rows, firstRow+row)
		}
	}
	return rows
}

// String returns the names with commas between them, or "none".
func (set Families) String() string {
	var names []string
	for f := range set.all() {
		names = append(names, f.name)
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ",")
}

// MarshalText is String.
func (set Families) MarshalText() ([]byte, error) { return []byte(set.String()), nil }

// UnmarshalText reads what String wrote, in any order.
func (set *Families) UnmarshalText(text []byte) error {
	var named Families
	for name := range strings.SplitSeq(string(text), ",") {
		name = strings.TrimSpace(name)
		if name == "none" {
			continue
		}
		f, err := familyNamed(name)
		if err != nil {
			return err
		}
		named |= f.bit
	}
	*set = named
	return nil
}

func familyNamed(name string) (family, error) {
	for _, f := range families() {
		if f.name == name {
			return f, nil
		}
	}
	return family{}, fmt.Errorf("unknown family of inputs %.40q: this Fram knows %v", name, ^Families(0))
}
