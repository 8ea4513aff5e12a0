package cli

import (
	"os"

	"github.com/framchess/fram/internal/sys/shard"
)

// ShardUsage is the help text of a --shard flag.
const ShardUsage = "do part `i/n` of the work, from 0/n to n-1/n (default: the task of a Slurm array, else all of it)"

// Shard returns the shard that the value of a --shard flag asks for. Errors are UsageErrors.
func Shard(flag string) (shard.Shard, error) {
	if flag == "" {
		s, err := shard.FromSlurm(os.Getenv)
		if err != nil {
			return s, Usagef("%w; pass --shard i/n", err)
		}
		return s, nil
	}
	s, err := shard.Parse(flag)
	if err != nil {
		return s, Usagef("--shard %w", err)
	}
	return s, nil
}
