package safejson

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
)

func TestEveryCharacterIsInertAndComesBack(t *testing.T) {
	var all strings.Builder
	for r := range rune(unicode.MaxRune + 1) {
		all.WriteRune(r)
	}
	text, err := Marshal(all.String())
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range string(text) {
		if unicode.In(r, unicode.C, unicode.Zl, unicode.Zp) {
			t.Fatalf("%U is not escaped", r)
		}
	}
	var back string
	if err := json.Unmarshal(text, &back); err != nil || back != all.String() {
		t.Errorf("the string does not come back: %v", err)
	}
}

func TestWrite(t *testing.T) {
	for indent, want := range map[string]string{
		"":  `{"\u202e":"µs \u009b\u007f\udb40\udc41"}` + "\n",
		" ": "{\n" + ` "\u202e": "µs \u009b\u007f\udb40\udc41"` + "\n}\n",
	} {
		var got strings.Builder
		err := Write(&got, map[string]string{"\u202e": "µs \u009b\x7f\U000e0041"}, indent)
		if err != nil || got.String() != want {
			t.Errorf("got %q, %v; want %q", &got, err, want)
		}
	}
}
