package nnue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

const (
	fileMagic   = "FRAMNNUE"
	fileVersion = 1
)

// header starts a network file. The weights follow in the order of Network's fields, little-endian.
type header struct {
	Magic         [8]byte
	Version       uint32
	Checksum      uint32 // CRC-32 (IEEE) of everything after this field
	Hidden        uint32
	OutputBuckets uint32
	KingMap       [32]uint8
	Reserved      [8]byte
}

const (
	headerSize  = 64
	checksumEnd = 16
)

func (n *Network) parts() []any {
	return []any{n.InputWeights, n.InputBias, n.OutputWeights, n.OutputBias}
}

// Encode returns the network as a file.
func (n *Network) Encode() ([]byte, error) {
	if err := n.checkWeights(); err != nil {
		return nil, err
	}
	h := header{Magic: [8]byte([]byte(fileMagic)), Version: fileVersion, Hidden: uint32(n.Hidden), OutputBuckets: uint32(n.OutputBuckets), KingMap: n.KingMap}
	var data []byte
	for _, part := range append([]any{h}, n.parts()...) {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, part); err != nil {
			return nil, err
		}
	}
	binary.LittleEndian.PutUint32(data[checksumEnd-4:], crc32.ChecksumIEEE(data[checksumEnd:]))
	return data, nil
}

// Decode reads what Encode wrote.
func Decode(data []byte) (*Network, error) { return read(bytes.NewReader(data)) }

// Load reads a network file. An error names the file and the cause.
func Load(path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	n, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("network %s: %w", path, err)
	}
	return n, nil
}

func read(r io.Reader) (*Network, error) {
	var raw [headerSize]byte
	var h header
	length, err := io.ReadFull(r, raw[:])
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	}
	_, _ = binary.Decode(raw[:], binary.LittleEndian, &h)
	switch {
	case string(h.Magic[:]) != fileMagic:
		return nil, errors.New("not a Fram network")
	case length < headerSize:
		return nil, errors.New("truncated in its header")
	case h.Version != fileVersion:
		return nil, fmt.Errorf("format version %d, but this Fram reads version %d", h.Version, fileVersion)
	}
	n, err := NewNetwork(Shape{int(h.Hidden), int(h.OutputBuckets), h.KingMap})
	if err != nil {
		return nil, fmt.Errorf("wrong shape: %w", err)
	}

	checksum := crc32.NewIEEE()
	_, _ = checksum.Write(raw[checksumEnd:])
	for _, part := range n.parts() {
		err := binary.Read(io.TeeReader(r, checksum), binary.LittleEndian, part)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errors.New("truncated: it holds fewer weights than its shape needs")
		} else if err != nil {
			return nil, err
		}
	}
	if extra, _ := r.Read(raw[:1]); extra > 0 {
		return nil, errors.New("wrong shape: it holds more weights than its header says")
	}
	if checksum.Sum32() != h.Checksum {
		return nil, errors.New("corrupt: the checksum does not match")
	}
	if err := n.checkWeights(); err != nil {
		return nil, err
	}
	return n, nil
}
