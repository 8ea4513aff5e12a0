package magic

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func errorOf[T any](_ T, err error) error { return err }

func TestErrorsHaveOneKind(t *testing.T) {
	lying := quick()
	lying.Device = liar{}
	short := shipped(t, "fold/table.json")
	short.Entries--
	kinds := map[error][]error{
		ErrArgument: {
			errorOf(Search(t.Context(), Sliders{}, quick())),
			errorOf(SearchKeys(t.Context(), Keys{}, quick())),
			short.Emit(io.Discard, EmitOptions{Language: "cobol"}),
		},
		ErrMalformed: {
			errorOf(ReadTable(strings.NewReader("{"))),
			errorOf(ReadKeys(strings.NewReader("1,2\n1,3\n"), false)),
			errorOf(ReadCensus(strings.NewReader("{}"))),
			errorOf(CheckList(strings.NewReader("0x10000000"))),
		},
		ErrVersion:    {errorOf(ReadTable(strings.NewReader(`{"version": 99}`)))},
		ErrWrongTable: {short.Verify(), short.Emit(io.Discard, EmitOptions{Language: "c"})},
		ErrMismatch:   {errorOf(MergeCensuses([]*Census{{Version: 1, Shard: Shard{1, 2}}}))},
		ErrNotFound:   {errorOf(Search(t.Context(), Sliders{Scheme: Black, RookBits: 4}, quick()))},
		ErrDevice:     {errorOf(Search(t.Context(), small, lying))},
	}
	for want, errs := range kinds {
		for i, err := range errs {
			for kind := range kinds {
				if errors.Is(err, kind) != (kind == want) {
					t.Errorf("case %d of %q: errors.Is(%q, %q) is wrong", i, want, err, kind)
				}
			}
		}
	}
}
