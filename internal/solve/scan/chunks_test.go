package scan

import "testing"

// Only a text that is read in place can be read by several threads at once.
func TestOnlyAByteOrderMarkMakesAStream(t *testing.T) {
	format := Format{Cut: LastLineStart, StartsWithData: func([]byte) bool { return false }}
	for text, wantStream := range map[string]bool{
		"": false, "x": false, "My sheet\n": false, "Übung\n": false, "折纸\n": false, "\xff\n": false,
		"\ufeff1,2": true, "\xff\xfe1\x00": true, "\xfe\xff\x001": true,
	} {
		source := FromText([]byte(text))
		if c, err := newCutter(&source, format); err != nil || (c.stream != nil) != wantStream {
			t.Errorf("%q: want a stream to be %t; error %v", text, wantStream, err)
		}
	}
}
