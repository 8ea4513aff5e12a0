package train

import (
	"sync"
	"sync/atomic"
)

// parallel runs tasks 0 to count-1. Threads take tasks as they fall idle, and it waits for the tasks
// rather than the threads, so a core that is busy elsewhere holds nothing up.
func parallel(threads, count int, task func(int)) {
	var next atomic.Int64
	var left sync.WaitGroup
	left.Add(count)
	work := func() {
		for i := next.Add(1); i <= int64(count); i = next.Add(1) {
			task(int(i - 1))
			left.Done()
		}
	}
	for range min(threads, count) - 1 {
		go work()
	}
	work()
	left.Wait()
}

func divideUp[T int | int64](a, b T) T { return (a + b - 1) / b }
