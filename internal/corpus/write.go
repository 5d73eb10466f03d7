package corpus

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/safejson"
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
	text, err := safejson.Marshal(value)
	if err != nil {
		panic(err) // answers and valid recipes hold only text and finite numbers
	}
	return text
}

// Write stores the input that write produces under the given name, and its
// answer file beside it. They take their names only when both are complete.
//
// Before it calls write, it refuses with [atomicfile.ErrConflict] to put the answers
// over a file that is no answer file, or where another input would find them.
//
// Private files are for their owner alone. A copy of a user's file must be private, since
// who may read the original also depends on its group and on the folders above it.
func Write(input string, private bool, write func(text io.Writer) (AnswerFile, error)) error {
	var withheld fs.FileMode
	if private {
		withheld = 0o077
	}
	answerNames, err := checkNames(input)
	if err != nil {
		return err
	}
	return atomicfile.WriteAll(append([]string{input}, answerNames...), withheld, func(files []io.Writer) error {
		answers, err := write(files[0])
		if err == nil {
			_, err = io.MultiWriter(files[1:]...).Write(answers)
		}
		return err
	})
}
