//go:build !amd64 || purego

package train

func vectorKernels() []kernels { return nil }
