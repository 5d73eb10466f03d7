package render

import "testing"

func TestShellWords(t *testing.T) {
	if got, want := ShellWords("./a.out", "it's", "$x y", ""), `./a.out 'it'\''s' '$x y' ''`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
