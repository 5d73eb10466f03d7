package simd_test

import (
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
)

func init() { simd.GeneralParser = reader.ParseDotLines }
