//go:build !linux

package auto

func adviseHugePages([]byte) {}

func prefault([]byte) {}
