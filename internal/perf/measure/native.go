package measure

import (
	"fmt"
	"hash/fnv"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// stampName is the file that makes Go's build cache see what C and assembly include.
const stampName = "foldhex_inputs.h"

// addNativeInputs adds the files that a build's C and assembly may include or link to its inputs.
//
// The go command knows only those in a package's own folder, and would reuse an object that was
// compiled from another version of the others. So each such package gets a header that holds a hash of them.
func (b *build) addNativeInputs() error {
	if len(b.inputs.Native) == 0 {
		return nil
	}
	all, err := b.side.files.Files()
	if err != nil {
		return err
	}
	read := func(name string) string {
		text, _ := os.ReadFile(b.side.file(name))
		return string(text)
	}
	settings := slices.Concat(os.Environ(), b.side.Env)
	settings = slices.DeleteFunc(settings, func(s string) bool { return !strings.HasPrefix(s, "CGO_") })
	for _, sources := range lists.Partition(b.inputs.Native, path.Dir) {
		included := nativeInputs(sources, all, strings.Join(settings, " "), read)
		hash := fnv.New128a()
		for _, name := range included {
			text := read(name)
			fmt.Fprintf(hash, "%q %d %s", name, len(text), text)
		}
		stamp := b.side.file(path.Join(path.Dir(sources[0]), stampName))
		if err := os.WriteFile(stamp, fmt.Appendf(nil, "// %x\n", hash.Sum(nil)), 0o666); err != nil {
			return err
		}
		b.inputs.OtherFiles = append(b.inputs.OtherFiles, included...)
	}
	return nil
}

// nativeInputs returns those of all files that some sources may include or link. To be safe, these are
// all libraries, and all files whose names stand in the flags, in the sources or in another such file.
// Where a macro makes the name, they are all files of C.
func nativeInputs(sources, all []string, flags string, read func(name string) string) (inputs []string) {
	var (
		word     = regexp.MustCompile(`[\w.+-]+`)
		computed = regexp.MustCompile(`#[ \t]*(include|import|embed)[ \t]+\w`)
		library  = regexp.MustCompile(`\.(a|o|lib|dylib|so[.\d]*)$`)
		ofC      = regexp.MustCompile(`\.(c|h|cc|hh|[ch]pp|[ch]xx|inc|inl|def|[sS])$`)
	)
	words, anyComputed := map[string]bool{}, false
	scan := func(text string) {
		for _, line := range strings.Split(text, "\n") {
			// Only directives name files, and a comment may well name the README.
			if text == flags || strings.Contains(line, "#") || strings.Contains(line, ".inc") {
				anyComputed = anyComputed || computed.MatchString(line)
				for _, w := range word.FindAllString(line, -1) {
					words[w] = true
				}
			}
		}
	}
	scan(flags)
	for _, name := range sources {
		scan(read(name))
	}
	for found := -1; found < len(inputs); {
		found = len(inputs)
		for _, name := range all {
			isNamed := words[path.Base(name)] || anyComputed && ofC.MatchString(name)
			if path.Base(name) == stampName || !isNamed && !library.MatchString(name) || slices.Contains(inputs, name) {
				continue
			}
			if inputs = append(inputs, name); !library.MatchString(name) {
				scan(read(name))
			}
		}
	}
	slices.Sort(inputs)
	return inputs
}
