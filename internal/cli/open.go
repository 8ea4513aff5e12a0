package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/sys/packed"
)

// Open is like [OpenRaw], but unpacks a file that is packed with gzip, zstd or bzip2.
func Open(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	return OpenUnpacked(cmd.Context(), cmd.InOrStdin(), path)
}

// OpenUnpacked is [Open] for code that has no command.
func OpenUnpacked(ctx context.Context, stdin io.Reader, path string) (io.ReadCloser, error) {
	file, err := OpenContext(ctx, stdin, path)
	if err != nil {
		return nil, err
	}
	content, err := packed.NewReader(file)
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s: %w", InputName(path), err)
	}
	closeBoth := func() error { return errors.Join(content.Close(), file.Close()) }
	return readCloser{content, closeBoth}, nil
}

// OpenRaw opens a file named on the command line, or cmd's standard input for "-". Reading fails
// once cmd's context ends, even while it waits on a pipe.
func OpenRaw(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	return OpenContext(cmd.Context(), cmd.InOrStdin(), path)
}

// OpenContext is [OpenRaw] for code that has no command.
func OpenContext(ctx context.Context, stdin io.Reader, path string) (io.ReadCloser, error) {
	if path == "-" {
		return inBackground(ctx, func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil }), nil
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a directory, not a file", path)
	}
	if err == nil && !info.Mode().IsRegular() { // even opening a named pipe waits for its writer
		return inBackground(ctx, func() (io.ReadCloser, error) { return os.Open(path) }), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return readCloser{untilDone{ctx, file}, file.Close}, nil
}

// InputName returns what messages should call the input that Open opens.
func InputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

type readCloser struct {
	io.Reader
	close func() error
}

func (r readCloser) Close() error { return r.close() }

// untilDone reads a source that never waits, until the context ends.
type untilDone struct {
	ctx    context.Context
	source io.Reader
}

func (r untilDone) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(p)
}

// inBackground leaves the waiting to a goroutine, which is abandoned when the context ends.
func inBackground(ctx context.Context, open func() (io.ReadCloser, error)) io.ReadCloser {
	r, w := io.Pipe()
	stop := context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		source, err := open()
		if err == nil {
			_, err = io.Copy(w, source)
			_ = source.Close()
		}
		w.CloseWithError(err)
	}()
	return r
}
