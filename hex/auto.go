package hex

import (
	"bytes"
	"context"
	"io"
)

func Auto(text []byte, o Options) (Answer, error) {
	return AutoReader(context.Background(), bytes.NewBuffer(text), o)
}
func AutoReader(ctx context.Context, r io.Reader, o Options) (Answer, error) {
	var w CubeWalker
	if err := Read(ctx, r, o, w.Walk); err != nil {
		return Answer{}, err
	}
	return w.Answer(), nil
}
