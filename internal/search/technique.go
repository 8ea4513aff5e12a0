package search

// Technique is a set of the search's switchable techniques. docs/search.md describes each.
type Technique uint64

// The techniques. PVS, iterative deepening and quiescence are always on.
const (
	TableCutoffs Technique = 1 << iota
	Aspiration
	Killers
	ButterflyHistory
	ExchangeOrdering
	QuiescenceExchange

	CaptureHistory
	PawnHistory
	ContinuationHistory
	CorrectionHistory
	ThreatOrdering
	ReverseFutility
	QuiescenceRazoring
	VerifiedNullMove
	ProbCut
	LateMovePruning
	LateFutility
	HistoryPruning
	ExchangePruning
	QuiescenceFutility
	ThreatCaution
	DecidedCaution
	HorizonCheck
	KingHunt
	KnownLine
	SingularExtension
	ShallowSingular
	DoubleExtension
	NegativeExtension
	MultiCut
	IterativeReduction
	Hindsight
	HistoryReductions
	DeeperResearch
	ShallowerResearch
	SoftCutoffs
	MateDistance
	UpcomingRepetition
	MateProof
	MateHunt

	AdaptiveNullMove
	CheckExtension
	RecaptureExtension
	PassedPawnExtension
	SeventhRankExtension
	MateThreatExtension
	Razoring
	Futility
	ExtendedFutility
	LimitedRazoring
	PVReductions
	NonPVReductions
	LateMoveReductions
	LazyEvaluation
	InternalDeepening
	RefutationTable
)

const common = TableCutoffs | Aspiration | Killers | ButterflyHistory | ExchangeOrdering | QuiescenceExchange

// The profiles.
const (
	Fram = common | CaptureHistory | PawnHistory | ContinuationHistory | CorrectionHistory | ThreatOrdering |
		ReverseFutility | QuiescenceRazoring | VerifiedNullMove | ProbCut |
		LateMovePruning | LateFutility | HistoryPruning | ExchangePruning | QuiescenceFutility |
		ThreatCaution | DecidedCaution | HorizonCheck | KingHunt | KnownLine |
		SingularExtension | ShallowSingular | DoubleExtension | NegativeExtension | MultiCut |
		IterativeReduction | Hindsight | HistoryReductions | DeeperResearch | ShallowerResearch |
		SoftCutoffs | MateDistance | UpcomingRepetition | MateProof | MateHunt

	RedQueen = common | CheckExtension | RecaptureExtension | PassedPawnExtension | AdaptiveNullMove |
		Razoring | Futility | PVReductions | NonPVReductions | LazyEvaluation

	Amundsen = common | RefutationTable | AdaptiveNullMove | Futility | ExtendedFutility | LimitedRazoring |
		LateMoveReductions | InternalDeepening | CheckExtension | SeventhRankExtension | MateThreatExtension
)

// uses reports whether any of the techniques in t is on.
func (w *worker) uses(t Technique) bool { return w.techniques&t != 0 }

// Tunable is a search parameter that SPSA may set, between searches, for the whole process.
type Tunable struct {
	Name     string
	Value    *int
	Min, Max int
}
