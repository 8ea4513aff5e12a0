//go:build !spsa

package search

//go:generate go run ./internal/tunables

// Every tunable, with the range that SPSA may explore. Margins are in score units, exchange
// thresholds in hundredths of a pawn, and reductions in 1024ths of a ply.
const (
	// The evaluation fades to nothing over this many plies without a capture or a pawn move.
	fadePlies = 220 // 150..400

	// Aspiration windows.
	aspirationWindow = 16 // 5..50
	aspirationGrowth = 45 // 10..120

	// Pruning before the moves.
	reverseFutilityDepth     = 9   // 4..14
	reverseFutilityMargin    = 78  // 30..180
	reverseFutilityImproving = 70  // 0..160
	razorMargin              = 330 // 150..700
	razorGrowth              = 150 // 0..350
	nullMargin               = 140 // 0..350
	nullMarginPerDepth       = 14  // 0..40
	nullEvalDivisor          = 220 // 80..500
	nullVerificationDepth    = 12  // 6..20
	probCutMargin            = 250 // 100..450
	probCutImproving         = 55  // 0..140
	hindsightMargin          = 130 // 30..350
	razorDepth               = 4   // 1..7
	nullReduction            = 4   // 2..6
	nullDepthDivisor         = 3   // 2..6
	probCutDepth             = 5   // 5..8
	tableProbCutMargin       = 420 // 200..700
	correctionMargin         = 16  // 0..48

	// Pruning of moves.
	futilityBase        = 150  // 40..350
	futilityPerDepth    = 115  // 50..240
	noisyFutilityBase   = 170  // 50..450
	historyPruneMargin  = 3600 // 1000..8000
	historyDepthDivisor = 7000 // 3000..16000
	quietExchange       = 22   // 8..60
	noisyExchange       = 95   // 40..180
	quiescenceFutility  = 190  // 60..400
	quiescenceExchange  = 30   // -50..150
	lateMoveBase        = 3    // 1..8
	futilityDepth       = 8    // 4..12
	noisyFutilityDepth  = 4    // 2..8
	historyPruneDepth   = 4    // 2..8
	quiescenceMoves     = 2    // 1..5

	// Extensions.
	singularDepth  = 6   // 4..9
	singularMargin = 18  // 6..48
	doubleMargin   = 16  // 0..60
	tripleMargin   = 110 // 40..300
	doubleMarginPV = 230 // 80..400

	// Reductions.
	reductionBase         = 850  // 0..1800
	reductionScale        = 410  // 250..650
	reductionNoisy        = 1000 // 0..2200
	reductionNotPV        = 700  // 0..2000
	reductionWasPV        = 900  // 0..2000
	reductionCutNode      = 1600 // 0..3000
	reductionNotImproving = 650  // 0..2000
	reductionCheck        = 1500 // 0..3000
	reductionNoisyHash    = 800  // 0..2000
	reductionCutoffs      = 750  // 0..2000
	reductionKiller       = 700  // 0..2000
	reductionCorrection   = 4    // 0..16
	quietHistoryDivisor   = 10   // 4..30
	noisyHistoryDivisor   = 8    // 3..30
	deeperMargin          = 45   // 10..120
	shallowerMargin       = 10   // 0..40
	reductionDeepEntry    = 500  // 0..1500
	reductionLowEntry     = 600  // 0..1500

	// Histories.
	bonusPerDepth      = 220   // 80..450
	bonusOffset        = 110   // 0..300
	bonusMax           = 2100  // 800..4000
	malusPerDepth      = 260   // 80..500
	malusOffset        = 110   // 0..300
	malusMax           = 1700  // 600..4000
	pawnCorrection     = 52    // 10..120
	pieceCorrection    = 44    // 10..120
	moveCorrection     = 44    // 10..120
	cutoffSurplus      = 60    // 10..200
	failLowSurprise    = 120   // 40..300
	swingWeight        = 5     // 1..12
	swingOffset        = 250   // 0..800
	correctionRate     = 16    // 4..40
	farMoveCorrection  = 26    // 0..100
	threatOrder        = 10000 // 2000..20000
	checkOrder         = 30000 // 0..40000
	goodCaptureDivisor = 48    // 16..128

	// The clock, in hundredths.
	timeShare     = 470 // 250..800
	timeIncrement = 75  // 40..100
	timeNodeBase  = 215 // 160..280
	timeNodeSlope = 150 // 90..190
	timeStable    = 62  // 40..90
	timeUnstable  = 60  // 20..120
	timeFall      = 50  // 0..120
	timePonder    = 125 // 100..160

	// The RedQueen and Amundsen profiles.
	classicRazorMargin     = 380  // 150..900
	frontierMargin         = 260  // 100..700
	extendedFutilityMargin = 620  // 300..1200
	limitedRazorMargin     = 1300 // 700..2200

	// Young Brothers Wait.
	splitDepth = 4 // 2..10
)

// Tunables lists the parameters that can be set. Only a build with the spsa tag has any.
func Tunables() []Tunable { return nil }
