package shard

import (
	"math"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	if got, err := Parse(" 2 / 8"); err != nil || got != (Shard{2, 8}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "8/8", "3", "-1/2", "0/0", "a/b"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestFromSlurm(t *testing.T) {
	for variables, want := range map[string]string{
		"":                                 "0/1",
		"ID=1 COUNT=2":                     "1/2",
		"ID=4 COUNT=4 MIN=1 MAX=4":         "3/4",
		"ID=4 COUNT=4 MIN=0 MAX=12 STEP=4": "1/4",
		"ID=2 COUNT=3 MIN=1 MAX=9":         "no clear place",
		"ID=0 COUNT=0":                     "no clear place",
		"ID=2":                             `COUNT is ""`,
	} {
		env := map[string]string{}
		for pair := range strings.FieldsSeq(variables) {
			name, value, _ := strings.Cut(pair, "=")
			env[slurmPrefix+name] = value
		}
		s, err := FromSlurm(func(name string) string { return env[name] })
		got := s.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", variables, got, want)
		}
	}
}

func TestShareCountsWhatIsOwned(t *testing.T) {
	const items = 100
	for index := range 7 {
		s := Shard{index, 7}
		var owned int64
		for item := range uint64(items) {
			if s.Owns(item) {
				owned++
			}
		}
		if s.Share(items) != owned {
			t.Errorf("%v owns %d, but its share is %d", s, owned, s.Share(items))
		}
	}
}

func TestRangesLeaveNoGap(t *testing.T) {
	for _, n := range []uint64{0, 3, 100, math.MaxUint64} {
		var next uint64
		for index := range 7 {
			first, count := Shard{index, 7}.Range(n)
			if first != next {
				t.Errorf("of %d, shard %d starts at %d, not %d", n, index, first, next)
			}
			next += count
		}
		if next != n {
			t.Errorf("the shards cover %d of %d", next, n)
		}
	}
}
