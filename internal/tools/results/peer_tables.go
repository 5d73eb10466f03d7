package main

import (
	"slices"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/perf/render"
)

func isReadable(impl string) bool {
	return slices.Contains(foldhex.FoldImpls(), impl) || slices.Contains(foldhex.HexImpls(), impl)
}

// peer shows the peer's time over that of each kernel, and the fastest kernel's gain over the release.
func (d *data) peer() render.Table {
	cases := d.matching("Peer/*")
	kernels := slices.DeleteFunc(d.impls(cases), func(impl string) bool { return impl == "peer" || impl == releaseName || isReadable(impl) })
	t := d.overPeer(kernels)
	if slices.Contains(d.impls(cases), releaseName) {
		t.Columns = append(t.Columns, render.Right("Gain over the release"))
		for i, c := range cases {
			t.Rows[i] = append(t.Rows[i], ratioCell(c.Entry(releaseName), c.Entry(kernels[0])))
		}
	}
	return t
}

func (d *data) peerReadable() render.Table {
	impls := slices.DeleteFunc(d.impls(d.matching("Peer/*")), func(impl string) bool { return !isReadable(impl) })
	if len(impls) == 0 {
		return render.Table{}
	}
	return d.overPeer(impls)
}

func (d *data) overPeer(impls []string) render.Table {
	t := newTable("Workload", slices.Concat([]string{"Peer's time"}, impls)...)
	for _, c := range d.matching("Peer/*") {
		row := []string{workload(c), cell(c.Entry("peer"), timeCell)}
		for _, impl := range impls {
			row = append(row, ratioCell(c.Entry("peer"), c.Entry(impl)))
		}
		t.Add(row...)
	}
	return t
}
