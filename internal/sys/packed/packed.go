// Package packed reads and writes files that may be compressed.
package packed

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/framchess/fram/internal/sys/atomicfile"
)

// ErrArchive reports a format that must be unpacked by another program.
var ErrArchive = errors.New("this is an archive; unpack it first (gzip, zstd and bzip2 are read directly)")

// NewReader returns the content of r, unpacked if it is gzip, zstd or bzip2. It goes by content,
// not by name: browsers unpack downloads and keep the name, and pipes have none. Close leaves r open.
func NewReader(r io.Reader) (io.ReadCloser, error) {
	in := bufio.NewReaderSize(r, 64<<10)
	head, err := in.Peek(4)
	if err == io.EOF {
		return io.NopCloser(bytes.NewReader(head)), nil
	}
	if err != nil {
		return nil, err
	}
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	skippableFrame := head[0]&0xf0 == 0x50 && string(head[1:]) == "\x2a\x4d\x18" // pzstd starts with one
	switch {
	case starts("\x1f\x8b"):
		return gzip.NewReader(in)
	case starts("\x28\xb5\x2f\xfd"), skippableFrame:
		decoder, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	case starts("BZh"):
		return io.NopCloser(bzip2.NewReader(in)), nil
	case starts("PK\x03\x04"), starts("\xfd7zX"), starts("7z\xbc\xaf"), starts("Rar!"):
		return nil, ErrArchive
	}
	return io.NopCloser(in), nil
}

// File replaces a file atomically, packed if its name ends in .gz or .zst.
type File struct {
	io.Writer
	file   *atomicfile.File
	packer io.WriteCloser // nil for a plain file
}

// Create starts to replace the file at path. Defer Abort.
func Create(path string) (*File, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	var packer io.WriteCloser
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gz":
		packer = gzip.NewWriter(file)
	case ".zst":
		packer, err = zstd.NewWriter(file, zstd.WithEncoderConcurrency(1))
	default:
		return &File{Writer: file, file: file}, nil
	}
	if err != nil {
		file.Abort()
		return nil, err
	}
	return &File{Writer: packer, file: file, packer: packer}, nil
}

// Commit puts the new content in place.
func (f *File) Commit() error {
	if f.packer != nil {
		if err := f.packer.Close(); err != nil {
			return err
		}
	}
	return f.file.Commit()
}

// Abort discards the new content. After Commit it does nothing.
func (f *File) Abort() { f.file.Abort() }
