package reach

import (
	"bytes"
	"debug/elf"
	"errors"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An Image is a test binary into which traps can be written.
type Image struct {
	bytes   []byte
	trap    []byte
	entries map[string][]entry // These are the functions, by their [Generic] names.
}

// An entry is the first instruction of a function, in memory and in the file.
type entry struct{ address, offset uint64 }

// ReadImage reads a binary that has its symbols. The benchmark functions show that
// those are spelled as in the listing, since a trap that is not set would prove nothing.
//
// From then on, the changed functions that the linker has dropped no longer count as ones that may be executed.
func (c *Change) ReadImage(path string) (*Image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		return nil, errors.New("only Linux binaries can be watched")
	}
	int3, brk := []byte{0xcc}, []byte{0, 0, 0x20, 0xd4}
	traps := map[elf.Machine][]byte{elf.EM_X86_64: int3, elf.EM_386: int3, elf.EM_AARCH64: brk}
	image := &Image{bytes: data, trap: traps[file.Machine], entries: map[string][]entry{}}
	if image.trap == nil {
		return nil, errors.New("binaries for " + file.Machine.String() + " cannot be watched")
	}
	symbols, _ := file.Symbols() // The check below fails if there are none.
	for _, s := range symbols {
		if elf.ST_TYPE(s.Info) == elf.STT_FUNC && s.Section != elf.SHN_UNDEF && int(s.Section) < len(file.Sections) {
			name, section := Generic(strings.TrimSuffix(s.Name, ".abi0")), file.Sections[s.Section]
			image.entries[name] = append(image.entries[name], entry{s.Value, s.Value - section.Addr + section.Offset})
		}
	}
	for _, symbols := range c.benchmarks {
		if slices.ContainsFunc(symbols, image.has) {
			c.isLinked = image.has
			c.toChange = c.leadingToLinked(c.Functions)
			return image, nil
		}
	}
	return nil, errors.New("the binary has no symbol for any benchmark function")
}

func (im *Image) has(function string) bool { return im.entries[Generic(function)] != nil }

// Write makes a copy of the binary that dies as soon as it enters one of some functions.
func (im *Image) Write(path string, functions []string) error {
	patched := slices.Clone(im.bytes)
	for _, name := range functions {
		for _, e := range im.entries[Generic(name)] {
			copy(patched[e.offset:], im.trap)
		}
	}
	return os.WriteFile(path, patched, 0o700)
}

// Trapped tells from a program's output whether it died of a trap. It returns the
// [Generic] name of the function, or "" if the binary was not loaded at its own addresses.
func (im *Image) Trapped(output string) (function string, trapped bool) {
	match := regexp.MustCompile(`SIGTRAP: trace trap\nPC=0x([0-9a-f]+)`).FindStringSubmatch(output)
	if match == nil {
		return "", false
	}
	pc, _ := strconv.ParseUint(match[1], 16, 64)
	for name, entries := range im.entries {
		// An x86 processor reports the address after the trap.
		if slices.ContainsFunc(entries, func(e entry) bool { return pc == e.address || pc == e.address+1 }) {
			return name, true
		}
	}
	return "", true
}
