// Package reach finds the benchmarks that a change can reach. It works in three steps.
//
// The compiler's listings (-gcflags=-S) of both sides show which functions differ in their
// machine code or in their data. A comparison of the source would not do, since an edit
// to one function can make its caller allocate.
//
// The references in the listing then show which benchmarks could lead to such a function,
// or to one that opens files. The others need no run.
//
// Those that could are run once, in a copy of the binary in which every changed function
// starts with a trap instruction, while the kernel reports the files that are opened. That
// is an ordinary run of the very code that would be measured, which a coverage build is not.
package reach

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
)

// A Listing holds the symbols of a test binary's own packages. It reads lines such as these:
//
//	# example.com/m [example.com/m.test]
//	example.com/m.F STEXT size=6 args=0x0 locals=0x0 funcid=0x0 align=0x0
//		0x0000 00000 (/src/m/f.go:14)	TEXT	example.com/m.F(SB), ABIInternal, $0-0
//		0x0000 e8 00 00 00 00 c3                                ......
//		rel 1+4 t=R_CALL os.ReadFile+0
type Listing struct {
	symbols map[string][]*symbol // Several packages may each define a type or an instance of generic code.
	current *symbol
	ignored bool // The current package is the one that go test generates.
}

// A symbol is a function or a piece of data.
type symbol struct {
	isFunction bool
	content    uint64   // This hash covers its size, its bytes and the places of its references.
	references []string // These are the names of other symbols.
	// Lines are those that a function's instructions come from, starting with its first.
	lines []position
}

type position struct {
	file string
	line int
}

var (
	seed   = maphash.MakeSeed()
	header = lazyregexp.New(`^(.*) (S[A-Z]+)(?: [a-z]+)* (size=\d+.*)$`)
	// The compiler numbers these through a whole package, so one new line can rename them all.
	numbered = lazyregexp.New(`\.\.[A-Za-z]+[._]\d+$`)
)

func (s *symbol) mix(text string) {
	s.content = maphash.Comparable(seed, [2]uint64{s.content, maphash.String(seed, text)})
}

// NewListing returns an empty listing.
func NewListing() *Listing { return &Listing{symbols: map[string][]*symbol{}, current: &symbol{}} }

// Add reads one line of the go command's output. It reports false if the line is no part of a listing.
func (l *Listing) Add(line string) bool {
	if relocation, ok := strings.CutPrefix(line, "\trel "); ok {
		l.current.addRelocation(relocation)
		return true
	}
	if strings.HasPrefix(line, "\t0x") {
		l.current.addCode(line)
		return true
	}
	if pkg, ok := strings.CutPrefix(line, "# "); ok {
		// The generated package lists all tests, so it differs whenever one is added.
		l.ignored = strings.HasSuffix(pkg, ".test")
		return true
	}
	parts := header().FindStringSubmatch(line)
	if parts == nil {
		return false
	}
	name, kind := parts[1], parts[2]
	l.current = &symbol{isFunction: strings.HasPrefix(kind, "STEXT")}
	l.current.mix(kind + parts[3])
	if name != "" && !l.ignored && !strings.HasPrefix(kind, "SDWARF") {
		l.symbols[name] = append(l.symbols[name], l.current)
	}
	return true
}

// addRelocation reads a text such as "1+4 t=R_CALL os.ReadFile+0": a place and its size, a type, and a target.
func (s *symbol) addRelocation(text string) {
	fields := strings.SplitN(text, " ", 3)
	if len(fields) < 3 || strings.HasSuffix(fields[0], "+0") { // One of no size is only a hint to the linker.
		return
	}
	target := fields[2]
	offset := max(0, strings.LastIndex(target, "+"))
	s.mix(fields[0] + fields[1] + target[offset:])
	s.references = append(s.references, target[:offset])
}

// addCode reads a line of bytes, or of an instruction. Of that it keeps only the position,
// since the bytes say the rest, and code that has only moved within its file is the same.
func (s *symbol) addCode(line string) {
	head, _, isInstruction := strings.Cut(line[1:], ")\t")
	if !isInstruction {
		s.mix(line)
		return
	}
	_, place, _ := strings.Cut(head, " (")
	place, _, _ = strings.Cut(place, "[") // A line directive adds the true position in brackets.
	if colon := strings.LastIndex(place, ":"); colon >= 0 {
		number, _ := strconv.Atoi(place[colon+1:])
		if p := (position{place[:colon], number}); len(s.lines) == 0 || s.lines[len(s.lines)-1] != p {
			s.lines = append(s.lines, p)
		}
	}
}

// fingerprints returns what the definitions of a symbol hold, with the names that they refer to.
// A numbered symbol stands there by its content.
func (l *Listing) fingerprints(name string, depth int) (sums []uint64) {
	const maxDepth = 100
	for _, s := range l.symbols[name] {
		sum := symbol{content: s.content}
		for _, target := range s.references {
			if l.isNumbered(target) && depth < maxDepth {
				for _, inner := range l.fingerprints(target, depth+1) {
					sum.mix(strconv.FormatUint(inner, 16))
				}
			} else {
				sum.mix(target)
			}
		}
		sums = append(sums, sum.content)
	}
	slices.Sort(sums)
	return slices.Compact(sums)
}

func (l *Listing) isNumbered(name string) bool {
	return strings.Contains(name, "..") && l.symbols[name] != nil && numbered().MatchString(name)
}

func (l *Listing) isFunction(name string) bool {
	return len(l.symbols[name]) > 0 && l.symbols[name][0].isFunction
}

// Mentions reports whether a string constant of the program holds some text.
func (l *Listing) Mentions(text string) bool {
	for name := range l.symbols {
		if strings.HasPrefix(name, "go:string.") && strings.Contains(name, text) {
			return true
		}
	}
	return false
}
