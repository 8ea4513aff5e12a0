package nnue

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func encoded(t *testing.T, s Shape, version byte) []byte {
	n := randomNetwork(t, s)
	data, err := n.Encode()
	if err != nil {
		t.Fatal(err)
	}
	if back, err := Decode(data); err != nil || !reflect.DeepEqual(back, n) {
		t.Fatalf("the round trip changed the network (error %v)", err)
	}
	if data[len(fileMagic)] != version {
		t.Errorf("%s is written in format %d, want %d", s.Describe(), data[len(fileMagic)], version)
	}
	return data
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	one := encoded(t, bucketed, 1)
	two := encoded(t, with(bucketed, Attacks|PawnPairs), 2)
	patched := func(data []byte, at int, value uint32) []byte {
		data = bytes.Clone(data)
		binary.LittleEndian.PutUint32(data[at:], value)
		return data
	}
	renamed := func(from, to string) []byte { return bytes.Replace(two, []byte(from), []byte(to), 1) }
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not a Fram network"},
		{one[:10], "truncated in its header"},
		{one[:30], "truncated in its header"},
		{one[:len(one)-1], "fewer weights"},
		{append(bytes.Clone(one), 0), "more weights"},
		{patched(one, 8, 3), "version 3"},
		{patched(one, 16, 1<<31), "wrong shape"},
		{patched(one, 16, 128), "wrong shape"},
		{patched(one, 20, 0), "output buckets"},
		{patched(one, 24, 200), "king buckets"},
		{patched(one, 5000, 0x12345678), "checksum"},
		{two[:30], "truncated in its header"},
		{two[:len(two)/2], "fewer weights"},
		{patched(two, 16, 1<<31), "header is too long"},
		{renamed(`"inputs":`, `"inputs";`), "corrupt header"},
		{renamed("attacks", "threats"), `unknown family of inputs "threats": this Fram knows attacks,pawn-pairs`},
		{renamed("squared", "cubical"), `unknown layer "cubical-clipped-relu"`},
		{renamed("1488", "1489"), "{pawn-pairs 1489}"},
		{renamed(":256", ":250"), "the width is 250"},
	} {
		path := filepath.Join(t.TempDir(), "my net.nnue")
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Load(path)
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want an error with the path and %q", err, c.want)
		}
	}
}
