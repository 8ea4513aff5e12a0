package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

func TestGeneratedCodeIsCurrent(t *testing.T) {
	for _, c := range [][3]string{
		{"black", "magic/table.json", "magic"},
		{"fancy", "magic/fancy.json", "magic/fancy"},
		{"split32", "magic/split32.json", "magic/split32"},
		{"fold", "fold/table.json", "fold"},
	} {
		want, err := generate(forms()[c[0]], "../../"+c[1])
		if err != nil {
			t.Errorf("attack/%s: %v", c[1], err)
		} else if !bytes.Equal(read(t, "../../"+c[2]+"/lookups.go"), want) {
			t.Errorf("attack/%s/lookups.go is out of date: run go generate ./attack/...", c[2])
		}
	}
}

func TestFaultyTablesAreRefused(t *testing.T) {
	good := read(t, "../../magic/table.json")
	for _, c := range [][3]string{
		{"version", "99", "version 99"},
		{"entries", "0", "entries is 0"},
		{"entries", "100", "outside"},
		{"square", "64", "square 64"},
		{"square", "9", "mask is"},
		{"line", `"file"`, `"file"`},
		{"mask", `"0x1"`, "mask is 0x1"},
		{"mask", `"many"`, "hex digits"},
		{"shift", "64", "shift 64"},
		{"offset", "-9999", "outside"},
	} {
		at := regexp.MustCompile(`"` + c[0] + `":\s*([^,}\s]+)`).FindSubmatchIndex(good)
		path := filepath.Join(t.TempDir(), "table.json")
		if err := os.WriteFile(path, []byte(string(good[:at[2]])+c[1]+string(good[at[3]:])), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := generate(forms()["black"], path); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %s gives %v, want an error with %q", c[0], c[1], err, c[2])
		}
	}
	for _, name := range []string{"fancy", "split32", "fold"} {
		if _, err := generate(forms()[name], "../../magic/table.json"); err == nil {
			t.Errorf("black magics pass as %s", name)
		}
	}
}
