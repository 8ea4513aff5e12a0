//go:build !purego

package train

import "golang.org/x/sys/cpu"

func vectorKernels() (list []kernels) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL {
		list = append(list, kernels{"AVX-512", packAVX512, forwardAVX512, deriveAVX512, collectAVX512, addAVX512, adamWAVX512})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		list = append(list, kernels{"AVX2", packAVX2, forwardAVX2, deriveAVX2, collectAVX2, addAVX2, adamWAVX2})
	}
	return list
}
