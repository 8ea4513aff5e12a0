package main

import (
	"bytes"
	"os"
	"testing"
)

func TestGeneratedFileIsCurrent(t *testing.T) {
	params, err := os.ReadFile("../../params.go")
	if err != nil {
		t.Fatal(err)
	}
	want, err := generate(params)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile("../../params_spsa.go"); !bytes.Equal(got, want) {
		t.Error("params_spsa.go is out of date: run go generate ./internal/search")
	}
}
