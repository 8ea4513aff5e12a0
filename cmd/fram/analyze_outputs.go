package main

import (
	"cmp"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/sys/packed"
)

// outputs are the places that the results of fram analyze go to.
type outputs struct {
	all   []review.Output
	files []*packed.File
}

// openOutputs opens what the flags ask for. If that leaves standard output free, it gets fallback.
func openOutputs(cmd *cobra.Command, f *analyzeFlags, inputs []string, fallback func(io.Writer) review.Output) (*outputs, error) {
	stdout := ""
	if f.json || !f.usesStdout() {
		stdout = "-"
	}
	if err := cli.CheckOutputs(cmd, inputs, f.output, f.html, f.journalPath(), stdout); err != nil {
		return nil, err
	}
	o := &outputs{}
	if f.json {
		fallback = review.NewJSON
	} else if fallback == nil {
		stdout = ""
	}
	for _, want := range []struct {
		path string
		open func(io.Writer) review.Output
	}{{f.output, review.NewNotation}, {f.html, review.NewHTML}, {stdout, fallback}} {
		switch want.path {
		case "":
		case "-":
			o.all = append(o.all, want.open(cmd.OutOrStdout()))
		default:
			file, err := packed.Create(want.path)
			if err != nil {
				o.abort()
				return nil, err
			}
			o.all, o.files = append(o.all, want.open(file)), append(o.files, file)
		}
	}
	return o, nil
}

// journalPath is empty if no output is a file to put a journal beside.
func (f *analyzeFlags) journalPath() string {
	beside := func(path string) string {
		if info, err := os.Lstat(path); path == "" || path == "-" || err == nil && !info.Mode().IsRegular() {
			return ""
		}
		return path + ".journal"
	}
	return cmp.Or(f.journal, beside(f.output), beside(f.html))
}

func (o *outputs) each(write func(review.Output) error) error {
	for _, output := range o.all {
		if err := write(output); err != nil {
			return err
		}
	}
	return nil
}

func (o *outputs) commit(player *review.Player, complete bool) error {
	err := o.each(func(output review.Output) error { return output.End(player, complete) })
	for _, file := range o.files {
		if err == nil {
			err = file.Commit()
		}
	}
	return err
}

func (o *outputs) abort() {
	for _, file := range o.files {
		file.Abort()
	}
}
