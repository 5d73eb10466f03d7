//go:build purego || !(amd64 || arm64)

package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

func (*Batch) parseVectors(_ kernel.Kernel, text []byte) (rest []byte) { return text }

func place(_ kernel.Kernel, dots []paper.Dot, cells []uint32, lines *Lines, box *Box) (farX, farY uint32) {
	return placePortable(dots, cells, lines, box)
}
