package profile

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// This file reads and writes the little that is needed of pprof's format, a gzipped
// protocol buffer. The library github.com/google/pprof does that too, and the tests
// check against it. But it compiles regular expressions as a program starts, and
// every command would wait for that.

// The numbers of the fields in pprof's profile.proto.
const (
	profileTypes, profileSamples, profileMappings, profileLocations = 1, 2, 3, 4
	profileFunctions, profileStrings, profilePeriod                 = 5, 6, 12

	typeName, typeUnit                          = 1, 2
	sampleLocations, sampleValues, sampleLabels = 1, 2, 3
	labelKey, labelNumber                       = 1, 3
	ownID, locationMapping, locationLines       = 1, 2, 4
	mappingHasFunctions                         = 7
	lineFunction, lineNumber                    = 1, 2
	functionName, functionFile, functionStart   = 2, 4, 5
)

// A message holds the values of each field, as they are encoded. pprof has only two kinds of
// value: a varint, and bytes after their length. Those hold a string, a message or more varints.
type message map[uint64][][]byte

const bytesKind = 2

// parseMessage stops at anything malformed, which gzip's checksum makes unlikely.
func parseMessage(data []byte) message {
	m := message{}
	for {
		key, n := binary.Uvarint(data)
		data = data[max(n, 0):]
		length, size := binary.Uvarint(data)
		if n <= 0 || size <= 0 {
			return m
		}
		if key&7 == bytesKind {
			data = data[size:]
			size = int(min(length, uint64(len(data))))
		}
		m[key>>3], data = append(m[key>>3], data[:size]), data[size:]
	}
}

func (m message) messages(field uint64) []message { return lists.Each(m[field], parseMessage) }

func (m message) numbers(field uint64) (list []uint64) {
	for data := slices.Concat(m[field]...); ; {
		number, size := binary.Uvarint(data)
		if size <= 0 {
			return list
		}
		list, data = append(list, number), data[size:]
	}
}

// number returns zero for a field that is absent.
func (m message) number(field uint64) uint64 { return append(m.numbers(field), 0)[0] }

// readProfile returns a profile's samples, with their values of one kind as costs, and its sampling period.
func readProfile(file, kind string) (all samples, period float64, err error) {
	data, err := readGzip(file)
	if err != nil {
		return nil, 0, err
	}
	p := parseMessage(data)
	text := func(m message, field uint64) string {
		if i := m.number(field); i < uint64(len(p[profileStrings])) {
			return string(p[profileStrings][i])
		}
		return ""
	}
	column := slices.IndexFunc(p.messages(profileTypes), func(t message) bool { return text(t, typeName) == kind })
	if column < 0 {
		return nil, 0, errors.New("it has no samples of " + kind)
	}
	functions, locations := map[uint64]frame{}, map[uint64][]frame{}
	for _, f := range p.messages(profileFunctions) {
		name, start := plainName(text(f, functionName)), int(f.number(functionStart))
		functions[f.number(ownID)] = frame{function: name, file: text(f, functionFile), start: start}
	}
	for _, location := range p.messages(profileLocations) {
		for _, line := range location.messages(locationLines) { // Inlined calls have a line each.
			f, id := functions[line.number(lineFunction)], location.number(ownID)
			f.line = int(line.number(lineNumber))
			locations[id] = append(locations[id], f)
		}
	}
	for _, m := range p.messages(profileSamples) {
		values := m.numbers(sampleValues)
		if len(values) <= column {
			return nil, 0, errors.New("a sample lacks its value")
		}
		s := sample{cost: float64(values[column]), count: float64(values[0])}
		for _, id := range m.numbers(sampleLocations) {
			s.stack = append(s.stack, locations[id]...)
		}
		for _, label := range m.messages(sampleLabels) {
			if text(label, labelKey) == "bytes" {
				s.objectSize = float64(label.number(labelNumber))
			}
		}
		all = append(all, s)
	}
	return all, float64(p.number(profilePeriod)), nil
}

func readGzip(file string) ([]byte, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

// plainName returns a function's name without type arguments, and with its
// package's path as it is imported. The linker escapes dots in the last element.
func plainName(name string) string {
	if open, end := strings.Index(name, "["), strings.LastIndex(name, "]"); 0 <= open && open < end {
		name = name[:open] + name[end+1:]
	}
	return strings.ReplaceAll(name, "%2e", ".")
}

func numberField(field, value uint64) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(nil, field<<3), value)
}

func bytesField(field uint64, parts ...[]byte) []byte {
	data := slices.Concat(parts...)
	return append(binary.AppendUvarint(binary.AppendUvarint(nil, field<<3|bytesKind), uint64(len(data))), data...)
}

// encode returns the mean of a side's runs as one profile, with files as the user knows them. It multiplies
// costs by a factor, and rounds them. It writes no addresses, as each run has its own layout.
func (c *costs) encode(kind, unit string, factor float64) []byte {
	var p [][]byte
	texts, locations := map[string]uint64{}, map[frame]uint64{}
	text := func(field uint64, s string) []byte {
		if _, isKnown := texts[s]; !isKnown {
			texts[s], p = uint64(len(texts)), append(p, bytesField(profileStrings, []byte(s)))
		}
		return numberField(field, texts[s])
	}
	add := func(field uint64, parts ...[]byte) { p = append(p, bytesField(field, parts...)) }
	location := func(f frame) uint64 {
		if locations[f] == 0 {
			id := uint64(len(locations) + 1)
			locations[f] = id
			line := bytesField(locationLines, numberField(lineFunction, id), numberField(lineNumber, uint64(f.line)))
			add(profileLocations, numberField(ownID, id), numberField(locationMapping, 1), line)
			name, file := text(functionName, f.function), text(functionFile, c.display(f.file))
			add(profileFunctions, numberField(ownID, id), name, file)
		}
		return locations[f]
	}
	text(0, "") // The table of strings must start with the empty one.
	add(profileTypes, text(typeName, kind), text(typeUnit, unit))
	add(profileMappings, numberField(ownID, 1), numberField(mappingHasFunctions, 1)) // So pprof looks for no binary.
	for _, s := range c.pooled() {
		fields := numberField(sampleValues, uint64(s.cost*factor+0.5))
		for _, f := range s.stack {
			fields = append(fields, numberField(sampleLocations, location(f))...)
		}
		add(profileSamples, fields)
	}
	var data bytes.Buffer
	w := gzip.NewWriter(&data)
	_, _ = w.Write(slices.Concat(p...)) // Writing to memory cannot fail.
	_ = w.Close()
	return data.Bytes()
}
