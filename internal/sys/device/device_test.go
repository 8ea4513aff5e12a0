package device

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/cuda"
)

func TestChoosing(t *testing.T) {
	absent := fmt.Errorf("%w: no library", cuda.ErrAbsent)
	old := errors.New("the driver is too old")
	for _, c := range []struct {
		flag    string
		failure error
		opened  bool
		fails   bool
		says    string
	}{
		{flag: "cpu"},
		{flag: "auto", opened: true},
		{flag: "gpu", opened: true},
		{flag: "auto", failure: absent},
		{flag: "auto", failure: old, says: "Not using the GPU: the driver is too old\n"},
		{flag: "gpu", failure: absent, fails: true},
		{flag: "gpu", failure: old, fails: true},
	} {
		var choice Choice
		if err := choice.Set(c.flag); err != nil {
			t.Fatal(err)
		}
		var stderr strings.Builder
		gpu, err := OpenWith(choice, &stderr, func() (*int, error) { return new(int), c.failure })
		if (gpu != nil) != c.opened || (err != nil) != c.fails || stderr.String() != c.says {
			t.Errorf("%+v: got %v, error %v and the message %q", c, gpu, err, &stderr)
		}
	}
}

func TestUnknownChoice(t *testing.T) {
	if err := new(Choice).Set("tpu"); err == nil {
		t.Error("tpu was accepted")
	}
}
