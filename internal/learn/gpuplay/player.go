package gpuplay

import (
	"context"
	"fmt"
	"time"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
	"github.com/framchess/fram/internal/sys/cuda"
)

// Player is a selfplay.Player. Every game that it reports has been replayed under the rules in Go.
type Player struct {
	*card
	// Ring is nil unless Options.Window asked for it.
	Ring *Ring

	plan     plan
	net      *network
	current  *nnue.Network
	table    table
	queue    cuda.Buffer[opening]
	finished cuda.Buffer[record]
	counters cuda.Buffer[counters]
	race     race

	waiting  []opening                    // dealt but not yet started
	unended  map[uint64]*selfplay.Opening // those, and the games in play
	nextID   uint64
	lastTook int // how many games the last launch started
}

// The kernels' structs of the same names.
type (
	opening struct {
		position         position
		id               uint64
		maxScore         int32
		playOut, carried int16
	}
	record struct {
		id     uint64
		plies  uint16
		result uint8
		moves  [selfplay.MaxPlies]uint16
		scores [selfplay.MaxPlies]int16
		_      [4]byte
	}
	counters struct {
		nodes, positions int64
		taken, finished  uint32
	}
	table struct {
		games, hash, openings, finished, counters cuda.Pointer
		pending, ring, ringWritten                cuda.Pointer
		ringSize                                  uint64
		hashSize, openingCount                    uint32
		limits                                    [2]int32
		rules                                     [6]int32
	}
)

const dropped = 3 // a record's result, beside White's half points

// NewPlayer sets up as many games as the card can run at once and has memory for.
func NewPlayer(d *cuda.Device, o Options) (*Player, error) {
	c, err := load(d)
	if err != nil {
		return nil, err
	}
	p := &Player{card: c, unended: map[uint64]*selfplay.Opening{}}
	if err := p.allocate(o); err != nil {
		_ = c.Close()
		return nil, err
	}
	return p, nil
}

func (p *Player) allocate(o Options) (err error) {
	p.plan, err = p.makePlan(o)
	if err != nil {
		return err
	}
	a, slots := &p.arena, p.plan.slots
	p.race.winner = p.plan.sliders
	p.net = newNetwork(a, o.Shape, slots)
	p.queue = cuda.Make[opening](a, slots)
	p.finished = cuda.Make[record](a, 2*slots) // a launch can end the games in play and a whole queue of others
	p.counters = cuda.Make[counters](a, 1)
	p.table = table{
		games:    cuda.Make[byte](a, slots*p.gameBytes).Pointer(),
		hash:     cuda.Make[uint64](a, slots*p.plan.hashSize).Pointer(),
		openings: p.queue.Pointer(),
		finished: p.finished.Pointer(),
		counters: p.counters.Pointer(),
		hashSize: uint32(p.plan.hashSize),
		rules:    [6]int32{selfplay.MaxPlies, selfplay.WinScore, selfplay.WinPlies, selfplay.DrawScore, selfplay.DrawPlies, selfplay.DrawFrom},
	}
	p.SetNodes(o.Nodes)
	if o.Window > 0 {
		p.Ring = &Ring{cuda.Make[train.Sample](a, p.plan.ringSize), cuda.Make[int64](a, 1)}
		p.table.pending = cuda.Make[train.Sample](a, slots*selfplay.MaxPlies).Pointer()
		p.table.ring = p.Ring.Samples.Pointer()
		p.table.ringWritten = p.Ring.written.Pointer()
		p.table.ringSize = uint64(p.plan.ringSize)
	}
	return a.Err
}

// Name describes the device to the user.
func (p *Player) Name() string {
	return fmt.Sprintf("%s, %d at once", p.arena.Device.Name, p.plan.slots)
}

// AtOnce implements selfplay.Player.
func (p *Player) AtOnce() int { return p.plan.slots }

// SetNodes implements selfplay.Player.
func (p *Player) SetNodes(nodes int) {
	p.table.limits = [2]int32{int32(nodes), selfplay.HardFactor * int32(nodes)}
}

// Play implements selfplay.Player. It checks and reports one launch's games while the next one runs.
func (p *Player) Play(ctx context.Context, n *nnue.Network, source *selfplay.Source, report func(selfplay.Report) error) error {
	if err := p.use(n); err != nil {
		return err
	}
	var last harvest
	for ctx.Err() == nil {
		p.refill(source)
		if len(p.unended) == 0 && len(last.records) == 0 {
			return nil
		}
		start := time.Now()
		launchErr := p.launch(p.race.next())

		// What finished before a failed launch is still good.
		if err := p.deliver(&last, source, report); err != nil {
			return err
		}
		if launchErr != nil {
			return launchErr
		}
		var err error
		last, err = p.collect()
		if err != nil {
			return err
		}
		p.race.note(last.nodes, time.Since(start))
	}
	if err := p.deliver(&last, source, report); err != nil {
		return err
	}
	return ctx.Err()
}

func (p *Player) use(n *nnue.Network) error {
	if n == p.current {
		return nil
	}
	if err := p.net.upload(n); err != nil {
		return err
	}
	p.current = n
	return p.module.Launch("forgetSums", cuda.Cover(p.plan.slots, warp), p.table.games)
}

// Pause implements selfplay.Player.
func (p *Player) Pause() ([]*selfplay.Opening, error) {
	if len(p.unended) == 0 {
		return nil, nil
	}
	if err := p.counters.Clear(); err != nil {
		return nil, err
	}
	if err := p.module.Launch("pauseGames", cuda.Cover(p.plan.slots, warp), p.table); err != nil {
		return nil, err
	}
	h, err := p.collect()
	if err != nil {
		return nil, err
	}
	var unfinished []*selfplay.Opening
	for i := range h.records {
		o, err := h.records[i].pause(h.openings[i])
		if err != nil {
			return unfinished, badGame(err)
		}
		unfinished = append(unfinished, o)
	}
	for _, queued := range p.waiting {
		unfinished = append(unfinished, p.unended[queued.id])
	}
	p.waiting = nil
	clear(p.unended)
	return unfinished, nil
}

// refill queues an opening for each idle thread, and for those that are likely to finish a game soon.
func (p *Player) refill(source *selfplay.Source) {
	idle := p.plan.slots - (len(p.unended) - len(p.waiting))
	for len(p.waiting) < min(p.plan.slots, idle+2*p.lastTook+p.plan.slots/64) {
		o := source.Next()
		if o == nil {
			return
		}
		queued := opening{position: pack(&o.Position), id: p.nextID, maxScore: int32(o.MaxScore), carried: int16(len(o.Scores))}
		if o.PlayOut {
			queued.playOut = 1
		}
		p.waiting = append(p.waiting, queued)
		p.unended[p.nextID] = o
		p.nextID++
	}
}

func (p *Player) launch(s Sliders) error {
	if err := p.queue.Upload(p.waiting); err != nil {
		return err
	}
	if err := p.counters.Clear(); err != nil {
		return err
	}
	p.table.openingCount = uint32(len(p.waiting))
	grid, source := p.grid(s, p.plan.slots, p.plan.perBlock)
	return p.module.Launch("play"+string(s), grid, source, p.net.networkArgument, p.table, int32(launchSteps))
}
