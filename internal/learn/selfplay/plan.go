package selfplay

import "time"

const (
	// A search ends with its iteration, at about this many times its nodes.
	overshoot = 1.6

	// gamesInTurn is how many games of usual length should fit into a run, one after another. With fewer,
	// it would learn mostly from the shortest.
	gamesInTurn = 3

	// Scores from fewer nodes are hardly better than the network's own.
	minPlannedNodes = 1000
)

// Planner fits a player's nodes to the time of a run. A GPU plays tens of thousands of games at once,
// each of which takes minutes.
type Planner struct {
	Player Player
	Time   time.Duration
	Nodes  int // at most; lowered when the plan is made

	began time.Time
	nodes int64
	done  bool
}

// Note times the first reports, and then makes the plan. It reports whether it has just lowered Nodes.
func (p *Planner) Note(r Report) bool {
	if p.done {
		return false
	}
	if p.began.IsZero() { // the first report includes setting up
		p.began = time.Now()
		return false
	}
	p.nodes += r.Nodes
	elapsed := time.Since(p.began)
	if elapsed < min(p.Time/30, 10*time.Second) || p.nodes == 0 {
		return false
	}
	p.done = true
	fitting := nodesToFit(p.Time, float64(p.nodes)/elapsed.Seconds()/float64(p.Player.AtOnce()))
	if fitting >= float64(p.Nodes) {
		return false
	}
	p.Nodes = int(fitting)
	p.Player.SetNodes(p.Nodes)
	return true
}

// nodesToFit takes the nodes a second of one game.
func nodesToFit(t time.Duration, speed float64) float64 {
	return max(speed*t.Seconds()/(gamesInTurn*usualPlies*overshoot), minPlannedNodes)
}
