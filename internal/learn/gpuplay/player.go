package gpuplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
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
		position          position
		id                uint64
		maxScore, playOut int32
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
	p := &Player{card: c, race: race{winner: o.Sliders}, unended: map[uint64]*selfplay.Opening{}}
	if p.plan, err = c.makePlan(o); err == nil {
		err = p.allocate(o)
	}
	if err != nil {
		_ = c.Close()
		return nil, err
	}
	return p, nil
}

func (p *Player) allocate(o Options) error {
	a, slots := &p.arena, p.plan.slots
	p.net = newNetwork(a, o.Shape, slots)
	// A launch can end the games in play and a whole queue of others.
	p.queue, p.finished, p.counters = cuda.Make[opening](a, slots), cuda.Make[record](a, 2*slots), cuda.Make[counters](a, 1)
	p.table = table{
		games: cuda.Make[byte](a, slots*p.gameBytes).Pointer(), hash: cuda.Make[uint64](a, slots*p.plan.hashSize).Pointer(),
		openings: p.queue.Pointer(), finished: p.finished.Pointer(), counters: p.counters.Pointer(),
		hashSize: uint32(p.plan.hashSize),
		limits:   [2]int32{int32(o.Nodes), selfplay.HardFactor * int32(o.Nodes)},
		rules:    [6]int32{selfplay.MaxPlies, selfplay.WinScore, selfplay.WinPlies, selfplay.DrawScore, selfplay.DrawPlies, selfplay.DrawFrom},
	}
	if o.Window > 0 {
		p.Ring = &Ring{cuda.Make[train.Sample](a, p.plan.ringSize), cuda.Make[int64](a, 1)}
		p.table.pending = cuda.Make[train.Sample](a, slots*selfplay.MaxPlies).Pointer()
		p.table.ring, p.table.ringWritten, p.table.ringSize = p.Ring.Samples.Pointer(), p.Ring.written.Pointer(), uint64(p.plan.ringSize)
	}
	return a.Err
}

// Name describes the device to the user.
func (p *Player) Name() string {
	return fmt.Sprintf("%s, %d at once", p.arena.Device.Name, p.plan.slots)
}

// Play implements selfplay.Player. It checks and reports one launch's games while the next one runs.
func (p *Player) Play(ctx context.Context, n *nnue.Network, source *selfplay.Source, report func(selfplay.Report) error) error {
	if n != p.current {
		if err := p.net.upload(n); err != nil {
			return err
		}
		if err := p.module.Launch("forgetSums", cuda.Cover(p.plan.slots, warp), p.table.games); err != nil {
			return err
		}
		p.current = n
	}
	var last harvest
	for {
		p.refill(source)
		playing := len(p.unended) > 0 && ctx.Err() == nil
		if !playing && last.counters == (counters{}) {
			if len(p.unended) == 0 {
				return nil
			}
			return ctx.Err()
		}
		var err error
		start := time.Now()
		if playing {
			err = p.launch(p.race.next())
		}
		// What finished before a failed launch is still good.
		if err := cmp.Or(last.deliver(source, report), err); err != nil {
			return err
		}
		if last = (harvest{}); playing {
			if last, err = p.collect(); err != nil {
				return err
			}
			p.race.note(last.nodes, time.Since(start))
		}
	}
}

// refill queues an opening for each idle thread, and for those that are likely to finish a game soon.
func (p *Player) refill(source *selfplay.Source) {
	idle := p.plan.slots - (len(p.unended) - len(p.waiting))
	for len(p.waiting) < min(p.plan.slots, idle+2*p.lastTook+p.plan.slots/64) {
		o := source.Next()
		if o == nil {
			return
		}
		queued := opening{position: pack(&o.Position), id: p.nextID, maxScore: int32(o.MaxScore)}
		if o.PlayOut {
			queued.playOut = 1
		}
		p.waiting, p.unended[p.nextID] = append(p.waiting, queued), o
		p.nextID++
	}
}

func (p *Player) launch(s Sliders) error {
	if err := cmp.Or(p.queue.Upload(p.waiting), p.counters.Clear()); err != nil {
		return err
	}
	p.table.openingCount = uint32(len(p.waiting))
	grid, source := p.grid(s, p.plan.slots, p.plan.perBlock)
	return p.module.Launch("play"+string(s), grid, source, p.net.networkArgument, p.table, int32(launchSteps))
}

// harvest is what one launch did.
type harvest struct {
	counters
	records  []record
	openings []*selfplay.Opening
}

// collect waits for the launch.
func (p *Player) collect() (h harvest, err error) {
	counts, err := p.counters.Read()
	if err != nil {
		return h, err
	}
	if h.counters = counts[0]; int(h.finished) > len(p.unended) {
		return h, fmt.Errorf("the GPU finished %d games of %d", h.finished, len(p.unended))
	}
	p.lastTook = min(int(h.taken), len(p.waiting))
	p.waiting = append(p.waiting[:0], p.waiting[p.lastTook:]...)
	if h.records, err = p.finished.Slice(0, int(h.finished)).Read(); err != nil {
		return h, err
	}
	for i := range h.records {
		h.openings = append(h.openings, p.unended[h.records[i].id])
		delete(p.unended, h.records[i].id)
	}
	return h, nil
}

func (h *harvest) deliver(source *selfplay.Source, report func(selfplay.Report) error) (err error) {
	news := selfplay.Report{Nodes: h.nodes, Positions: h.positions}
	for i := range h.records {
		if r := &h.records[i]; r.result == dropped {
			err = cmp.Or(err, source.Drop())
		} else if g, bad := r.replay(h.openings[i]); bad != nil {
			err = cmp.Or(err, fmt.Errorf("the GPU played a bad game: %w", bad))
		} else {
			news.Games = append(news.Games, g)
		}
	}
	return cmp.Or(report(news), err)
}

func (r *record) replay(o *selfplay.Opening) (*games.Game, error) {
	if o == nil || r.plies > selfplay.MaxPlies || r.result > dropped {
		return nil, errors.New("its record is corrupt")
	}
	game := selfplay.NewRecord(o)
	for i, packed := range r.moves[:r.plies] {
		p := game.Position()
		if err := game.Add(unpackMove(&p, packed), int(r.scores[i])); err != nil {
			return nil, err
		}
	}
	return game.Finish([3]chess.Result{chess.BlackWins, chess.Draw, chess.WhiteWins}[r.result])
}
