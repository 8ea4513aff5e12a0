// Code generated from params.go by tunables. DO NOT EDIT.

//go:build spsa

package search

var (
	fadePlies                = 220
	aspirationWindow         = 20
	aspirationGrowth         = 45
	reverseFutilityDepth     = 9
	reverseFutilityMargin    = 85
	reverseFutilityGrowth    = 4
	reverseFutilityImproving = 71
	razorMargin              = 314
	razorGrowth              = 163
	nullMargin               = 144
	nullMarginPerDepth       = 19
	nullEvalDivisor          = 225
	nullVerificationDepth    = 12
	probCutMargin            = 239
	probCutImproving         = 54
	hindsightMargin          = 136
	razorDepth               = 4
	nullReduction            = 4
	nullDepthDivisor         = 3
	probCutDepth             = 5
	tableProbCutMargin       = 420
	correctionMargin         = 23
	futilityBase             = 124
	futilityPerDepth         = 82
	noisyFutilityBase        = 92
	noisyFutilityPerDepth    = 102
	historyPruneMargin       = 3636
	historyDepthDivisor      = 7200
	quietExchange            = 15
	noisyExchange            = 80
	checkExchange            = 104
	quiescenceFutility       = 179
	quiescenceExchange       = 40
	lateMoveBase             = 50
	lateMoveGrowth           = 14
	futilityDepth            = 8
	noisyFutilityDepth       = 4
	historyPruneDepth        = 5
	quiescenceMoves          = 2
	singularDepth            = 6
	singularMargin           = 18
	doubleMargin             = 16
	tripleMargin             = 110
	doubleMarginPV           = 230
	reductionBase            = 767
	reductionScale           = 385
	reductionNoisy           = 1096
	reductionNotPV           = 910
	reductionWasPV           = 900
	reductionCutNode         = 1492
	reductionNotImproving    = 809
	reductionCheck           = 1546
	reductionEvasion         = 323
	reductionAlphaRaised     = 216
	reductionNoisyHash       = 959
	reductionCutoffs         = 642
	reductionKiller          = 608
	reductionCorrection      = 4
	quietHistoryDivisor      = 12
	noisyHistoryDivisor      = 9
	deeperMargin             = 39
	shallowerMargin          = 17
	reductionDeepEntry       = 500
	reductionLowEntry        = 600
	bonusPerDepth            = 214
	bonusOffset              = 93
	bonusMax                 = 1952
	malusPerDepth            = 325
	malusOffset              = 88
	malusMax                 = 2067
	pawnCorrection           = 48
	pieceCorrection          = 44
	moveCorrection           = 46
	cutoffSurplus            = 54
	failLowSurprise          = 133
	swingWeight              = 5
	swingOffset              = 82
	correctionRate           = 16
	farMoveCorrection        = 30
	threatOrder              = 12171
	checkOrder               = 33285
	goodCaptureDivisor       = 54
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
		{"reverseFutilityGrowth", &reverseFutilityGrowth, 0, 16},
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
		{"noisyFutilityPerDepth", &noisyFutilityPerDepth, 50, 300},
		{"historyPruneMargin", &historyPruneMargin, 1000, 8000},
		{"historyDepthDivisor", &historyDepthDivisor, 3000, 16000},
		{"quietExchange", &quietExchange, 8, 60},
		{"noisyExchange", &noisyExchange, 40, 180},
		{"checkExchange", &checkExchange, 20, 300},
		{"quiescenceFutility", &quiescenceFutility, 60, 400},
		{"quiescenceExchange", &quiescenceExchange, -50, 150},
		{"lateMoveBase", &lateMoveBase, 16, 128},
		{"lateMoveGrowth", &lateMoveGrowth, 6, 36},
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
		{"reductionEvasion", &reductionEvasion, 0, 1500},
		{"reductionAlphaRaised", &reductionAlphaRaised, 0, 1500},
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
		{"checkOrder", &checkOrder, 0, 36000},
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
