//go:build !amd64 || purego

package scan

func kernels() []kernel { return []kernel{plainKernel()} }
