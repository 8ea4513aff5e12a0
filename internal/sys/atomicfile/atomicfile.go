// Package atomicfile replaces files so that a reader, or a crash, finds either the old content or
// the whole of the new.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces the file at path with data.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write replaces the file at path with what fill writes to a buffered writer. If anything fails,
// the old file stays and no other is left behind.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Abort()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}

// File is a buffered replacement in the making. Create it before long work, to learn early that the
// path cannot be written, and defer Abort.
type File struct {
	file   *os.File
	buffer *bufio.Writer
	path   string // as the user spelt it
	target string // what to rename onto; empty when writing in place
	done   bool
}

// Create starts to replace the file at path. It follows a symbolic link and keeps the old file's
// permissions. A device or a pipe, such as /dev/stdout, is written in place.
func Create(path string) (*File, error) {
	f := &File{path: path}
	old, err := os.Stat(path)
	switch {
	case path == "":
		err = errors.New("the file name is empty")
	case err == nil && old.IsDir():
		err = errors.New("is a directory")
	case err == nil && !old.Mode().IsRegular():
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	case err == nil || errors.Is(err, fs.ErrNotExist):
		err = f.createBeside(old)
	}
	if err != nil {
		return nil, f.wrap(err)
	}
	f.buffer = bufio.NewWriterSize(f.file, 64<<10)
	return f, nil
}

func (f *File) createBeside(old fs.FileInfo) (err error) {
	f.target = f.path
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
		f.target, err = filepath.EvalSymlinks(f.path)
		if err != nil {
			return err
		}
	}
	name := filepath.Join(filepath.Dir(f.target), ".fram-"+rand.Text()+".tmp")
	f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil && old != nil {
		_ = f.file.Chmod(mode) // undoes the umask; some file systems have no modes
	}
	return err
}

// Write adds to the new content.
func (f *File) Write(p []byte) (int, error) {
	if f.done {
		return 0, f.wrap(fs.ErrClosed)
	}
	n, err := f.buffer.Write(p)
	return n, f.wrap(err)
}

// Commit makes the new content durable and puts it in place.
func (f *File) Commit() error {
	if f.done {
		return f.wrap(fs.ErrClosed)
	}
	defer f.Abort()
	err := f.buffer.Flush()
	if err == nil && f.target != "" {
		err = f.file.Sync()
	}
	if err == nil {
		err = f.file.Close()
	}
	if err != nil || f.target == "" {
		return f.wrap(err)
	}
	if err := os.Rename(f.file.Name(), f.target); err != nil {
		return f.wrap(err)
	}
	f.done = true
	if dir, err := os.Open(filepath.Dir(f.target)); err == nil {
		_ = dir.Sync() // makes the rename durable where directories can be synced
		_ = dir.Close()
	}
	return nil
}

// Abort discards the new content. After Commit it does nothing.
func (f *File) Abort() {
	if f.done {
		return
	}
	f.done = true
	_ = f.file.Close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// wrap names the user's file in place of the temporary one.
func (f *File) wrap(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: f.path, Err: err}
}
