package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/train"
)

// addRecipeFlags adds a flag for each setting of r, with its present value as the default.
func addRecipeFlags(flags *pflag.FlagSet, r *train.Recipe) {
	flags.Var((*sampleCount)(&r.Samples), "samples", "train on `N` samples in all, such as 500M or 2G")
	addShapeFlags(flags, &r.Shape)
	flags.IntVar(&r.Batch, "batch", r.Batch, "take a step for every `N` samples")
	flags.Float64Var(&r.Rate, "rate", r.Rate, "the learning `RATE` after the warm-up")
	flags.Float64Var(&r.FinalRate, "final-rate", r.FinalRate, "the learning `RATE` at the end")
	flags.Float64Var(&r.Decay, "decay", r.Decay, "AdamW's weight `DECAY`")
	flags.Float64Var(&r.RelationDecay, "relation-decay", r.RelationDecay, "more weight `DECAY` for the rows of relations")
	flags.Float64Var(&r.ResultWeight, "result-weight", r.ResultWeight, "the `SHARE` of the game's result in the target; the score has the rest")
	flags.Float64Var(&r.LookAhead, "look-ahead", r.LookAhead, "mix the game's later scores into each score, from `PLIES` ahead on average")
	flags.Float64Var(&r.Dropout, "dropout", r.Dropout, "hide this `SHARE` of the relations from each sample")
	flags.Float64Var(&r.Average, "average", r.Average, "average the weights over this last `SHARE` of the run")
	flags.Float64Var(&r.PhaseTilt, "phase-tilt", r.PhaseTilt, "leave out up to this `SHARE` of endings, or if negative, of openings")
	flags.Float64Var(&r.Validation, "validation", r.Validation, "the `SHARE` of games held out")
	flags.Var((*poolSize)(&r.PoolBytes), "pool", "shuffle samples in at most `MIB` mebibytes")
	flags.Uint64Var(&r.Seed, "seed", r.Seed, "the `SEED` of the first weights and of the order of samples")
}

func addShapeFlags(flags *pflag.FlagSet, s *nnue.Shape) {
	flags.IntVar(&s.Hidden, "hidden", s.Hidden, "give each side `N` hidden units, a multiple of 128")
	flags.IntVar(&s.OutputBuckets, "output-buckets", s.OutputBuckets, "choose among `N` outputs by the number of pieces")
	flags.Var((*kingMap)(&s.KingMap), "king-buckets", "use `N` sets of input weights (1, 2, 4, 8, 16 or 32), or list the set for each of a1-d1, a2-d2 ... d8")
	flags.TextVar(&s.Relations, "relations", s.Relations, "add these `FAMILIES` of inputs, of "+(^nnue.Families(0)).String())
}

// chooseShape returns what the flags ask for, and a network's own shape wherever they are silent.
func chooseShape(flags *pflag.FlagSet, asked, own nnue.Shape) nnue.Shape {
	if flags.Changed("hidden") {
		own.Hidden = asked.Hidden
	}
	if flags.Changed("output-buckets") {
		own.OutputBuckets = asked.OutputBuckets
	}
	if flags.Changed("king-buckets") {
		own.KingMap = asked.KingMap
	}
	if flags.Changed("relations") {
		own.Relations = asked.Relations
	}
	return own
}

// sampleCount is a positive number that may be written as 1500000, 1.5e6 or 1.5M.
type sampleCount int64

func (c *sampleCount) Type() string { return "count" }

func (c *sampleCount) String() string {
	if *c > 0 && *c%1e6 == 0 {
		return fmt.Sprintf("%dM", *c/1e6)
	}
	return strconv.FormatInt(int64(*c), 10)
}

func (c *sampleCount) Set(text string) error {
	text = strings.NewReplacer("K", "e3", "M", "e6", "G", "e9", "B", "e9").Replace(strings.ToUpper(text))
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(value >= 1 && value <= 1e15) || value != math.Trunc(value) {
		return errors.New("want a whole number from 1 to 1e15, such as 250000, 500M or 1.5G")
	}
	*c = sampleCount(value)
	return nil
}

// poolSize is a number of bytes that is written in MiB.
type poolSize int64

func (s *poolSize) Type() string   { return "MiB" }
func (s *poolSize) String() string { return strconv.FormatInt(int64(*s>>20), 10) }

func (s *poolSize) Set(text string) error {
	value, err := strconv.ParseInt(text, 10, 32)
	if err != nil || value < 1 {
		return errors.New("want a whole number of MiB, such as 4096")
	}
	*s = poolSize(value << 20)
	return nil
}

// kingMap is nnue.Shape.KingMap, written as a number of buckets or in full.
type kingMap [32]uint8

func (m *kingMap) Type() string { return "buckets" }

func (m *kingMap) String() string {
	return strconv.Itoa((&nnue.Shape{KingMap: *m}).KingBuckets())
}

func (m *kingMap) Set(text string) error {
	// A digit in base 32 for each square, a rank at a time. Kings are mostly at home, so buckets are finest there.
	if preset, ok := map[string]string{
		"1":  "0000 0000 0000 0000 0000 0000 0000 0000",
		"2":  "0000 1111 1111 1111 1111 1111 1111 1111",
		"4":  "0011 2222 3333 3333 3333 3333 3333 3333",
		"8":  "0123 4455 6666 6666 7777 7777 7777 7777",
		"16": "0123 4567 8899 aabb ccdd ccdd eeff eeff",
		"32": "0123 4567 89ab cdef ghij klmn opqr stuv",
	}[text]; ok {
		return m.fill(strings.Split(strings.ReplaceAll(preset, " ", ""), ""), 32)
	}
	return m.fill(strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }), 10)
}

func (m *kingMap) fill(fields []string, base int) error {
	if len(fields) != len(m) {
		return errors.New("want 1, 2, 4, 8, 16 or 32, or a list of 32 bucket numbers")
	}
	var used uint64
	for i, field := range fields {
		bucket, err := strconv.ParseUint(field, base, 8)
		if err != nil || bucket >= nnue.MaxKingBuckets {
			return fmt.Errorf("%q is not a bucket from 0 to %d", field, nnue.MaxKingBuckets-1)
		}
		m[i] = uint8(bucket)
		used |= 1 << bucket
	}
	if used&(used+1) != 0 {
		return errors.New("the buckets must be numbered from 0, with no gaps")
	}
	return nil
}
