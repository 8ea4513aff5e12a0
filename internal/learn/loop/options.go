package loop

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/machine"
	"github.com/framchess/fram/internal/learn/selfplay"
)

// Options describe a run. A Games, Reuse, Batch or Rate of 0 takes a value that suits the machine.
type Options struct {
	selfplay.Job // its Network is generation 0
	Machine      machine.Options
	Dir          string
	HandBack     string // if not "", an empty directory for a small copy of Dir

	Time        time.Duration
	Pieces      int // if above 0, Time is for that many calls of Run together, with their matches
	Generations int // if above 0, stop after this many even with time left
	MatchGames  int

	Games         int64   // in a generation
	Window        int64   // learn from this many of the newest samples
	Reuse         float64 // samples learnt for each new one
	Batch         int
	Rate          float64
	ResultWeight  float64
	Dropout       float64
	RelationDecay float64
}

// complete checks the options under their flags' names, and gives a shard its own directories.
func (o *Options) complete() error {
	if o.Time <= 0 {
		return cli.Usagef("--time is %v, but must be above 0", o.Time)
	}
	err := errors.Join(
		cli.Within("pieces", o.Pieces, 0, 1e6),
		cli.Within("generations", o.Generations, 0, 1e9),
		cli.Within("match-games", o.MatchGames, 0, 1e9),
		cli.Within("window", o.Window, 1, 2e9),
		cli.Within("reuse", o.Reuse, 0, 1e4),
		cli.Within("batch", o.Batch, 0, 1<<18),
		cli.Within("rate", o.Rate, 0, 1),
		cli.Within("result-weight", o.ResultWeight, 0, 1),
		cli.Within("dropout", o.Dropout, 0, 0.5),
		cli.Within("relation-decay", o.RelationDecay, 0, 10),
	)
	if err != nil {
		return err
	}
	own := ""
	if o.Shard.Count > 1 {
		own = fmt.Sprintf("%dof%d", o.Shard.Index, o.Shard.Count)
	}
	o.Dir = filepath.Join(o.Dir, own)
	if o.HandBack == "" {
		return nil
	}
	o.HandBack = filepath.Join(o.HandBack, own)
	return checkHandBack(o.HandBack, o.Dir)
}

func (o *Options) suit(m *machine.Machine) {
	// A few cores play so few games that a network which saw them often would learn them by heart.
	usual := Options{Games: 1000, Batch: 1024, Reuse: 1}
	if m.GPU != nil {
		usual = Options{Games: 100_000, Batch: 16384, Reuse: 8}
	}
	o.Games = cmp.Or(o.Games, usual.Games)
	o.Batch = cmp.Or(o.Batch, usual.Batch)
	o.Reuse = cmp.Or(o.Reuse, usual.Reuse)
	o.Rate = cmp.Or(o.Rate, 1e-4) // gentle, for a network that has learnt already
}
