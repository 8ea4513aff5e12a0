//go:build !linux

package train

func adviseHugePages([]byte) {}
