package engine

import (
	"fmt"
	"strconv"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/eval/wdl"
	"github.com/framchess/fram/internal/search"
	"github.com/framchess/fram/internal/sys/memory"
)

const (
	defaultHash = 16
	maxHash     = 1 << 25 // 32 TiB
	maxThreads  = 1024
	maxOverhead = 10 * time.Second
)

// settings holds the value of every option.
type settings struct {
	hash, threads, multiPV int
	overhead, contempt     int
	profile, parallel      string
	evaluation, evalFile   string
	opponent               string
	skill, elo             int
	bookFile, bookChoice   string
	ponder, ownBook        bool
	syzygyPath             string
	probeDepth, probeLimit int
	fiftyMoveRule          bool
	limitStrength          bool

	// Only the front ends read these.
	chess960, showWDL, analyseMode bool
	logFile                        string
}

func defaultSettings() settings {
	return settings{
		hash: defaultHash, threads: 1, multiPV: 1, overhead: 10, profile: "Fram", parallel: "Auto", evaluation: "NNUE",
		skill: fullSkill, elo: 1500, bookChoice: "Weighted", probeDepth: 1, probeLimit: 7, fiftyMoveRule: true,
	}
}

// options declares every option, once, for all front ends.
func (e *Engine) options() []option {
	list := []option{
		spin("Hash", &e.hash, 1, maxHash).then(e.resizeHash),
		button("Clear Hash").then(e.clearHash),
		spin("Threads", &e.threads, 1, maxThreads).then(e.startThreads),
		spin("MultiPV", &e.multiPV, 1, 256),
		check("Ponder", &e.ponder),
		spin("Move Overhead", &e.overhead, 0, int(maxOverhead.Milliseconds())),
		spin("Contempt", &e.contempt, -100, 100),
		combo("Profile", &e.profile, "Fram", "RedQueen", "Amundsen"),
		combo("Parallel", &e.parallel, "Auto", "LazySMP", "YBWC"),
		combo("Evaluation", &e.evaluation, "NNUE", "Classic"),
		text("EvalFile", &e.evalFile).then(e.loadNetwork),
		check("OwnBook", &e.ownBook),
		text("BookFile", &e.bookFile).then(e.openBook),
		combo("BookChoice", &e.bookChoice, "Weighted", "Best"),
		text("SyzygyPath", &e.syzygyPath).then(e.openTables),
		spin("SyzygyProbeDepth", &e.probeDepth, 1, 100),
		spin("SyzygyProbeLimit", &e.probeLimit, 0, 7),
		check("Syzygy50MoveRule", &e.fiftyMoveRule),
		spin("Skill Level", &e.skill, 0, fullSkill),
		check("UCI_LimitStrength", &e.limitStrength),
		spin("UCI_Elo", &e.elo, levels[0].elo, levels[len(levels)-1].elo),
		check("UCI_Chess960", &e.chess960),
		check("UCI_ShowWDL", &e.showWDL),
		check("UCI_AnalyseMode", &e.analyseMode),
		text("UCI_Opponent", &e.opponent),
		text("Debug Log File", &e.logFile),
	}
	for _, t := range search.Tunables() {
		list = append(list, spin(t.Name, t.Value, t.Min, t.Max))
	}
	return list
}

func (e *Engine) resizeHash(value string) error {
	megabytes, _ := strconv.Atoi(value)
	return e.searcher.Resize(megabytes)
}

func (e *Engine) clearHash(string) error {
	e.searcher.Clear()
	return nil
}

func (e *Engine) startThreads(value string) error {
	threads, _ := strconv.Atoi(value)
	if threads > e.threads {
		if err := memory.CheckHeap((threads - e.threads) * search.ThreadMegabytes); err != nil {
			return err
		}
	}
	e.searcher.SetThreads(threads)
	return nil
}

func (e *Engine) loadNetwork(path string) (err error) {
	network := nnue.Default()
	if path != "" {
		network, err = nnue.Load(path)
		if err != nil {
			return err
		}
	}
	e.network = network
	return nil
}

// config turns the options into the search's terms.
func (e *Engine) config(root *chess.Position) search.Config {
	c := search.Config{
		Techniques:    techniques(e.profile),
		Threads:       e.threads,
		YoungBrothers: e.parallel == "YBWC" || e.parallel == "Auto" && e.profile == "RedQueen",
		Lines:         e.multiPV,
		Contempt:      wdl.Score(e.contempt, root),
		Tablebases:    e.tablebases(),
		Ponders:       e.ponder,
		Overhead:      time.Duration(e.overhead) * time.Millisecond,
	}
	if e.profile == "Fram" && e.evaluation == "NNUE" {
		c.Network = e.network
	}
	return c
}

func techniques(profile string) search.Technique {
	switch profile {
	case "RedQueen":
		return search.RedQueen
	case "Amundsen":
		return search.Amundsen
	}
	return search.Fram
}

// adoptEvaluation says which evaluation a search will use whenever that changes, and drops the scores
// that the last one left in the hash table.
func (e *Engine) adoptEvaluation(network *nnue.Network) {
	if e.searched && network == e.lastNetwork {
		return
	}
	if e.searched {
		e.searcher.Clear()
	}
	e.searched = true
	e.lastNetwork = network
	if network == nil {
		e.say("evaluation: classic")
		return
	}
	name := e.evalFile
	if name == "" {
		name = "built in"
	}
	e.say(fmt.Sprintf("evaluation: NNUE (%s, %s), %v kernel", name, network.Describe(), nnue.Fastest()))
}
