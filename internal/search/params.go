//go:build !spsa

package search

//go:generate go run ./internal/tunables

// Every tunable, with the range that SPSA may explore. Margins are in score units, exchange
// thresholds in hundredths of a pawn, late move counts in sixteenths, and reductions in 1024ths of a ply.
const (
	// The evaluation fades to nothing over this many plies without a capture or a pawn move.
	fadePlies = 220 // 150..400

	// Aspiration windows.
	aspirationWindow = 20 // 5..50
	aspirationGrowth = 45 // 10..120

	// Pruning before the moves.
	reverseFutilityDepth     = 9   // 4..14
	reverseFutilityMargin    = 85  // 30..180
	reverseFutilityGrowth    = 4   // 0..16
	reverseFutilityImproving = 71  // 0..160
	razorMargin              = 314 // 150..700
	razorGrowth              = 163 // 0..350
	nullMargin               = 144 // 0..350
	nullMarginPerDepth       = 19  // 0..40
	nullEvalDivisor          = 225 // 80..500
	nullVerificationDepth    = 12  // 6..20
	probCutMargin            = 239 // 100..450
	probCutImproving         = 54  // 0..140
	hindsightMargin          = 136 // 30..350
	razorDepth               = 4   // 1..7
	nullReduction            = 4   // 2..6
	nullDepthDivisor         = 3   // 2..6
	probCutDepth             = 5   // 5..8
	tableProbCutMargin       = 420 // 200..700
	correctionMargin         = 23  // 0..48

	// Pruning of moves.
	futilityBase          = 124  // 40..350
	futilityPerDepth      = 82   // 50..240
	noisyFutilityBase     = 92   // 50..450
	noisyFutilityPerDepth = 102  // 50..300
	historyPruneMargin    = 3636 // 1000..8000
	historyDepthDivisor   = 7200 // 3000..16000
	quietExchange         = 15   // 8..60
	noisyExchange         = 80   // 40..180
	checkExchange         = 104  // 20..300
	quiescenceFutility    = 179  // 60..400
	quiescenceExchange    = 40   // -50..150
	lateMoveBase          = 50   // 16..128
	lateMoveGrowth        = 14   // 6..36
	futilityDepth         = 8    // 4..12
	noisyFutilityDepth    = 4    // 2..8
	historyPruneDepth     = 5    // 2..8
	quiescenceMoves       = 2    // 1..5

	// Extensions.
	singularDepth  = 6   // 4..9
	singularMargin = 18  // 6..48
	doubleMargin   = 16  // 0..60
	tripleMargin   = 110 // 40..300
	doubleMarginPV = 230 // 80..400

	// Reductions.
	reductionBase         = 767  // 0..1800
	reductionScale        = 385  // 250..650
	reductionNoisy        = 1096 // 0..2200
	reductionNotPV        = 910  // 0..2000
	reductionWasPV        = 900  // 0..2000
	reductionCutNode      = 1492 // 0..3000
	reductionNotImproving = 809  // 0..2000
	reductionCheck        = 1546 // 0..3000
	reductionEvasion      = 323  // 0..1500
	reductionAlphaRaised  = 216  // 0..1500
	reductionNoisyHash    = 959  // 0..2000
	reductionCutoffs      = 642  // 0..2000
	reductionKiller       = 608  // 0..2000
	reductionCorrection   = 4    // 0..16
	quietHistoryDivisor   = 12   // 4..30
	noisyHistoryDivisor   = 9    // 3..30
	deeperMargin          = 39   // 10..120
	shallowerMargin       = 17   // 0..40
	reductionDeepEntry    = 500  // 0..1500
	reductionLowEntry     = 600  // 0..1500

	// Histories.
	bonusPerDepth      = 214   // 80..450
	bonusOffset        = 93    // 0..300
	bonusMax           = 1952  // 800..4000
	malusPerDepth      = 325   // 80..500
	malusOffset        = 88    // 0..300
	malusMax           = 2067  // 600..4000
	pawnCorrection     = 48    // 10..120
	pieceCorrection    = 44    // 10..120
	moveCorrection     = 46    // 10..120
	cutoffSurplus      = 54    // 10..200
	failLowSurprise    = 133   // 40..300
	swingWeight        = 5     // 1..12
	swingOffset        = 82    // 0..800
	correctionRate     = 16    // 4..40
	farMoveCorrection  = 30    // 0..100
	threatOrder        = 12171 // 2000..20000
	checkOrder         = 33285 // 0..36000
	goodCaptureDivisor = 54    // 16..128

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
