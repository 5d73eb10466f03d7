//go:build !linux

package auto

func adviseHugePages([]byte) {}
