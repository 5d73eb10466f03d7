package auto

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"sync/atomic"

	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// Counting distinct dots needs equal ones to meet, but no order. So each dot, taken as a 64-bit key,
// goes to a partition by its hash, and each partition is small enough for a hash table in the cache.
//
// Every hash here is the top of a product with a random odd factor. Two given keys seldom collide
// under one, whatever they are, so no input is slow on purpose; and no answer depends on the factor.

const (
	keysPerPartition = 4 << 10
	maxPartitionBits = 10 // Dealing to more lists than this misses the cache itself.
)

func randomOdd() uint64 { return rand.Uint64() | 1 }

var partitionFactor, rangeFactor = randomOdd(), randomOdd()

// A keyPlan tells all threads how to keep the keys of one set.
type keyPlan struct {
	slabs     *slabList
	hash      bucketHash
	blockKeys int
	// A thread drops its repeats once it holds compactAt keys, and never holds many more than limit.
	compactAt, limit int64
	wanted           hashRange
}

// plan lays out the lists for so many keys, within so many bytes.
func (p *keyPlan) plan(slabs *slabList, keys, bytes int64, threads int) {
	const bytesPerKey = 9 // with its share of the blocks that are not full
	p.slabs, p.limit = slabs, bytes/bytesPerKey/int64(threads)
	keys = min(keys/int64(threads), p.limit)
	partitionBits := min(max(bits.Len64(uint64(keys*int64(threads)/keysPerPartition)), 1), maxPartitionBits)
	p.hash, p.blockKeys = bucketHash{partitionFactor, uint(64 - partitionBits)}, blockBytes(keys>>partitionBits)/8
	p.compactAt = p.limit
	p.wanted = hashRange{}
}

func (p *keyPlan) partitions() int { return 1 << (64 - p.hash.shift) }

// A hashRange picks the keys of one pass: those whose hash is in [from, from+span]. The zero value picks all.
// An odd factor gives each key a hash of its own, so a narrow enough range always fits.
type hashRange struct {
	from    uint64
	notSpan atomic.Uint64 // inverted
}

func (r *hashRange) span() uint64 { return ^r.notSpan.Load() }

// halve is for any thread, during the pass. It does nothing if another has narrowed the range since it was span.
func (r *hashRange) halve(span uint64) { r.notSpan.CompareAndSwap(^span, ^(span / 2)) }

// filter copies the keys that lie in the range, given its span, to kept, which may be keys itself.
func (r *hashRange) filter(kept, keys []uint64, span uint64) []uint64 {
	n, factor, from := 0, rangeFactor, r.from
	kept = kept[:len(keys)]
	for _, key := range keys {
		kept[n] = key
		n += oneIf(key*factor-from <= span)
	}
	return kept[:n]
}

// advance moves on to the next range, so many times as wide, and reports whether there is one.
func (r *hashRange) advance(growth float64) bool {
	span := r.span()
	if r.from += span + 1; r.from == 0 {
		return false
	}
	left := math.MaxUint64 - r.from
	if wider := float64(span) * growth; wider < float64(left) {
		left = min(left, uint64(wider))
	}
	r.notSpan.Store(^left)
	return true
}

// keyLists is one thread's keys, in a list of blocks for each partition.
type keyLists struct {
	buckets[uint64]
	full      [][][]uint64
	held      int64
	compactAt int64
	span      uint64 // the widest under which any of them was taken
	old       [][]uint64
}

// add takes those of keys that this pass wants, with buf as room for them.
func (l *keyLists) add(k kernel.Kernel, p *keyPlan, t *keyTable, keys, buf []uint64) {
	span := p.wanted.span()
	if len(l.open) == 0 {
		l.start(p.partitions())
		l.compactAt, l.span = p.compactAt, span
		l.full = append(l.full, make([][][]uint64, max(0, len(l.open)-len(l.full)))...)
	}
	if span != math.MaxUint64 {
		keys = p.wanted.filter(buf, keys, span)
	}
	if l.put(k, p, keys); l.held < l.compactAt {
		return
	}
	// With less than a quarter of the room free, the next compaction would come too soon to pay.
	for l.compact(k, p, t); l.held > p.limit/4*3; l.compact(k, p, t) {
		p.wanted.halve(l.span)
	}
	l.compactAt = min(max(l.compactAt, 2*l.held), p.limit)
}

func (l *keyLists) put(k kernel.Kernel, p *keyPlan, keys []uint64) {
	l.held += int64(len(keys))
	l.buckets.add(k, p.hash, keys, func(partition int, full []uint64) []uint64 {
		if full != nil {
			l.full[partition] = append(l.full[partition], full)
		}
		return l.newBlock(p.slabs, p.blockKeys)
	})
}

// compact drops the repeats, and the keys that the pass no longer wants.
func (l *keyLists) compact(k kernel.Kernel, p *keyPlan, t *keyTable) {
	span, mean := p.wanted.span(), l.held/int64(len(l.open))
	l.held = 0
	for partition := range l.open {
		l.old = l.take(l.old[:0], p, partition, span)
		t.distinct(k, l.old, mean, func(keys []uint64) { l.put(k, p, keys) })
		l.free = append(l.free, l.old...)
	}
	l.span = span
}

// take empties a partition, and appends its blocks to blocks, cut down to the keys within span.
func (l *keyLists) take(blocks [][]uint64, p *keyPlan, partition int, span uint64) [][]uint64 {
	if len(l.open) == 0 || l.open[partition] == nil {
		return blocks
	}
	start := len(blocks)
	blocks = append(append(blocks, l.full[partition]...), l.buckets.take(partition))
	l.full[partition] = l.full[partition][:0]
	if span != l.span {
		for i := start; i < len(blocks); i++ {
			blocks[i] = p.wanted.filter(blocks[i], blocks[i], span)
		}
	}
	return blocks
}

func (l *keyLists) reset() {
	for i := range l.open {
		l.full[i] = l.full[i][:0]
	}
	l.buckets.reset()
	l.held = 0
}
