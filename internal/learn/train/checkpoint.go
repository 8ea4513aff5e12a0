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
	checkpointMagic   = "FRAMCKPT"
	checkpointVersion = 1
	checkpointHead    = len(checkpointMagic) + 8
)

// Point is one point of the loss curve.
type Point struct {
	Samples    int64
	Rate       float64
	Training   float64 // the mean loss since the point before
	Validation float64 // 0 if no games are held out
}

// checkpoint is all that a run needs to go on exactly as if it had not stopped.
type checkpoint struct {
	Recipe Recipe
	Data   Census
	Step   int64
	Cursor Cursor
	Loss   float64 // summed since the last point
	Curve  []Point

	model *Model
}

// save writes the magic, the version, the length of the JSON, the JSON, the model's three arrays and a CRC-32.
func (c *checkpoint) save(path string) error {
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(file io.Writer) error {
		checksum := crc32.NewIEEE()
		out := io.MultiWriter(file, checksum)
		for _, part := range []any{[]byte(checkpointMagic), uint32(checkpointVersion), uint32(len(text)), text, c.model.Weights, c.model.Mean, c.model.Square} {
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
	if v := binary.LittleEndian.Uint32(data[len(checkpointMagic):]); v != checkpointVersion {
		return nil, fmt.Errorf("format version %d, but this Fram reads version %d", v, checkpointVersion)
	}
	end := len(data) - 4
	body, textLength := data[checkpointHead:end], binary.LittleEndian.Uint32(data[checkpointHead-4:])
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
	if c.Step < 0 || c.Cursor.Round < 0 || c.Cursor.Offset < 0 {
		return nil, errors.New("corrupt: its place in the run is negative")
	}
	body, shape := body[textLength:], c.Recipe.Shape
	if len(body) != 3*4*LayoutOf(&shape).Rows*shape.Hidden {
		return nil, errors.New("wrong shape: its weights do not match its header")
	}
	c.model = emptyModel(shape)
	for i, part := range [][]float32{c.model.Weights, c.model.Mean, c.model.Square} {
		if _, err := binary.Decode(body[i*4*len(part):], binary.LittleEndian, part); err != nil {
			return nil, err
		}
	}
	return c, nil
}
