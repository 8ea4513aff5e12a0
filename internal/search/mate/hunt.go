package mate

import (
	"slices"

	"github.com/framchess/fram/chess"
)

const (
	maxHuntPlies = 60
	maxTwigs     = 1 << 19 // 8 MiB
)

// Hunt looks for any mate by one side, by proof-number search: it grows a tree wherever the least is
// left to prove. It finds long mates with few defences far sooner than the Solver, but cannot tell
// that one is the shortest. The zero Hunt is ready for Start.
type Hunt struct {
	root     chess.Position
	attacker chess.Color
	among    []chess.Move
	path     []uint64 // the game's earlier keys, and then the line's
	earlier  int      // how many of them are the game's
	longest  int      // in plies, of a mate that would be news
	tree     []twig
	line     []chess.Move

	// The attacker's moves in the last proof. They are tried first in a later position, so that a mate
	// once begun is carried through.
	plan      map[uint64]twig
	following bool

	nodes, limit uint64
	scratch      chess.MoveList
}

// twig is a position in the tree.
type twig struct {
	cost   int32 // a guess at the work that its proof still needs: 0 once proved, or hopeless
	first  int32 // where its children lie in the tree; 0 until it has been expanded
	visits int32
	move   chess.Move // that leads to it
	count  uint8      // of children
	plies  uint8      // to the mate, once proved
}

const hopeless = 1 << 28

// Start begins a hunt in p, which the positions with the earlier keys led to. The first move must be
// among those given, unless there are none.
func (h *Hunt) Start(p *chess.Position, attacker chess.Color, earlier []uint64, among []chess.Move) {
	h.root = *p
	h.attacker = attacker
	h.among = among
	h.path = append(h.path[:0], earlier...)
	h.earlier = len(earlier)
	h.longest = maxHuntPlies
	h.line = nil
	h.nodes = 0
	_, h.following = h.plan[p.Key()]
	h.replant()
}

func (h *Hunt) replant() { h.tree = append(h.tree[:0], twig{cost: 1}) }

// Forget drops what earlier hunts have proved.
func (h *Hunt) Forget() { h.plan = nil }

// Line returns the shortest mate that has been proved, against the longest defence, or nil.
func (h *Hunt) Line() []chess.Move { return h.line }

// Nodes returns the work done since Start, in units that take about as long as a node of the search.
func (h *Hunt) Nodes() uint64 { return h.nodes }

// Cost returns a guess at the work left. It stays low while the defender has few moves.
func (h *Hunt) Cost() int { return int(h.tree[0].cost) }

// Following reports whether the hunt is checking an earlier proof, which is quick and will succeed
// unless the game's history stands in its way.
func (h *Hunt) Following() bool { return h.following }

// Over reports whether there is nothing more to find, or no room for it.
func (h *Hunt) Over() bool { return h.tree[0].cost >= hopeless || len(h.tree) >= maxTwigs }

// Run goes on for about that many nodes. After a mate, the hunt starts again for a shorter one.
func (h *Hunt) Run(nodes uint64) {
	h.limit = h.nodes + nodes
	h.visit(0, &h.root, hopeless-1)
	switch {
	case h.tree[0].cost == 0:
		h.keepProof()
		h.longest = len(h.line) - 2
	case !h.following || !h.Over():
		return
	}
	h.following = false
	h.replant()
}

func (h *Hunt) children(t *twig) []twig { return h.tree[t.first:][:t.count] }

// visit works below one twig until it is proved or its cost passes the bound, where another is cheaper.
func (h *Hunt) visit(at int32, p *chess.Position, bound int32) {
	if h.tree[at].first == 0 {
		h.expand(at, p)
	}
	h.path = append(h.path, p.Key())
	for {
		t := &h.tree[at]
		var choice int
		var inner int32
		if p.Turn() == h.attacker {
			choice, inner = t.chooseAttack(h.children(t), bound)
		} else {
			choice, inner = t.chooseDefence(h.children(t), bound)
		}
		if t.cost == 0 || t.cost > bound || h.nodes >= h.limit {
			break
		}
		child := &h.children(t)[choice]
		child.visits++
		var next chess.Position
		p.MakeInto(&next, child.move)
		h.visit(t.first+int32(choice), &next, inner)
	}
	h.path = h.path[:len(h.path)-1]
}

// chooseAttack gives t the cost of its cheapest move, and returns that move and its bound.
func (t *twig) chooseAttack(moves []twig, bound int32) (choice int, inner int32) {
	best, second := int32(hopeless), int32(hopeless)
	for i := range moves {
		second = min(second, max(best, moves[i].cost))
		if moves[i].cost < best {
			choice, best = i, moves[i].cost
		}
	}
	if best == 0 {
		t.cost, t.plies = 0, moves[choice].plies+1
		return choice, 0
	}
	t.cost = min(best+moveCost, hopeless)

	// Staying a little past the second best spares much walking to and fro.
	return choice, min(bound-moveCost, second+second/4)
}

// chooseDefence gives t the cost of all its moves, and returns the next to work on and its bound. They
// take turns, which soon shows if one of them escapes.
func (t *twig) chooseDefence(moves []twig, bound int32) (choice int, inner int32) {
	t.cost, t.plies = 0, 0
	for i := range moves {
		m := &moves[i]
		t.cost = min(t.cost+m.cost, hopeless)
		t.plies = max(t.plies, m.plies+1)
		if m.cost > 0 && (moves[choice].cost == 0 || m.visits < moves[choice].visits) {
			choice = i
		}
	}
	cost := moves[choice].cost
	return choice, min(bound-t.cost+cost, cost+cost/2)
}

// keepProof reads the main line and the attacker's plan from a proved tree.
func (h *Hunt) keepProof() {
	h.line = nil
	for t := &h.tree[0]; t.plies > 0; {
		children := h.children(t)
		t = &children[slices.IndexFunc(children, t.goesOnWith)]
		h.line = append(h.line, t.move)
	}
	if h.root.Turn() == h.attacker {
		h.plan = map[uint64]twig{}
		h.notePlan(&h.tree[0], h.root)
	}
}

// goesOnWith reports whether a child is the one that gives t its length.
func (t *twig) goesOnWith(child twig) bool { return child.cost == 0 && child.plies == t.plies-1 }

// notePlan keeps the quickest move for a position that is met twice, so that the plan never goes round.
func (h *Hunt) notePlan(t *twig, p chess.Position) {
	attacks := h.children(t)
	key := attacks[slices.IndexFunc(attacks, t.goesOnWith)]
	if known, ok := h.plan[p.Key()]; !ok || key.plies < known.plies {
		h.plan[p.Key()] = key
	}
	p.Make(key.move)
	for _, defence := range h.children(&key) {
		next := p
		next.Make(defence.move)
		h.notePlan(&defence, next)
	}
}
