//go:build !purego

package scan

import "golang.org/x/sys/cpu"

// kernels returns those that this CPU can run, fastest first.
func kernels() []kernel {
	var all []kernel
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		all = append(all, kernel{"AVX-512", 16, func(w *Sweeper) { sweepAVX512(&w.batch) }})
	}
	if cpu.X86.HasAVX2 {
		all = append(all, kernel{"AVX2", 8, func(w *Sweeper) { sweepAVX2(&w.batch) }})
	}
	return append(all, plainKernel())
}

//go:noescape
func sweepAVX2(b *batch)

//go:noescape
func sweepAVX512(b *batch)
