package shard

import (
	"fmt"
	"strconv"
)

const slurmPrefix = "SLURM_ARRAY_TASK_"

// FromSlurm returns this task's place in its Slurm array, or the whole work outside an array.
// getenv is normally os.Getenv.
func FromSlurm(getenv func(string) string) (Shard, error) {
	if getenv(slurmPrefix+"ID") == "" {
		return Whole(), nil
	}
	task := map[string]int{}
	for _, name := range []string{"ID", "COUNT", "MIN", "MAX", "STEP"} {
		text := getenv(slurmPrefix + name)
		if text == "" && name != "COUNT" {
			continue
		}
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return Shard{}, fmt.Errorf("%s%s is %.20q, not a number", slurmPrefix, name, text)
		}
		task[name] = n
	}
	id, count := task["ID"], task["COUNT"]
	first, step := task["MIN"], max(1, task["STEP"])
	evenLast := first + (count-1)*step
	last, given := task["MAX"]
	if !given {
		last = evenLast
	}
	// An array such as 1,2,9 does not tell a task how many come before it.
	if last != evenLast || id < first || id > last || (id-first)%step != 0 {
		return Shard{}, fmt.Errorf("task %d has no clear place in a Slurm array of %d tasks from %d to %d",
			id, count, first, last)
	}
	return Shard{(id - first) / step, count}, nil
}
