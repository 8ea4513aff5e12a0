package output

import (
	"io"

	"github.com/framchess/fram/internal/sys/packed"
)

// files are replaced together, once all is written.
type files []*packed.File

// open returns nil for the path "", and stdout for "-".
func (f *files) open(stdout io.Writer, path string) (io.Writer, error) {
	switch path {
	case "":
		return nil, nil
	case "-":
		return stdout, nil
	}
	file, err := packed.Create(path)
	if err != nil {
		return nil, err
	}
	*f = append(*f, file)
	return file, nil
}

func (f *files) commit() error {
	for _, file := range *f {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	return nil
}

// Abort discards the files that End has not put in place.
func (f *files) Abort() {
	for _, file := range *f {
		file.Abort()
	}
}
