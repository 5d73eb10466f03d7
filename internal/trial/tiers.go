package trial

import "bytes"

// The tiers.
const (
	Real    = "real"    // inputs like the puzzle's own
	Rules   = "rules"   // inputs that the rules allow, but that break common assumptions
	Awkward = "awkward" // awkward saves, and cases that the puzzle leaves open
)

// realInputs is the size of the tier [Real].
const realInputs = 5

// An Input is one input of a tier.
type Input struct {
	Tier, Name, About string
	Model             Model
	// Save turns a model's text into the bytes of a file. It is nil if they are the same.
	Save func(text []byte) []byte
}

// NoFinalNewline returns text without the end of its last line.
func NoFinalNewline(text []byte) []byte { return bytes.TrimSuffix(text, []byte("\n")) }

// awkwardSaves returns a real input as editors save it.
func awkwardSaves(input Model) []Input {
	crlf := func(text []byte) []byte { return replace(text, "\n", "\r\n") }
	blankLine := func(text []byte) []byte { return insert(text, len(text), "\n") }
	marked := func(text []byte) []byte { return insert(text, 0, byteOrderMark) }
	return []Input{
		{Awkward, "no-final-newline", "the last line has no end", input, NoFinalNewline},
		{Awkward, "crlf", "Windows line ends", input, crlf},
		{Awkward, "blank-last-line", "an empty line at the end", input, blankLine},
		{Awkward, "bom", "a byte order mark at the start", input, marked},
	}
}

// generated follows one of this package's fixed recipes. The tests run all of
// them, so the panic cannot reach a user.
func generated[A any](recipe interface{ Bytes() ([]byte, A, error) }) ([]byte, A) {
	text, answer, err := recipe.Bytes()
	if err != nil {
		panic(err)
	}
	return text, answer
}
