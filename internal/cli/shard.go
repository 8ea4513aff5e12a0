package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// ShardUsage is the help text of a --shard flag.
const ShardUsage = "do part `i/n` of the work, from 0/n to n-1/n (default: the task of a Slurm array, else all of it)"

// Shard is part Index of work that is split Count ways. Index starts at 0.
type Shard struct{ Index, Count int }

// String returns "i/n".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Owns reports whether the shard does the given item, when items are dealt out in turn.
func (s Shard) Owns(item uint64) bool { return item%uint64(s.Count) == uint64(s.Index) }

// ParseShard reads the value of a --shard flag. An empty one means this task's place in its Slurm
// array, or 0/1 outside an array. getenv is normally os.Getenv. Errors are UsageErrors.
func ParseShard(text string, getenv func(string) string) (Shard, error) {
	if text == "" {
		return slurmShard(getenv)
	}
	i, n, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(strings.TrimSpace(i))
	count, err2 := strconv.Atoi(strings.TrimSpace(n))
	if err1 != nil || err2 != nil || index < 0 || index >= count {
		return Shard{}, Usagef("--shard %.40q: want i/n with i from 0 to n-1, such as 0/8", text)
	}
	return Shard{index, count}, nil
}

func slurmShard(getenv func(string) string) (Shard, error) {
	const prefix = "SLURM_ARRAY_TASK_"
	if getenv(prefix+"ID") == "" {
		return Shard{0, 1}, nil
	}
	var bad error
	number := func(name, fallback string) int {
		text := cmp.Or(getenv(prefix+name), fallback)
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			bad = Usagef("%s%s is %.20q, not a number; pass --shard i/n", prefix, name, text)
		}
		return n
	}
	id, count, first, step := number("ID", ""), number("COUNT", ""), number("MIN", "0"), max(1, number("STEP", "1"))
	last := number("MAX", strconv.Itoa(first+max(0, count-1)*step))
	if bad != nil {
		return Shard{}, bad
	}
	if last != first+(count-1)*step || id < first || id > last || (id-first)%step != 0 {
		return Shard{}, Usagef("task %d has no clear place in a Slurm array of %d tasks from %d to %d; pass --shard i/n",
			id, count, first, last)
	}
	return Shard{(id - first) / step, count}, nil
}
