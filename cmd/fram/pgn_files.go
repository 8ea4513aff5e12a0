package main

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/atomicfile"
	"github.com/framchess/fram/pgn"
)

// gameFiles reads the files named on a command line, reports what is wrong in them, and counts.
type gameFiles struct {
	cmd    *cobra.Command
	bar    *cli.Progress
	onRead func(n int64) // hears of the bytes taken from a file, if not nil
	mode   pgn.Mode
	errors int
}

// report prints a problem as "file:line: game N: cause", the form that editors can jump to.
func (f *gameFiles) report(path, kind string, err error) {
	f.bar.Clear()
	name := cli.InputName(path)
	if e, ok := errors.AsType[*pgn.Error](err); ok {
		f.cmd.PrintErrf("%s:%d: game %d: %s%v\n", name, e.Line, e.Game, kind, e.Err)
	} else if strings.Contains(err.Error(), name+":") || strings.HasPrefix(err.Error(), name) {
		f.cmd.PrintErrf("%s%v\n", kind, err)
	} else {
		f.cmd.PrintErrf("%s: %s%v\n", name, kind, err)
	}
}

func (f *gameFiles) fail(path string, err error) {
	if f.cmd.Context().Err() == nil {
		f.errors++
		f.report(path, "", err)
	}
}

// failure returns the error that ends a command after problems have been reported.
func (f *gameFiles) failure() error {
	if f.errors == 0 {
		return nil
	}
	return fmt.Errorf("%d error(s) in the input", f.errors)
}

// open calls read with a file's content, unpacked if need be.
func (f *gameFiles) open(path string, read func(*bufio.Reader) error) error {
	file, err := cli.Open(f.cmd, path)
	if err != nil {
		f.fail(path, err)
		return nil
	}
	defer file.Close()
	content, err := unpack(bufio.NewReaderSize(countingReader{file, f.onRead}, 64<<10))
	if err != nil {
		f.fail(path, err)
		return nil
	}
	defer content.Close()
	if err := read(bufio.NewReader(content)); err != nil {
		return err
	}
	return f.cmd.Context().Err()
}

// games calls visit with each sound game and its place in the file.
func (f *gameFiles) games(path string, in io.Reader, visit func(g *pgn.Game, number, line int) error) error {
	reader, errorsBefore := pgn.NewReader(in), f.errors
	reader.Mode = f.mode
	reader.Warn = func(e *pgn.Error) { f.report(path, "warning: ", e) }
	for g, err := range reader.All() {
		if stop := f.cmd.Context().Err(); stop != nil {
			return stop
		}
		if number, line := reader.Place(); err != nil {
			f.fail(path, err)
		} else if err := visit(g, number, line); err != nil {
			return err
		}
	}
	if number, _ := reader.Place(); number == 0 && f.errors == errorsBefore {
		f.report(path, "warning: ", errors.New("there is no game in it"))
	}
	return nil
}

type countingReader struct {
	io.Reader
	count func(int64)
}

func (r countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if r.count != nil {
		r.count(int64(n))
	}
	return n, err
}

// unpack goes by content, not by name: browsers unpack downloads and keep the name, and pipes have none.
func unpack(in *bufio.Reader) (io.ReadCloser, error) {
	head, _ := in.Peek(4)
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case starts("\x1f\x8b"):
		return gzip.NewReader(in)
	case starts("\x28\xb5\x2f\xfd"), len(head) == 4 && head[0]&0xf0 == 0x50 && string(head[1:]) == "\x2a\x4d\x18": // pzstd starts with a skippable frame
		decoder, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	case starts("BZh"):
		return io.NopCloser(bzip2.NewReader(in)), nil
	case starts("PK\x03\x04"), starts("\xfd7zX"), starts("7z\xbc\xaf"), starts("Rar!"):
		return nil, errors.New("this is an archive; unpack it first (gzip, zstd and bzip2 are read directly)")
	}
	return io.NopCloser(in), nil
}

// outputFile replaces a file atomically, packed if its name ends in .gz or .zst.
type outputFile struct {
	io.Writer
	file   *atomicfile.File
	packer io.WriteCloser
}

func createOutput(path string) (*outputFile, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	out := &outputFile{Writer: file, file: file}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gz":
		out.packer = gzip.NewWriter(file)
	case ".zst":
		if out.packer, err = zstd.NewWriter(file, zstd.WithEncoderConcurrency(1)); err != nil {
			file.Abort()
			return nil, err
		}
	default:
		return out, nil
	}
	out.Writer = out.packer
	return out, nil
}

func (o *outputFile) commit() error {
	if o.packer != nil {
		if err := o.packer.Close(); err != nil {
			return err
		}
	}
	return o.file.Commit()
}

// checkOutputs refuses to write over an input, under any of its names, or twice to one file. An
// output of "" is not wanted, and "-" is standard output.
func checkOutputs(cmd *cobra.Command, inputs []string, outputs ...string) error {
	stat := func(path string, stream any) os.FileInfo {
		info, err := os.Stat(path)
		if path == "-" {
			file, ok := stream.(*os.File)
			if !ok {
				return nil
			}
			info, err = file.Stat()
		}
		if err != nil || !info.Mode().IsRegular() {
			return nil
		}
		return info
	}
	taken := map[string]bool{}
	for _, output := range outputs {
		if output == "" {
			continue
		}
		full, _ := filepath.Abs(output)
		if taken[full] {
			return cli.Usagef("two outputs would both go to %s", outputName(output))
		}
		taken[full] = true
		written := stat(output, cmd.OutOrStdout())
		for _, input := range inputs {
			if read := stat(input, cmd.InOrStdin()); written != nil && read != nil && os.SameFile(written, read) {
				return cli.Usagef("%s is also an input; write to another file", outputName(output))
			}
		}
	}
	return nil
}

func outputName(path string) string {
	if path == "-" {
		return "standard output"
	}
	return path
}
