package openbench

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Usage is the form of the genfens command.
const Usage = "genfens N seed SEED book None|FILE.epd [WORD...]"

// Request is what OpenBench asks of genfens.
type Request struct {
	Count int
	Seed  uint64
	Book  string   // "" to start from the standard position
	Extra []string // whatever the author of a workload has added
}

// SplitArguments undoes OpenBench's way of calling: the whole command as one argument, then "quit".
// The words after the book are free, so they must not be taken for flags.
func SplitArguments(args []string) []string {
	if len(args) < 2 || !strings.HasPrefix(args[1], "genfens ") {
		return args
	}
	return slices.Concat(args[:1], []string{"genfens", "--"}, strings.Fields(args[1])[1:])
}

// ParseRequest reads the words after "genfens".
func ParseRequest(words []string) (Request, error) {
	if len(words) < 5 || words[1] != "seed" || words[3] != "book" {
		return Request{}, errors.New("want " + Usage)
	}
	count, err := strconv.ParseUint(words[0], 10, 31)
	if err != nil {
		return Request{}, errors.New("want a whole number below 2^31 for N")
	}
	seed, err := strconv.ParseUint(words[2], 10, 64)
	if err != nil {
		return Request{}, errors.New("want a whole number below 2^64 for SEED")
	}
	r := Request{Count: int(count), Seed: seed, Extra: words[5:]}
	if !strings.EqualFold(words[4], "None") {
		r.Book = words[4]
	}
	return r, nil
}
