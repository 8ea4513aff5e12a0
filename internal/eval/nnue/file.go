package nnue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
)

const fileMagic = "FRAMNNUE"

// preamble starts a network file. A header follows, and then the weights in the order of Network's
// fields, little-endian.
type preamble struct {
	Magic    [len(fileMagic)]byte
	Version  uint32
	Checksum uint32 // CRC-32 (IEEE) of everything after this field
}

const preambleSize = 16

// parts returns the weights in the file's order. The large arrays come in pieces, because binary.Read
// makes a copy of what it reads.
func (n *Network) parts() (parts []any) {
	const piece = 1 << 15
	for weights := range slices.Chunk(n.InputWeights, piece) {
		parts = append(parts, weights)
	}
	for weights := range slices.Chunk(n.RelationWeights, piece) {
		parts = append(parts, weights)
	}
	return append(parts, n.InputBias, n.OutputWeights, n.OutputBias)
}

// Encode returns the network as a file, in the oldest format that can hold it.
func (n *Network) Encode() ([]byte, error) {
	if err := n.checkWeights(); err != nil {
		return nil, err
	}
	version, appendHeader := uint32(1), appendHeader1
	if n.Relations != 0 {
		version, appendHeader = 2, appendHeader2
	}
	data, err := appendHeader(make([]byte, preambleSize), &n.Shape)
	if err != nil {
		return nil, err
	}
	for _, part := range n.parts() {
		data, err = binary.Append(data, binary.LittleEndian, part)
		if err != nil {
			return nil, err
		}
	}
	start := preamble{[len(fileMagic)]byte([]byte(fileMagic)), version, crc32.ChecksumIEEE(data[preambleSize:])}
	_, err = binary.Encode(data, binary.LittleEndian, start)
	return data, err
}

// Decode reads what Encode wrote.
func Decode(data []byte) (*Network, error) { return read(bytes.NewReader(data)) }

// Load reads a network file. An error names the file and the cause.
func Load(path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	n, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("network %s: %w", path, err)
	}
	return n, nil
}

func read(r io.Reader) (*Network, error) {
	start, err := readPreamble(r)
	if err != nil {
		return nil, err
	}
	checksum := crc32.NewIEEE()
	r = io.TeeReader(r, checksum)
	shape, err := readHeader(r, start.Version)
	if err != nil {
		return nil, explainEnd(err, "truncated in its header")
	}
	n, err := NewNetwork(shape)
	if err != nil {
		return nil, fmt.Errorf("wrong shape: %w", err)
	}
	if err := n.readWeights(r); err != nil {
		return nil, explainEnd(err, "truncated: it holds fewer weights than its shape needs")
	}
	if extra, _ := r.Read(make([]byte, 1)); extra > 0 {
		return nil, errors.New("wrong shape: it holds more weights than its header says")
	}
	if checksum.Sum32() != start.Checksum {
		return nil, errors.New("corrupt: the checksum does not match")
	}
	if err := n.checkWeights(); err != nil {
		return nil, err
	}
	return n, nil
}

func readPreamble(r io.Reader) (start preamble, err error) {
	raw, err := io.ReadAll(io.LimitReader(r, preambleSize))
	if err != nil {
		return start, err
	}
	if !bytes.HasPrefix(raw, []byte(fileMagic)) {
		return start, errors.New("not a Fram network")
	}
	err = binary.Read(bytes.NewReader(raw), binary.LittleEndian, &start)
	return start, explainEnd(err, "truncated in its header")
}

func readHeader(r io.Reader, version uint32) (Shape, error) {
	switch version {
	case 1:
		return readHeader1(r)
	case 2:
		return readHeader2(r)
	}
	return Shape{}, fmt.Errorf("format version %d, but this Fram reads versions 1 and 2", version)
}

func (n *Network) readWeights(r io.Reader) error {
	for _, part := range n.parts() {
		if err := binary.Read(r, binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return nil
}

// explainEnd replaces an early end of the file with a message that says what is missing.
func explainEnd(err error, message string) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New(message)
	}
	return err
}
