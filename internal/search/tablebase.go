package search

func (w *worker) probeTablebase(*node) (score int, settled bool) { return 0, false }
