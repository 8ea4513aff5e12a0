package magic

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

const (
	censusVersion  = 1
	maxCensusBytes = 32 * maxListed
)

// Census is what a count, an enumeration or an estimate found.
type Census struct {
	Version    int    `json:"version"`
	Target     string `json:"target"`
	Population string `json:"population"` // the multipliers that were tried, or drawn from
	Width      int    `json:"width"`      // of a multiplier
	Shard      Shard  `json:"shard"`
	Tried      uint64 `json:"tried"`
	Valid      uint64 `json:"valid"`
	// Ones says how many of the valid multipliers have each bit set, lowest bit first.
	Ones []uint64 `json:"ones"`
	// Multipliers lists valid ones in ascending order. It may be shorter than Valid.
	Multipliers []Hex `json:"multipliers,omitempty"`
	// Estimate is nil if every multiplier of the population's shard was tried.
	Estimate *Estimate `json:"estimate,omitempty"`
}

// ReadCensus reads a census's JSON.
func ReadCensus(r io.Reader) (*Census, error) {
	text, err := readText(r, maxCensusBytes)
	if err != nil {
		return nil, err
	}
	c := new(Census)
	if json.Unmarshal(text, c) != nil || c.Population == "" {
		return nil, errorf(ErrMalformed, "not the JSON of count or sparse")
	}
	return c, nil
}

// Write writes the census as JSON.
func (c *Census) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(c)
}

// WriteText writes the census for people to read.
func (c *Census) WriteText(w io.Writer) error {
	out := new(bytes.Buffer)
	fmt.Fprintf(out, "%s\npopulation: %s", c.Target, c.Population)
	if c.Shard.Count > 1 {
		fmt.Fprintf(out, ", shard %d/%d", c.Shard.Index, c.Shard.Count)
	}
	if e := c.Estimate; e == nil {
		fmt.Fprintf(out, "\n%d valid of %d, exactly\n", c.Valid, c.Tried)
	} else {
		fmt.Fprintf(out, "\n%d valid in %d uniform draws; of %d kept, %d are distinct\n",
			c.Valid, c.Tried, e.Draws, e.Distinct)
		fmt.Fprintf(out, "by mark and recapture: %s\n", e.Recapture.text())
		fmt.Fprintf(out, "by the share of valid draws: %s\n", e.Rate.text())
	}
	if c.Valid > 0 {
		c.writeOnes(out)
	}
	if n := len(c.Multipliers); n > 0 {
		fmt.Fprintf(out, "%d of the valid multipliers:\n", n)
	}
	for _, m := range c.Multipliers {
		fmt.Fprintf(out, "0x%0*x\n", len(c.Ones)/4, uint64(m))
	}
	_, err := out.WriteTo(w)
	return err
}

func (c *Census) writeOnes(w io.Writer) {
	var never, always []int
	fmt.Fprint(w, "how often each bit is set, in percent:")
	for bit, n := range slices.Backward(c.Ones) {
		if bit%16 == 15 {
			fmt.Fprintf(w, "\n  %2d to %2d", bit, bit-15)
		}
		fmt.Fprintf(w, "%4.0f", 100*float64(n)/float64(c.Valid))
		switch n {
		case 0:
			never = append(never, bit)
		case c.Valid:
			always = append(always, bit)
		}
	}
	fmt.Fprintf(w, "\nbits that were always 0: %v; always 1: %v\n", never, always)
}

func (i Interval) text() string {
	switch {
	case i.High == 0 && i.Low == 0:
		return "nothing can be said"
	case i.High == 0:
		return fmt.Sprintf("at least %.4g (95%%); with no repeats there is no upper bound", i.Low)
	}
	return fmt.Sprintf("about %.4g (95%%: %.4g to %.4g)", i.Best, i.Low, i.High)
}

// MergeCensuses joins the shards of one count or enumeration. Each must be there once.
func MergeCensuses(shards []*Census) (*Census, error) {
	if len(shards) == 0 {
		return nil, errorf(ErrArgument, "there is nothing to merge")
	}
	first := shards[0]
	sum := &Census{
		Version:    censusVersion,
		Target:     first.Target,
		Population: first.Population,
		Width:      first.Width,
		Shard:      Shard{0, 1},
		Ones:       make([]uint64, len(first.Ones)),
	}
	shards = slices.Clone(shards)
	slices.SortFunc(shards, func(a, b *Census) int { return cmp.Compare(a.Shard.Index, b.Shard.Index) })
	for i, c := range shards {
		if err := c.checkPart(first, i); err != nil {
			return nil, err
		}
		sum.Tried += c.Tried
		sum.Valid += c.Valid
		for bit, n := range c.Ones {
			sum.Ones[bit] += n
		}
		sum.Multipliers = append(sum.Multipliers, c.Multipliers...)
	}
	if len(shards) < first.Shard.Count {
		return nil, errorf(ErrMismatch, "shard %d/%d is missing", len(shards), first.Shard.Count)
	}
	slices.Sort(sum.Multipliers)
	return sum, nil
}

// checkPart makes sure that c is shard i of the count that first belongs to.
func (c *Census) checkPart(first *Census, i int) error {
	switch {
	case c.Version != censusVersion:
		return errorf(ErrVersion, "a count has version %d; this program reads version %d", c.Version, censusVersion)
	case c.Estimate != nil:
		return errorf(ErrArgument, "estimates cannot be merged")
	case c.Target != first.Target || c.Population != first.Population || len(c.Ones) != len(first.Ones):
		return errorf(ErrMismatch, "the counts differ: %q over %q, and %q over %q",
			first.Target, first.Population, c.Target, c.Population)
	case c.Shard.Count != first.Shard.Count || c.Shard.Index >= c.Shard.Count:
		return errorf(ErrMismatch, "shard %d/%d is not one of %d", c.Shard.Index, c.Shard.Count, first.Shard.Count)
	case c.Shard.Index < i:
		return errorf(ErrMismatch, "shard %d/%d is there twice", c.Shard.Index, c.Shard.Count)
	case c.Shard.Index > i:
		return errorf(ErrMismatch, "shard %d/%d is missing", i, c.Shard.Count)
	}
	return nil
}
