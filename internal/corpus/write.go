package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/atomicfile"
)

// An AnswerFile is the content of an answer file.
type AnswerFile []byte

// File returns the answer file that expects w.
func (w Want[A]) File() AnswerFile {
	if w.Error != "" {
		return append(marshal(map[string]string{"error": w.Error}), '\n')
	}
	return append(marshal(w.Answer), '\n')
}

// Generated returns the answer file of a generated input, which has two more
// keys that say how to make the input again.
func Generated[A, Recipe any](answer A, recipe Recipe) AnswerFile {
	members := bytes.TrimSuffix(marshal(answer), []byte("}"))
	return fmt.Appendf(members, `,"recipe":%s,"generator":%d}`+"\n", marshal(recipe), inputs.Version)
}

func marshal[T any](value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // answers and valid recipes hold only text and finite numbers
	}
	return text
}

// Write stores the input that write produces under the given name, and its
// answer file beside it. They take their names only when both are complete.
func Write(input string, write func(text io.Writer) (AnswerFile, error)) error {
	if name := AnswerName(input); strings.EqualFold(input, name) {
		return fmt.Errorf("%w: the answers would overwrite %s: name the input %s.txt", atomicfile.ErrConflict, input, strings.TrimSuffix(name, ".json"))
	}
	text, err := atomicfile.Create(input)
	if err != nil {
		return err
	}
	defer text.Discard()
	return atomicfile.Write(AnswerName(input), func(w io.Writer) error {
		answers, err := write(text)
		if err == nil {
			_, err = w.Write(answers)
		}
		if err != nil {
			return err
		}
		return text.Commit()
	})
}
