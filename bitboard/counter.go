package bitboard

// MaxCount is the highest count that a [Counter] holds. One side attacks a square 16 times at most.
const MaxCount = 31

// Counter counts on all 64 squares at once. It keeps the counts in bit planes: one set holds the
// ones bit of every square's count, the next the twos bit, and so on. The zero Counter counts nothing
// yet, assignment copies it, and == compares. A count that passes [MaxCount] starts again from 0.
type Counter struct {
	planes [5]Set
}

// Add adds one on each square of b.
func (c *Counter) Add(b Set) {
	p := &c.planes
	p[0], b = p[0]^b, p[0]&b
	p[1], b = p[1]^b, p[1]&b
	p[2], b = p[2]^b, p[2]&b
	p[4] ^= p[3] & b
	p[3] ^= b
}

// Any returns the squares counted once or more. It is a faster AtLeast(1).
func (c *Counter) Any() Set {
	return c.planes[0] | c.planes[1] | c.planes[2] | c.planes[3] | c.planes[4]
}

// Many returns the squares counted twice or more. It is a faster AtLeast(2).
func (c *Counter) Many() Set { return c.planes[1] | c.planes[2] | c.planes[3] | c.planes[4] }

// AtLeast returns the squares whose count is k or more.
func (c *Counter) AtLeast(k int) Set {
	if k <= 0 {
		return Full
	}
	return c.MoreThan(k - 1)
}

// MoreThan returns the squares whose count is above k.
func (c *Counter) MoreThan(k int) (more Set) {
	for _, plane := range &c.planes {
		if k&1 == 0 {
			more |= plane
		} else {
			more &= plane
		}
		k >>= 1
	}
	if k != 0 { // k was out of range: all squares if negative, else none
		return Set(k >> 31 >> 31)
	}
	return more
}

// Exactly returns the squares whose count is k.
func (c *Counter) Exactly(k int) Set {
	if uint(k) > MaxCount {
		return 0
	}
	equal := Full
	for i, plane := range &c.planes {
		equal &= plane ^ Set(k>>i&1-1)
	}
	return equal
}

// At returns the count on s, which must be on the board.
func (c *Counter) At(s Square) (n int) {
	for i, plane := range &c.planes {
		n |= int(plane>>(s&63)&1) << i
	}
	return n
}

// Total returns the sum of the counts on the given squares: each plane's population, weighted by
// its power of two.
func (c *Counter) Total(squares Set) (n int) {
	for i, plane := range &c.planes {
		n += (plane & squares).Count() << i
	}
	return n
}

// Exceeds returns the squares where c's count is above d's.
func (c *Counter) Exceeds(d *Counter) (more Set) {
	for i, plane := range &c.planes {
		more ^= (more ^ plane) & (plane ^ d.planes[i]) // the highest plane that differs decides
	}
	return more
}
