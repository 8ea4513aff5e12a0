package pack

import "slices"

// These changes give the links of a Refitter new neighbours, with the shapes that there are.

// rearrange turns a stretch of the chain back to front, or moves it, or both.
func (f *Refitter) rearrange() {
	r := &f.random
	cuts := []int{f.cut(), f.cut(), f.cut()}
	slices.Sort(cuts)
	first, second := f.links[cuts[0]:cuts[1]], f.links[cuts[1]:cuts[2]]
	kind := r.Below(3)
	if kind > 0 && len(first) > 0 {
		first = f.reversed(first)
		if first == nil {
			return
		}
	}
	if kind < 2 {
		first, second = second, first
	}
	f.consider(f.assemble(f.links[:cuts[0]], first, second, f.links[cuts[2]:]))
}

// cut returns a place between links, most often one that no link reaches far across.
func (f *Refitter) cut() (best int) {
	least := NoLimit
	for range 1 + f.random.Below(3) {
		k := f.random.Below(len(f.links) + 1)
		overlap := 0
		for i := max(0, k-4); i < k && k < len(f.links); i++ {
			overlap = max(overlap, f.links[i].at+f.shape(f.links[i]).Span-f.links[k].at)
		}
		if overlap < least {
			best, least = k, overlap
		}
	}
	return best
}

// rejoin takes up to three stretches out of the chain, and joins their items afresh in one place.
func (f *Refitter) rejoin() {
	r := &f.random
	var loose []int
	links := f.links
	k := 0
	for n := 1 + r.Below(3); n > 0 && len(links) > 0; n-- {
		k = r.Below(len(links))
		end := min(len(links), k+1+r.Below(1+r.Below(5)))
		for _, l := range links[k:end] {
			loose = append(loose, l.item)
		}
		if n > 1 { // the last gap stays open
			links = f.assemble(links[:k], links[end:])
		} else {
			links = slices.Concat(links[:k], links[end:])
		}
	}
	f.restore(links[:k])
	joined := slices.Clone(links[:k])
	// No bargain starts with a long shape, though others may fit inside it.
	if r.Below(2) == 0 {
		host := link{item: loose[0], shape: r.Below(len(f.items[loose[0]].Shapes))}
		joined = f.attach(joined, []link{host})
		loose = loose[1:]
	}
	f.consider(f.attach(f.join(joined, loose), links[k:]))
}
