package nnue

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// header1 gives the shape in format 1, which knows only pieces on squares.
type header1 struct {
	Hidden        uint32
	OutputBuckets uint32
	KingMap       [32]uint8
	Reserved      [8]byte
}

func appendHeader1(data []byte, s *Shape) ([]byte, error) {
	h := header1{Hidden: uint32(s.Hidden), OutputBuckets: uint32(s.OutputBuckets), KingMap: s.KingMap}
	return binary.Append(data, binary.LittleEndian, h)
}

func readHeader1(r io.Reader) (Shape, error) {
	var h header1
	err := binary.Read(r, binary.LittleEndian, &h)
	return Shape{Hidden: int(h.Hidden), OutputBuckets: int(h.OutputBuckets), KingMap: h.KingMap}, err
}

// header2 gives the shape in format 2, as JSON after its length. It names every part, so a later kind of
// network needs no new format, and an earlier Fram can say what it lacks.
type header2 struct {
	KingMap [32]uint8 `json:"kingMap"`
	Inputs  []part    `json:"inputs"`
	Layers  []part    `json:"layers"`
}

// part is a family of inputs with its number of rows, or a layer with its number of units.
type part struct {
	Name string `json:"name"`
	Size int    `json:"size"`
}

const (
	maxHeader2 = 1 << 16

	piecesName = "pieces"
	hiddenName = "squared-clipped-relu"
	outputName = "output-by-piece-count"
)

func header2Of(s *Shape) header2 {
	h := header2{
		KingMap: s.KingMap,
		Inputs:  []part{{piecesName, s.PieceRows()}},
		Layers:  []part{{hiddenName, s.Hidden}, {outputName, s.OutputBuckets}},
	}
	for f := range s.Relations.all() {
		h.Inputs = append(h.Inputs, part{f.name, f.rows})
	}
	return h
}

func appendHeader2(data []byte, s *Shape) ([]byte, error) {
	text, err := json.Marshal(header2Of(s))
	data = binary.LittleEndian.AppendUint32(data, uint32(len(text)))
	return append(data, text...), err
}

func readHeader2(r io.Reader) (Shape, error) {
	var length uint32
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil {
		return Shape{}, err
	}
	if length > maxHeader2 {
		return Shape{}, errors.New("corrupt: its header is too long")
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(r, text); err != nil {
		return Shape{}, err
	}
	var h header2
	if err := json.Unmarshal(text, &h); err != nil {
		return Shape{}, fmt.Errorf("corrupt header: %w", err)
	}
	return h.shape()
}

func (h *header2) shape() (Shape, error) {
	s := Shape{KingMap: h.KingMap}
	for _, input := range h.Inputs {
		if input.Name == piecesName {
			continue
		}
		f, err := familyNamed(input.Name)
		if err != nil {
			return s, err
		}
		s.Relations |= f.bit
	}
	for _, layer := range h.Layers {
		switch layer.Name {
		case hiddenName:
			s.Hidden = layer.Size
		case outputName:
			s.OutputBuckets = layer.Size
		default:
			return s, fmt.Errorf("unknown layer %.40q", layer.Name)
		}
	}

	// Known parts must also have the sizes and the order that this Fram gives them.
	want := header2Of(&s)
	if !slices.Equal(h.Inputs, want.Inputs) {
		return s, fmt.Errorf("wrong shape: its inputs are %v, not %v", h.Inputs, want.Inputs)
	}
	if !slices.Equal(h.Layers, want.Layers) {
		return s, fmt.Errorf("wrong shape: its layers are %v, not %v", h.Layers, want.Layers)
	}
	return s, nil
}
