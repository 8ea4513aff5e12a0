package engine

import (
	"strconv"

	"github.com/framchess/fram/internal/search"
)

const (
	defaultHash = 16
	maxHash     = 1 << 25 // 32 TiB
	maxThreads  = 1024
)

// settings holds the value of every option.
type settings struct {
	hash, threads, multiPV int
	overhead, contempt     int
	profile, parallel      string
	opponent               string

	// Only the front ends read these.
	ponder, chess960, showWDL bool
}

func defaultSettings() settings {
	return settings{hash: defaultHash, threads: 1, multiPV: 1, overhead: 10, profile: "Fram", parallel: "Auto"}
}

// options declares every option, once, for all front ends.
func (e *Engine) options() []option {
	list := []option{
		spin("Hash", &e.hash, 1, maxHash).then(e.resizeHash),
		button("Clear Hash").then(e.clearHash),
		spin("Threads", &e.threads, 1, maxThreads).then(e.startThreads),
		spin("MultiPV", &e.multiPV, 1, 256),
		check("Ponder", &e.ponder),
		spin("Move Overhead", &e.overhead, 0, 10000),
		spin("Contempt", &e.contempt, -100, 100),
		combo("Profile", &e.profile, "Fram", "RedQueen", "Amundsen"),
		combo("Parallel", &e.parallel, "Auto", "LazySMP", "YBWC"),
		check("UCI_Chess960", &e.chess960),
		check("UCI_ShowWDL", &e.showWDL),
		text("UCI_Opponent", &e.opponent),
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
	e.searcher.SetThreads(threads)
	return nil
}
