package train

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/framchess/fram/internal/sys/atomicfile"
)

const (
	checkpointMagic = "FRAMCKPT"
	checkpointHead  = len(checkpointMagic) + 8

	// Version 2 adds relations, the average and their settings. A file of version 1 is one that uses none.
	checkpointVersion = 2
)

// Point is one point of the loss curve.
type Point struct {
	Samples    int64   `json:"Samples"`
	Rate       float64 `json:"Rate"`
	Training   float64 `json:"Training"`   // the mean loss since the point before
	Validation float64 `json:"Validation"` // 0 if no games are held out
}

// checkpoint is all that a run needs to go on exactly as if it had not stopped.
type checkpoint struct {
	Recipe  Recipe  `json:"Recipe"`
	Data    Census  `json:"Data"`
	Teacher uint32  `json:"Teacher,omitzero"` // its fingerprint
	Step    int64   `json:"Step"`
	Cursor  Cursor  `json:"Cursor"`
	Loss    float64 `json:"Loss"` // summed since the last point
	Curve   []Point `json:"Curve"`
	Average average `json:"Average,omitzero"`

	model *Model
}

// arrays returns what follows the JSON in the file.
func (c *checkpoint) arrays() [][]float32 {
	return [][]float32{c.model.Weights, c.model.Mean, c.model.Square, c.Average.weights}
}

// best returns the model to validate and publish.
func (c *checkpoint) best() *Model { return c.Average.apply(c.model) }

// save writes the magic, the version, the length of the JSON, the JSON, the arrays and a CRC-32.
func (c *checkpoint) save(path string) error {
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(file io.Writer) error {
		checksum := crc32.NewIEEE()
		out := io.MultiWriter(file, checksum)
		parts := []any{[]byte(checkpointMagic), uint32(checkpointVersion), uint32(len(text)), text}
		for _, array := range c.arrays() {
			parts = append(parts, array)
		}
		for _, part := range parts {
			if err := binary.Write(out, binary.LittleEndian, part); err != nil {
				return err
			}
		}
		return binary.Write(file, binary.LittleEndian, checksum.Sum32())
	})
}

func loadCheckpoint(path string) (*checkpoint, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c, err := decodeCheckpoint(data)
	if err != nil {
		return nil, fmt.Errorf("checkpoint %s: %w", path, err)
	}
	return c, nil
}

func decodeCheckpoint(data []byte) (*checkpoint, error) {
	if !bytes.HasPrefix(data, []byte(checkpointMagic)) {
		return nil, errors.New("not a Fram checkpoint")
	}
	if len(data) < checkpointHead+4 {
		return nil, errors.New("truncated in its header")
	}
	if v := binary.LittleEndian.Uint32(data[len(checkpointMagic):]); v < 1 || v > checkpointVersion {
		return nil, fmt.Errorf("format version %d, but this Fram reads versions 1 to %d", v, checkpointVersion)
	}
	end := len(data) - 4
	body := data[checkpointHead:end]
	textLength := binary.LittleEndian.Uint32(data[checkpointHead-4:])
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) || int64(textLength) > int64(len(body)) {
		return nil, errors.New("truncated or corrupt: the checksum does not match")
	}
	c := new(checkpoint)
	if err := json.Unmarshal(body[:textLength], c); err != nil {
		return nil, fmt.Errorf("corrupt: %w", err)
	}
	if err := c.Recipe.Validate(); err != nil {
		return nil, fmt.Errorf("corrupt: %w", err)
	}
	if c.Step < 0 || c.Cursor.Round < 0 || c.Cursor.Offset < 0 || c.Average.Snapshots < 0 {
		return nil, errors.New("corrupt: its place in the run is negative")
	}
	if err := c.decodeArrays(body[textLength:]); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *checkpoint) decodeArrays(data []byte) error {
	shape := c.Recipe.Shape
	size := LayoutOf(&shape).Rows * shape.Hidden
	arrays := 3
	if c.Average.Snapshots > 0 {
		arrays++
	}
	if len(data) != arrays*4*size {
		return errors.New("wrong shape: its weights do not match its header")
	}
	c.model = emptyModel(shape)
	if c.Average.Snapshots > 0 {
		c.Average.weights = make([]float32, size)
	}
	for _, array := range c.arrays() {
		used, err := binary.Decode(data, binary.LittleEndian, array)
		if err != nil {
			return err
		}
		data = data[used:]
	}
	return nil
}
