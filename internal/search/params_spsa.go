// Code generated from params.go by tunables. DO NOT EDIT.

//go:build spsa

package search

var (
	fadePlies                = 220
	aspirationWindow         = 16
	aspirationGrowth         = 45
	reverseFutilityDepth     = 9
	reverseFutilityMargin    = 78
	reverseFutilityImproving = 70
	razorMargin              = 330
	razorGrowth              = 150
	nullMargin               = 140
	nullMarginPerDepth       = 14
	nullEvalDivisor          = 220
	nullVerificationDepth    = 12
	probCutMargin            = 250
	probCutImproving         = 55
	hindsightMargin          = 130
	razorDepth               = 4
	nullReduction            = 4
	nullDepthDivisor         = 3
	probCutDepth             = 5
	tableProbCutMargin       = 420
	correctionMargin         = 16
	futilityBase             = 150
	futilityPerDepth         = 115
	noisyFutilityBase        = 170
	historyPruneMargin       = 3600
	historyDepthDivisor      = 7000
	quietExchange            = 22
	noisyExchange            = 95
	quiescenceFutility       = 190
	quiescenceExchange       = 30
	lateMoveBase             = 3
	futilityDepth            = 8
	noisyFutilityDepth       = 4
	historyPruneDepth        = 4
	quiescenceMoves          = 2
	singularDepth            = 6
	singularMargin           = 18
	doubleMargin             = 16
	tripleMargin             = 110
	doubleMarginPV           = 230
	reductionBase            = 850
	reductionScale           = 410
	reductionNoisy           = 1000
	reductionNotPV           = 700
	reductionWasPV           = 900
	reductionCutNode         = 1600
	reductionNotImproving    = 650
	reductionCheck           = 1500
	reductionNoisyHash       = 800
	reductionCutoffs         = 750
	reductionKiller          = 700
	reductionCorrection      = 4
	quietHistoryDivisor      = 10
	noisyHistoryDivisor      = 8
	deeperMargin             = 45
	shallowerMargin          = 10
	reductionDeepEntry       = 500
	reductionLowEntry        = 600
	bonusPerDepth            = 220
	bonusOffset              = 110
	bonusMax                 = 2100
	malusPerDepth            = 260
	malusOffset              = 110
	malusMax                 = 1700
	pawnCorrection           = 52
	pieceCorrection          = 44
	moveCorrection           = 44
	cutoffSurplus            = 60
	failLowSurprise          = 120
	swingWeight              = 5
	swingOffset              = 250
	correctionRate           = 16
	farMoveCorrection        = 26
	threatOrder              = 10000
	checkOrder               = 30000
	goodCaptureDivisor       = 48
	timeShare                = 470
	timeIncrement            = 75
	timeNodeBase             = 215
	timeNodeSlope            = 150
	timeStable               = 62
	timeUnstable             = 60
	timeFall                 = 50
	timePonder               = 125
	classicRazorMargin       = 380
	frontierMargin           = 260
	extendedFutilityMargin   = 620
	limitedRazorMargin       = 1300
	splitDepth               = 4
)

