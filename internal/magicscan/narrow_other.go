//go:build !amd64 || purego

package magicscan

func kernels() []kernel { return []kernel{plainKernel()} }
