package magic

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/framchess/fram/internal/sys/atomicfile"
)

// A store is the signature, a version byte, a line of JSON, each pool's multipliers in ascending
// order as varint differences, and a CRC-32 of all that. Scores are recomputed on reading.
const (
	storeSignature = "FRAMMAGIC"
	plainVersion   = 1
	factorsVersion = 2 // the header names each pool's factor
	maxStoreBytes  = 1 << 30
)

type storeHeader struct {
	Problem Sliders  `json:"problem"`
	Round   int      `json:"round"`
	Counts  []int    `json:"counts"`            // of each pool's multipliers
	Factors []int    `json:"factors,omitempty"` // of each pool, for FoldAdd
	Tables  []*Table `json:"tables"`            // the best, with and without post-masks
}

type store struct {
	storeHeader
	multipliers [][]uint64
}

func (s *search) saveIfDue() error {
	if time.Since(s.saved) < saveInterval {
		return nil
	}
	return s.save()
}

func (s *search) save() error {
	if s.Store == "" {
		return nil
	}
	for keep := 1 << 13; keep > 0; keep = keep * 3 / 4 {
		if data := s.encode(keep); len(data) <= s.StoreBytes {
			s.saved = time.Now()
			return atomicfile.WriteFile(s.Store, data)
		}
	}
	return errorf(ErrArgument, "%s: a store needs at least %d bytes, but its cap is %d",
		s.Store, len(s.encode(1)), s.StoreBytes)
}

// encode returns a store with the best keep candidates of each pool.
func (s *search) encode(keep int) []byte {
	header := storeHeader{Problem: s.problem, Round: s.round}
	header.Tables = slices.DeleteFunc([]*Table{s.best, s.other}, func(t *Table) bool { return t == nil })
	var body []byte
	for _, p := range s.pools {
		multipliers := p.multipliers()[:min(keep, len(p.candidates))]
		slices.Sort(multipliers)
		var previous uint64
		for _, m := range multipliers {
			body = binary.AppendUvarint(body, m-previous)
			previous = m
		}
		header.Counts = append(header.Counts, len(multipliers))
	}
	version := byte(plainVersion)
	if s.problem.Scheme == FoldAdd {
		version = factorsVersion
		for _, p := range s.pools {
			header.Factors = append(header.Factors, p.lookup.Factor)
		}
	}
	line, _ := json.Marshal(header) // numbers and strings only
	data := slices.Concat([]byte(storeSignature), []byte{version}, line, []byte("\n"), body)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func decodeStore(data []byte) (*store, error) {
	rest, ok := bytes.CutPrefix(data, []byte(storeSignature))
	if !ok || len(rest) < 5 {
		return nil, errorf(ErrMalformed, "not a store of candidates")
	}
	if rest[0] != plainVersion && rest[0] != factorsVersion {
		return nil, errorf(ErrVersion, "the store has version %d; this program reads 1 to %d", rest[0], factorsVersion)
	}
	damaged := errorf(ErrMalformed, "the store is cut short or damaged")
	if end := len(data) - 4; crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, damaged
	}
	line, body, _ := bytes.Cut(rest[1:len(rest)-4], []byte("\n"))
	st := new(store)
	if json.Unmarshal(line, &st.storeHeader) != nil || st.Round < 0 || slices.Contains(st.Tables, nil) {
		return nil, damaged
	}
	for _, count := range st.Counts {
		var multipliers []uint64
		var m uint64
		for range count {
			step, n := binary.Uvarint(body)
			if n <= 0 {
				return nil, damaged
			}
			m += step
			body = body[n:]
			multipliers = append(multipliers, m)
		}
		st.multipliers = append(st.multipliers, multipliers)
	}
	return st, nil
}

func readLimited(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (info.Size() > maxStoreBytes || !info.Mode().IsRegular()) {
		return nil, errorf(ErrMalformed, "%s is not a regular file of at most 1 GiB", path)
	}
	return os.ReadFile(path)
}

// resume loads the store. If there is none it makes one, to learn early whether it can.
func (s *search) resume() error {
	if s.Store == "" {
		return nil
	}
	data, err := readLimited(s.Store)
	if errors.Is(err, fs.ErrNotExist) {
		return s.save()
	}
	if err != nil {
		return err
	}
	st, err := decodeStore(data)
	if err != nil {
		return fmt.Errorf("%s: %w", s.Store, err)
	}
	if err := s.absorb(st); err != nil {
		return fmt.Errorf("%s: %w", s.Store, err)
	}
	s.round = st.Round
	return nil
}

// absorb checks a store's candidates and tables, and adds them to the search.
func (s *search) absorb(st *store) error {
	if st.Problem != s.problem || len(st.multipliers) != len(s.pools) {
		return errorf(ErrMismatch, "the store is for another problem: %+v, not %+v", st.Problem, s.problem)
	}
	lookups, err := s.poolsOf(st)
	if err != nil {
		return err
	}
	pools := slices.Concat(lookups...)
	err = parallel(context.Background(), s.Threads, uint64(len(pools)), func(i uint64) error {
		in := &intake{pool: pools[i]}
		bad, ok := in.addChecked(st.multipliers[i])
		if !ok {
			return errorf(ErrMalformed, "%#x is not valid for %s", bad, s.problem.board().name(in.lookup))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if s.problem.Scheme == FoldAdd {
		s.adoptAll(lookups)
	}
	for _, t := range st.Tables {
		if err := s.consider(t); err != nil {
			return err
		}
	}
	return nil
}

// poolsOf returns the pools that a store's multipliers belong in. Those of FoldAdd are new, since
// the store may have other factors than the search.
func (s *search) poolsOf(st *store) ([][]*pool, error) {
	if s.problem.Scheme != FoldAdd {
		return s.lookups, nil
	}
	if st.Factors != nil && len(st.Factors) != len(s.pools) {
		return nil, errorf(ErrMalformed, "the store has %d factors for %d pools", len(st.Factors), len(s.pools))
	}
	var lookups [][]*pool
	factors := st.Factors
	for _, choices := range s.problem.lookups() {
		pools := newPools(s.problem, choices)
		for i := 0; i < len(pools) && len(factors) > 0; i++ {
			pools[i] = s.foldPool(choices[0], factors[0])
			if pools[i] == nil {
				return nil, errorf(ErrMalformed, "%s cannot have the factor %d", s.problem.board().name(choices[0]), factors[0])
			}
			factors = factors[1:]
		}
		lookups = append(lookups, pools)
	}
	return lookups, nil
}

// consider checks a finished table, and keeps it if it is the best so far.
func (s *search) consider(t *Table) error {
	if t.Scheme != s.problem.Scheme || t.board() != s.problem.board() {
		return errorf(ErrMismatch, "a %s table for %dx%d belongs to another problem",
			t.Scheme, t.board().files, t.board().ranks)
	}
	if err := t.Verify(); err != nil {
		return err
	}
	best := &s.best
	if t.PostMask != s.PostMask {
		best = &s.other
	}
	if *best == nil || t.Entries < (*best).Entries {
		*best = t
	}
	return nil
}