// Tunables lists the parameters that can be set.
func Tunables() []Tunable {
	return []Tunable{
		{"fadePlies", &fadePlies, 150, 400},
		{"aspirationWindow", &aspirationWindow, 5, 50},
		{"aspirationGrowth", &aspirationGrowth, 10, 120},
		{"reverseFutilityDepth", &reverseFutilityDepth, 4, 14},
		{"reverseFutilityMargin", &reverseFutilityMargin, 30, 180},
		{"reverseFutilityImproving", &reverseFutilityImproving, 0, 160},
		{"razorMargin", &razorMargin, 150, 700},
		{"razorGrowth", &razorGrowth, 0, 350},
		{"nullMargin", &nullMargin, 0, 350},
		{"nullMarginPerDepth", &nullMarginPerDepth, 0, 40},
		{"nullEvalDivisor", &nullEvalDivisor, 80, 500},
		{"nullVerificationDepth", &nullVerificationDepth, 6, 20},
		{"probCutMargin", &probCutMargin, 100, 450},
		{"probCutImproving", &probCutImproving, 0, 140},
		{"hindsightMargin", &hindsightMargin, 30, 350},
		{"razorDepth", &razorDepth, 1, 7},
		{"nullReduction", &nullReduction, 2, 6},
		{"nullDepthDivisor", &nullDepthDivisor, 2, 6},
		{"probCutDepth", &probCutDepth, 5, 8},
		{"tableProbCutMargin", &tableProbCutMargin, 200, 700},
		{"correctionMargin", &correctionMargin, 0, 48},
		{"futilityBase", &futilityBase, 40, 350},
		{"futilityPerDepth", &futilityPerDepth, 50, 240},
		{"noisyFutilityBase", &noisyFutilityBase, 50, 450},
		{"historyPruneMargin", &historyPruneMargin, 1000, 8000},
		{"historyDepthDivisor", &historyDepthDivisor, 3000, 16000},
		{"quietExchange", &quietExchange, 8, 60},
		{"noisyExchange", &noisyExchange, 40, 180},
		{"quiescenceFutility", &quiescenceFutility, 60, 400},
		{"quiescenceExchange", &quiescenceExchange, -50, 150},
		{"lateMoveBase", &lateMoveBase, 1, 8},
		{"futilityDepth", &futilityDepth, 4, 12},
		{"noisyFutilityDepth", &noisyFutilityDepth, 2, 8},
		{"historyPruneDepth", &historyPruneDepth, 2, 8},
		{"quiescenceMoves", &quiescenceMoves, 1, 5},
		{"singularDepth", &singularDepth, 4, 9},
		{"singularMargin", &singularMargin, 6, 48},
		{"doubleMargin", &doubleMargin, 0, 60},
		{"tripleMargin", &tripleMargin, 40, 300},
		{"doubleMarginPV", &doubleMarginPV, 80, 400},
		{"reductionBase", &reductionBase, 0, 1800},
		{"reductionScale", &reductionScale, 250, 650},
		{"reductionNoisy", &reductionNoisy, 0, 2200},
		{"reductionNotPV", &reductionNotPV, 0, 2000},
		{"reductionWasPV", &reductionWasPV, 0, 2000},
		{"reductionCutNode", &reductionCutNode, 0, 3000},
		{"reductionNotImproving", &reductionNotImproving, 0, 2000},
		{"reductionCheck", &reductionCheck, 0, 3000},
		{"reductionNoisyHash", &reductionNoisyHash, 0, 2000},
		{"reductionCutoffs", &reductionCutoffs, 0, 2000},
		{"reductionKiller", &reductionKiller, 0, 2000},
		{"reductionCorrection", &reductionCorrection, 0, 16},
		{"quietHistoryDivisor", &quietHistoryDivisor, 4, 30},
		{"noisyHistoryDivisor", &noisyHistoryDivisor, 3, 30},
		{"deeperMargin", &deeperMargin, 10, 120},
		{"shallowerMargin", &shallowerMargin, 0, 40},
		{"reductionDeepEntry", &reductionDeepEntry, 0, 1500},
		{"reductionLowEntry", &reductionLowEntry, 0, 1500},
		{"bonusPerDepth", &bonusPerDepth, 80, 450},
		{"bonusOffset", &bonusOffset, 0, 300},
		{"bonusMax", &bonusMax, 800, 4000},
		{"malusPerDepth", &malusPerDepth, 80, 500},
		{"malusOffset", &malusOffset, 0, 300},
		{"malusMax", &malusMax, 600, 4000},
		{"pawnCorrection", &pawnCorrection, 10, 120},
		{"pieceCorrection", &pieceCorrection, 10, 120},
		{"moveCorrection", &moveCorrection, 10, 120},
		{"cutoffSurplus", &cutoffSurplus, 10, 200},
		{"failLowSurprise", &failLowSurprise, 40, 300},
		{"swingWeight", &swingWeight, 1, 12},
		{"swingOffset", &swingOffset, 0, 800},
		{"correctionRate", &correctionRate, 4, 40},
		{"farMoveCorrection", &farMoveCorrection, 0, 100},
		{"threatOrder", &threatOrder, 2000, 20000},
		{"checkOrder", &checkOrder, 0, 40000},
		{"goodCaptureDivisor", &goodCaptureDivisor, 16, 128},
		{"timeShare", &timeShare, 250, 800},
		{"timeIncrement", &timeIncrement, 40, 100},
		{"timeNodeBase", &timeNodeBase, 160, 280},
		{"timeNodeSlope", &timeNodeSlope, 90, 190},
		{"timeStable", &timeStable, 40, 90},
		{"timeUnstable", &timeUnstable, 20, 120},
		{"timeFall", &timeFall, 0, 120},
		{"timePonder", &timePonder, 100, 160},
		{"classicRazorMargin", &classicRazorMargin, 150, 900},
		{"frontierMargin", &frontierMargin, 100, 700},
		{"extendedFutilityMargin", &extendedFutilityMargin, 300, 1200},
		{"limitedRazorMargin", &limitedRazorMargin, 700, 2200},
		{"splitDepth", &splitDepth, 2, 10},
	}
}
