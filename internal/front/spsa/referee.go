package spsa

// Playing out a game whose result both engines agree on would only cost time.
const (
	decisiveLead  = 300 // centipawns
	decisivePlies = 6
	levelLead     = 12
	levelPlies    = 10
	earliestDraw  = 40 // plies from the opening
	maxPlies      = 400
)

// referee follows the scores of one game.
type referee struct {
	decisive int // scores in a row; negative when Black is ahead
	level    int
}

// judge takes in White's lead at a ply. If that ends the game, winner is 1 for White, -1 for Black or 0.
func (r *referee) judge(ply, lead int) (winner int, over bool) {
	switch {
	case lead >= decisiveLead:
		*r = referee{decisive: max(r.decisive, 0) + 1}
	case lead <= -decisiveLead:
		*r = referee{decisive: min(r.decisive, 0) - 1}
	case max(lead, -lead) <= levelLead:
		*r = referee{level: r.level + 1}
	default:
		*r = referee{}
	}
	winner = r.decisive / decisivePlies
	return winner, winner != 0 || r.level >= levelPlies && ply >= earliestDraw
}
