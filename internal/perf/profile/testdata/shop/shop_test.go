package shop

import (
	"sync"
	"testing"
)

func work() {
	Steady()
	Grown[*int]()
	Library()
}

func BenchmarkReset(b *testing.B) {
	Prepare()
	timed := func() { work() }
	b.ResetTimer()
	for range b.N {
		timed()
	}
}

func BenchmarkLoop(b *testing.B) {
	Prepare()
	for b.Loop() {
		work()
	}
	Prepare()
}

func BenchmarkPause(b *testing.B) {
	for range b.N {
		b.StopTimer()
		Prepare()
		b.StartTimer()
		work()
	}
}

func BenchmarkStopLast(b *testing.B) {
	b.StopTimer()
	for i := 0; i < b.N; i++ {
		Prepare()
		b.StartTimer()
		work()
		b.StopTimer()
		Prepare()
	}
}

func BenchmarkCallback(b *testing.B) {
	b.StopTimer()
	prepared(func() {
		b.StartTimer()
		for range b.N {
			work()
		}
		b.StopTimer()
	})
}

func prepared(f func()) {
	Prepare()
	f()
}

func BenchmarkHelper(b *testing.B) {
	Prepare()
	measure(b, func() {
		work()
	})
	Prepare()
}

func measure(tb *testing.B, f func()) {
	Prepare()
	for tb.Loop() {
		f()
	}
}

func BenchmarkSub(b *testing.B) {
	Prepare()
	b.Run("inner", func(b *testing.B) {
		for b.Loop() {
			work()
		}
	})
	Prepare()
}

var plain = true

func BenchmarkBranch(b *testing.B) {
	Prepare()
	if plain {
		b.ResetTimer()
		for range b.N {
			work()
		}
	} else {
		for b.Loop() {
			Steady()
		}
	}
}

func BenchmarkParallel(b *testing.B) {
	Prepare()
	var lock sync.Mutex
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			lock.Lock()
			work()
			lock.Unlock()
		}
	})
}
