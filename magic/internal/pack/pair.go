package pack

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
)

// Two items may need the same value: a piece at the end of a line that is blocked at once attacks
// one square, as do others around that square. Such items are packed as a pair, whose shapes lay
// those slots on each other.

const (
	hostShapes  = 96
	guestShapes = 384
	pairShapes  = 4096
	// A pair is judged by its shape of this rank, since the packer needs a choice.
	typicalShape = 64
)

// pair is two narrow items as one.
type pair struct {
	host, guest int
	unions      []union // sparest first
	saving      int     // in slots
}

// union is one shape of a pair.
type union struct {
	slots       uint64
	host, guest Place
}

// bySlots puts the sparest first, and of those the shortest.
func bySlots(a, b union) int {
	if more := bits.OnesCount64(a.slots) - bits.OnesCount64(b.slots); more != 0 {
		return more
	}
	return cmp.Or(cmp.Compare(a.slots, b.slots), a.host.Shape-b.host.Shape, a.guest.Shape-b.guest.Shape, a.guest.At-b.guest.At, a.host.At-b.host.At)
}

// marked is a narrow shape, with those of its slots that hold the common value.
type marked struct {
	shape         int
	slots, common uint64
}

// mark returns up to most of an item's sparest shapes.
func mark(item Item, value uint64, most int) (all []marked) {
	for i, shape := range item.Shapes {
		all = append(all, marked{shape: i, slots: shape.Words[0]})
	}
	slices.SortStableFunc(all, func(a, b marked) int { return bits.OnesCount64(a.slots) - bits.OnesCount64(b.slots) })
	all = all[:min(len(all), most)]
	for i := range all {
		rest := all[i].slots
		for _, v := range item.Values(all[i].shape) {
			if v == value {
				all[i].common |= rest & -rest
			}
			rest &= rest - 1
		}
	}
	return all
}

// overlay returns two shapes as one, the guest so many slots after the host, if they agree and fit a word.
func overlay(host, guest marked, distance int) (u union, ok bool) {
	u.host = Place{host.shape, max(0, -distance)}
	u.guest = Place{guest.shape, max(0, distance)}
	if u.host.At > bits.LeadingZeros64(host.slots) || u.guest.At > bits.LeadingZeros64(guest.slots) {
		return u, false
	}
	u.slots = host.slots<<u.host.At | guest.slots<<u.guest.At
	both := host.slots << u.host.At & (guest.slots << u.guest.At)
	return u, both == host.common<<u.host.At&(guest.common<<u.guest.At)
}

func newPair(items []Item, host, guest int, value uint64) *pair {
	p := &pair{host: host, guest: guest}
	apart := items[host].fewestSlots() + items[guest].fewestSlots()
	guests := mark(items[guest], value, guestShapes)
	for _, h := range mark(items[host], value, hostShapes) {
		for _, g := range guests {
			for rest := h.common; rest != 0; rest &= rest - 1 {
				u, ok := overlay(h, g, bits.TrailingZeros64(rest)-bits.TrailingZeros64(g.common))
				if ok && bits.OnesCount64(u.slots) < apart {
					p.unions = append(p.unions, u)
				}
			}
		}
	}
	slices.SortFunc(p.unions, bySlots)
	p.unions = slices.CompactFunc(p.unions, func(a, b union) bool { return a.slots == b.slots })
	p.unions = slices.Clone(p.unions[:min(len(p.unions), pairShapes)])
	if len(p.unions) >= typicalShape {
		p.saving = apart - bits.OnesCount64(p.unions[typicalShape-1].slots)
	}
	return p
}

// choosePairs returns pairs that have no item in common, those that save most first.
func choosePairs(items []Item) (chosen []*pair) {
	users := map[uint64][]int{}
	for i, item := range items {
		for _, value := range slices.Compact(slices.Sorted(slices.Values(item.Values(0)))) {
			users[value] = append(users[value], i)
		}
	}
	var all []*pair
	for _, value := range slices.Sorted(maps.Keys(users)) {
		group := users[value]
		slices.SortStableFunc(group, func(a, b int) int { return items[b].fewestSlots() - items[a].fewestSlots() })
		for i, host := range group {
			for _, guest := range group[i+1:] {
				all = append(all, newPair(items, host, guest, value))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *pair) int { return b.saving - a.saving })
	paired := make([]bool, len(items))
	for _, p := range all {
		if p.saving > 0 && !paired[p.host] && !paired[p.guest] {
			chosen = append(chosen, p)
			paired[p.host], paired[p.guest] = true, true
		}
	}
	return chosen
}

// pairing is items with each pair as one. The pairs come first.
type pairing struct {
	items   []Item
	pairs   []*pair
	singles []int
}

func newPairing(items []Item) *pairing {
	g := &pairing{pairs: choosePairs(items)}
	paired := make([]bool, len(items))
	for _, p := range g.pairs {
		var both Item
		for _, u := range p.unions {
			both.Shapes = append(both.Shapes, Shape{Words: []uint64{u.slots}, Slots: bits.OnesCount64(u.slots), Span: bits.Len64(u.slots)})
		}
		g.items = append(g.items, both)
		paired[p.host], paired[p.guest] = true, true
	}
	for i, item := range items {
		if !paired[i] {
			g.items = append(g.items, item)
			g.singles = append(g.singles, i)
		}
	}
	return g
}

// part returns a layout of the pairing's items as one of the items that it was made from.
func (g *pairing) part(layout Layout) Layout {
	places := make([]Place, 2*len(g.pairs)+len(g.singles))
	for i, p := range g.pairs {
		at, u := layout.Places[i].At, p.unions[layout.Places[i].Shape]
		places[p.host] = Place{u.host.Shape, at + u.host.At}
		places[p.guest] = Place{u.guest.Shape, at + u.guest.At}
	}
	for i, item := range g.singles {
		places[item] = layout.Places[len(g.pairs)+i]
	}
	return Layout{layout.Size, places}
}
