//go:build !linux

package onepass

func adviseHugePages([]byte) {}
