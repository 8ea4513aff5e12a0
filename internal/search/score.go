package search

// MaxPly is the length of the longest line that the search follows, and its greatest depth.
const MaxPly = 240

// Scores are from the mover's side, on the scale where sigmoid(score/400) is the expected result.
const (
	Mate         = 32000         // less the plies to the mate
	MinMate      = Mate - MaxPly // the slowest mate
	TablebaseWin = MinMate - 1   // less the plies to the probed position
	MinWin       = TablebaseWin - MaxPly

	maxEval  = MinWin - 1
	infinity = Mate + 1
	noScore  = Mate + 2
)

func isWin(score int) bool  { return score >= MinWin }
func isLoss(score int) bool { return score <= -MinWin }

// isDecisive also holds for noScore.
func isDecisive(score int) bool { return isWin(score) || isLoss(score) }

// scoreToTable counts a win from the position, not from the root, so that it holds at any ply.
func scoreToTable(score, ply int) int {
	switch {
	case isWin(score):
		return score + ply
	case isLoss(score):
		return score - ply
	}
	return score
}

// scoreFromTable undoes scoreToTable. A mate that the 50-move rule may forestall is no longer a proof.
func scoreFromTable(score, ply, halfmove int) int {
	switch {
	case !isDecisive(score):
		return score
	case abs(score) >= MinMate && (Mate-abs(score) > 100-halfmove || abs(score)-ply < MinMate):
		return clamp(score, -maxEval, maxEval)
	case score > 0:
		return score - ply
	}
	return score + ply
}

// soften draws a score that failed high back toward beta, the more so the less weight it has earned.
func soften(score, beta, weight int) int {
	if isDecisive(score) || isDecisive(beta) {
		return score
	}
	return (score*weight + beta) / (weight + 1)
}

func abs(n int) int { return max(n, -n) }

func clamp(n, low, high int) int { return min(max(n, low), high) }

// one returns 1 for true, which lets a condition weigh in a sum without a branch.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
