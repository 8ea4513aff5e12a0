// Code generated from params.go by tunables. DO NOT EDIT.

//go:build spsa

package search

var (
	fadePlies                = 220
	tempo                    = 12
	aspirationWindow         = 27
	aspirationGrowth         = 48
	reverseFutilityDepth     = 9
	reverseFutilityMargin    = 78
	reverseFutilityGrowth    = 4
	reverseFutilityImproving = 71
	reverseFutilityWorsening = 25
	reverseFutilityThreat    = 70
	reverseFutilityLead      = 16
	reverseFutilityDecided   = 200
	decidedScore             = 600
	shortEntryMargin         = 100
	razorMargin              = 322
	razorGrowth              = 165
	nullMargin               = 161
	nullMarginPerDepth       = 18
	nullEvalDivisor          = 217
	nullVerificationDepth    = 12
	probCutMargin            = 227
	probCutImproving         = 48
	hindsightMargin          = 138
	razorDepth               = 4
	nullReduction            = 4
	nullDepthDivisor         = 3
	probCutDepth             = 5
	tableProbCutMargin       = 420
	correctionMargin         = 24
	futilityBase             = 78
	futilityEscape           = 200
	futilityPerDepth         = 75
	noisyFutilityBase        = 76
	noisyFutilityPerDepth    = 93
	historyPruneMargin       = 4800
	historyDepthDivisor      = 6071
	quietExchange            = 14
	noisyExchange            = 87
	checkExchange            = 108
	quiescenceFutility       = 167
	quiescenceExchange       = 47
	lateMoveBase             = 51
	lateMoveGrowth           = 14
	futilityDepth            = 8
	noisyFutilityDepth       = 4
	historyPruneDepth        = 5
	quiescenceMoves          = 2
	singularDepth            = 6
	singularMargin           = 18
	shallowSingularMargin    = 40
	kingHuntDeficit          = 500
	doubleMargin             = 16
	tripleMargin             = 110
	doubleMarginPV           = 230
	reductionBase            = 686
	reductionScale           = 370
	reductionNoisy           = 1006
	reductionNotPV           = 852
	reductionWasPV           = 900
	reductionCutNode         = 1310
	reductionNotImproving    = 690
	reductionCheck           = 1417
	reductionEvasion         = 376
	reductionAlphaRaised     = 194
	reductionNoisyHash       = 900
	reductionCutoffs         = 702
	reductionRoot            = 1024
	reductionThreat          = 800
	reductionDecided         = 1000
	reductionKiller          = 546
	reductionKing            = 600
	usualMiss                = 80
	reductionCorrection      = 5
	quietHistoryDivisor      = 12
	noisyHistoryDivisor      = 8
	deeperMargin             = 46
	shallowerMargin          = 17
	reductionDeepEntry       = 500
	reductionLowEntry        = 600
	bonusPerDepth            = 255
	bonusOffset              = 100
	bonusMax                 = 2200
	malusPerDepth            = 350
	malusOffset              = 73
	malusMax                 = 2067
	pawnCorrection           = 54
	pieceCorrection          = 42
	moveCorrection           = 55
	cutoffSurplus            = 44
	failLowSurprise          = 124
	swingWeight              = 8
	swingOffset              = 48
	correctionRate           = 16
	minorCorrection          = 30
	lastMoveCorrection       = 30
	farMoveCorrection        = 33
	planCorrection           = 30
	lateBonusMoves           = 10
	gainOffset               = 40
	gainOrder                = 6
	threatOrder              = 11000
	checkOrder               = 33639
	goodCaptureDivisor       = 53
	timeShare                = 500
	timeIncrement            = 90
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
		{"tempo", &tempo, 0, 40},
		{"aspirationWindow", &aspirationWindow, 5, 50},
		{"aspirationGrowth", &aspirationGrowth, 10, 120},
		{"reverseFutilityDepth", &reverseFutilityDepth, 4, 14},
		{"reverseFutilityMargin", &reverseFutilityMargin, 30, 180},
		{"reverseFutilityGrowth", &reverseFutilityGrowth, 0, 16},
		{"reverseFutilityImproving", &reverseFutilityImproving, 0, 160},
		{"reverseFutilityWorsening", &reverseFutilityWorsening, 0, 80},
		{"reverseFutilityThreat", &reverseFutilityThreat, 0, 200},
		{"reverseFutilityLead", &reverseFutilityLead, 0, 48},
		{"reverseFutilityDecided", &reverseFutilityDecided, 0, 300},
		{"decidedScore", &decidedScore, 300, 2000},
		{"shortEntryMargin", &shortEntryMargin, 30, 300},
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
		{"futilityEscape", &futilityEscape, 0, 500},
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
		{"shallowSingularMargin", &shallowSingularMargin, 0, 150},
		{"kingHuntDeficit", &kingHuntDeficit, 100, 1500},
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
		{"reductionRoot", &reductionRoot, 0, 2000},
		{"reductionThreat", &reductionThreat, 0, 2000},
		{"reductionDecided", &reductionDecided, 0, 3000},
		{"reductionKiller", &reductionKiller, 0, 2000},
		{"reductionKing", &reductionKing, 0, 2000},
		{"usualMiss", &usualMiss, 20, 200},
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
		{"minorCorrection", &minorCorrection, 0, 100},
		{"lastMoveCorrection", &lastMoveCorrection, 0, 100},
		{"farMoveCorrection", &farMoveCorrection, 0, 100},
		{"planCorrection", &planCorrection, 0, 100},
		{"lateBonusMoves", &lateBonusMoves, 0, 20},
		{"gainOffset", &gainOffset, 0, 100},
		{"gainOrder", &gainOrder, 0, 16},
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
