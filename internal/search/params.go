//go:build !spsa

package search

//go:generate go run ./internal/tunables

// Every tunable, with the range that SPSA may explore. Margins are in score units, exchange
// thresholds in hundredths of a pawn, late move counts in sixteenths, and reductions in 1024ths of a ply.
const (
	// The evaluation fades to nothing over this many plies without a capture or a pawn move.
	fadePlies = 220 // 150..400

	// In a search, the move is worth this much more than the network learnt from quiet positions.
	tempo = 12 // 0..40

	// Aspiration windows.
	aspirationWindow = 27 // 5..50
	aspirationGrowth = 48 // 10..120

	// Pruning before the moves.
	reverseFutilityDepth     = 9   // 4..14
	reverseFutilityMargin    = 78  // 30..180
	reverseFutilityGrowth    = 4   // 0..16
	reverseFutilityImproving = 71  // 0..160
	reverseFutilityWorsening = 25  // 0..80
	reverseFutilityThreat    = 70  // 0..200
	reverseFutilityLead      = 16  // 0..48
	reverseFutilityDecided   = 200 // 0..300
	decidedScore             = 600 // 300..2000
	shortEntryMargin         = 100 // 30..300
	razorMargin              = 322 // 150..700
	razorGrowth              = 165 // 0..350
	nullMargin               = 161 // 0..350
	nullMarginPerDepth       = 18  // 0..40
	nullEvalDivisor          = 217 // 80..500
	nullVerificationDepth    = 12  // 6..20
	probCutMargin            = 227 // 100..450
	probCutImproving         = 48  // 0..140
	hindsightMargin          = 138 // 30..350
	razorDepth               = 4   // 1..7
	nullReduction            = 4   // 2..6
	nullDepthDivisor         = 3   // 2..6
	probCutDepth             = 5   // 5..8
	tableProbCutMargin       = 420 // 200..700
	correctionMargin         = 24  // 0..48

	// Pruning of moves.
	futilityBase          = 78   // 40..350
	futilityEscape        = 200  // 0..500
	futilityPerDepth      = 75   // 50..240
	noisyFutilityBase     = 76   // 50..450
	noisyFutilityPerDepth = 93   // 50..300
	historyPruneMargin    = 4800 // 1000..8000
	historyDepthDivisor   = 6071 // 3000..16000
	quietExchange         = 14   // 8..60
	noisyExchange         = 87   // 40..180
	checkExchange         = 108  // 20..300
	quiescenceFutility    = 167  // 60..400
	quiescenceExchange    = 47   // -50..150
	lateMoveBase          = 51   // 16..128
	lateMoveGrowth        = 14   // 6..36
	futilityDepth         = 8    // 4..12
	noisyFutilityDepth    = 4    // 2..8
	historyPruneDepth     = 5    // 2..8
	quiescenceMoves       = 2    // 1..5

	// Extensions.
	singularDepth         = 6   // 4..9
	singularMargin        = 18  // 6..48
	shallowSingularMargin = 40  // 0..150
	kingHuntDeficit       = 500 // 100..1500
	doubleMargin          = 16  // 0..60
	tripleMargin          = 110 // 40..300
	doubleMarginPV        = 230 // 80..400

	// Reductions.
	reductionBase         = 686  // 0..1800
	reductionScale        = 370  // 250..650
	reductionNoisy        = 1006 // 0..2200
	reductionNotPV        = 852  // 0..2000
	reductionWasPV        = 900  // 0..2000
	reductionCutNode      = 1310 // 0..3000
	reductionNotImproving = 690  // 0..2000
	reductionCheck        = 1417 // 0..3000
	reductionEvasion      = 376  // 0..1500
	reductionAlphaRaised  = 194  // 0..1500
	reductionNoisyHash    = 900  // 0..2000
	reductionCutoffs      = 702  // 0..2000
	reductionRoot         = 1024 // 0..2000
	reductionThreat       = 800  // 0..2000
	reductionDecided      = 1000 // 0..3000
	reductionKiller       = 546  // 0..2000
	reductionKing         = 600  // 0..2000
	usualMiss             = 80   // 20..200
	reductionCorrection   = 5    // 0..16
	quietHistoryDivisor   = 12   // 4..30
	noisyHistoryDivisor   = 8    // 3..30
	deeperMargin          = 46   // 10..120
	shallowerMargin       = 17   // 0..40
	reductionDeepEntry    = 500  // 0..1500
	reductionLowEntry     = 600  // 0..1500

	// Histories.
	bonusPerDepth      = 255   // 80..450
	bonusOffset        = 100   // 0..300
	bonusMax           = 2200  // 800..4000
	malusPerDepth      = 350   // 80..500
	malusOffset        = 73    // 0..300
	malusMax           = 2067  // 600..4000
	pawnCorrection     = 54    // 10..120
	pieceCorrection    = 42    // 10..120
	moveCorrection     = 55    // 10..120
	cutoffSurplus      = 44    // 10..200
	failLowSurprise    = 124   // 40..300
	swingWeight        = 8     // 1..12
	swingOffset        = 48    // 0..800
	correctionRate     = 16    // 4..40
	minorCorrection    = 30    // 0..100
	lastMoveCorrection = 30    // 0..100
	farMoveCorrection  = 33    // 0..100
	planCorrection     = 30    // 0..100
	lateBonusMoves     = 10    // 0..20
	gainOffset         = 40    // 0..100
	gainOrder          = 6     // 0..16
	threatOrder        = 11000 // 2000..20000
	checkOrder         = 33639 // 0..36000
	goodCaptureDivisor = 53    // 16..128

	// The clock, in hundredths.
	timeShare     = 500 // 250..800
	timeIncrement = 90  // 40..100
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
