// Package lists has the few operations on slices that the standard library lacks.
// None changes the slice that it is given.
package lists

import (
	"cmp"
	"slices"
)

// Each converts each item of a list.
func Each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Flat joins the lists that some items hold.
func Flat[From, To any](items []From, held func(From) []To) []To {
	return slices.Concat(Each(items, held)...)
}

// Where returns a new list of the items that pass a test.
func Where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Set returns the keys of some items, as a set.
func Set[T any, K comparable](items []T, key func(T) K) map[K]bool {
	set := map[K]bool{}
	for _, item := range items {
		set[key(item)] = true
	}
	return set
}

// Common returns the items that another list has too.
func Common[T comparable](items, others []T) []T {
	isOther := Set(others, func(item T) T { return item })
	return Where(items, func(item T) bool { return isOther[item] })
}

// Distinct returns the values other than zero that an aspect has among some items, sorted.
func Distinct[T any, V cmp.Ordered](items []T, aspect func(T) V) []V {
	var zero V
	values := slices.DeleteFunc(Each(items, aspect), func(value V) bool { return value == zero })
	slices.Sort(values)
	return slices.Compact(values)
}

// Unique returns the items without repeats, in order of first appearance.
func Unique[T comparable](items []T) []T {
	return Each(Partition(items, func(item T) T { return item }), func(equal []T) T { return equal[0] })
}

// Partition groups items by key, keeping the order of first appearance.
func Partition[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		i, seen := index[key(item)]
		if !seen {
			i = len(groups)
			index[key(item)] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}
