package onepass

import (
	"context"

	"github.com/foldhex/foldhex/internal/scan"
	"github.com/foldhex/foldhex/internal/sheettext"
	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

type Options struct {
	Threads int
	Kernel  string
	MaxGrid int64
	Note    func(string)
}

func Text(text []byte, o Options) (paper.Answer, error) {
	s := scan.FromText(text)
	return Source(context.Background(), &s, o)
}
func Source(ctx context.Context, s *scan.Source, o Options) (paper.Answer, error) {
	var dots []paper.Dot
	folds, err := sheettext.Read(ctx, s, o.Note, func(b []paper.Dot) { dots = append(dots, b...) })
	if err != nil {
		return paper.Answer{}, err
	}
	return Sheet(paper.Sheet{Dots: dots, Folds: folds}, o)
}
func Sheet(s paper.Sheet, o Options) (paper.Answer, error) {
	return sparse.Sorted(context.Background(), s)
}
