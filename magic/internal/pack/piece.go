package pack

import (
	"cmp"
	"slices"
)

// A Refitter cuts its chain into pieces and joins those again. Within a piece the links keep their
// distances, so a change costs a search for a place at each cut, and spoils nothing elsewhere.

// outline is as much of a piece as can meet what lies before it.
type outline struct {
	head   Shape
	length int // of the whole piece
}

func (c *chain) shape(l link) *Shape { return &c.items[l.item].Shapes[l.shape] }

func sortLinks(links []link) {
	slices.SortFunc(links, func(a, b link) int { return cmp.Compare(a.at, b.at) })
}

// restore puts on the board the start of a chain, as it lies.
func (c *chain) restore(links []link) {
	c.board.clear()
	for _, l := range links {
		c.board.put(c.shape(l), l.at)
	}
}

// outline returns that of a piece in order of place. It lasts until the next call.
func (f *Refitter) outline(piece []link) (o outline) {
	f.scratch.clear()
	for _, l := range piece {
		at := l.at - piece[0].at
		if at < f.reach {
			f.scratch.put(f.shape(l), at)
		}
		o.length = max(o.length, at+f.shape(l).Span)
	}
	o.head.Span = min(o.length, f.reach)
	o.head.Words = f.scratch.words[:(o.head.Span+63)/64]
	return o
}

// fit returns the first place up to limit for a shape or a head that is joined to the board, or -1.
func (f *Refitter) fit(shape *Shape, limit int) int {
	return f.board.firstFit(shape, max(0, f.board.end-f.reach), min(f.board.end, limit))
}

// attach adds pieces to the board and to its links, each as early as it fits.
func (f *Refitter) attach(links []link, pieces ...[]link) []link {
	for _, piece := range pieces {
		if len(piece) == 0 {
			continue
		}
		o := f.outline(piece)
		move := f.fit(&o.head, NoLimit) - piece[0].at
		for _, l := range piece {
			l.at += move
			f.board.put(f.shape(l), l.at)
			links = append(links, l)
		}
	}
	return links
}

// assemble makes a chain of pieces, and leaves it on the board.
func (f *Refitter) assemble(pieces ...[]link) []link {
	f.board.clear()
	links := f.attach(make([]link, 0, len(f.links)), pieces...)
	sortLinks(links)
	return links
}

// reversed returns a piece back to front, or nil if some shape has no mirror image.
func (f *Refitter) reversed(piece []link) []link {
	back := slices.Clone(piece)
	for i, l := range piece {
		image, exact := f.tailor.Mirror(l.item, l.shape)
		if !exact {
			return nil
		}
		back[i] = link{l.item, image, -l.at - f.shape(l).Span}
	}
	sortLinks(back)
	return back
}

// Mirrors reports whether one shape is another back to front.
func Mirrors(a, b *Shape) bool {
	if a.Span != b.Span {
		return false
	}
	for i, word := range a.Words {
		if word != backFrom(b, b.Span-1-64*i) {
			return false
		}
	}
	return true
}
