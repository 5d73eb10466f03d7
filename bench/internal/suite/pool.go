package suite

import "hash/maphash"

// rotationItems is the least number of dots or steps that are solved before an
// input is repeated. That is more branches than a predictor can learn.
const rotationItems = 100_000

// An input is a text with its right answer.
type input[A any] struct {
	text []byte
	want A
}

// A pool holds the inputs of a case, and a checksum that shows whether a solver changed them.
type pool[A any] struct {
	Case[A]
	inputs   []input[A]
	seed     maphash.Seed
	checksum uint64
}

// fill generates the inputs, unless they are there already.
func (p *pool[A]) fill() error {
	if p.inputs != nil {
		return nil
	}
	inputs := make([]input[A], (rotationItems+p.Items-1)/p.Items)
	for i := range inputs {
		var err error
		if inputs[i].text, inputs[i].want, err = p.Load(uint64(i) + 1); err != nil {
			return err
		}
	}
	p.inputs, p.seed = inputs, maphash.MakeSeed()
	p.checksum = p.sum()
	return nil
}

func (p *pool[A]) sum() uint64 {
	var hash maphash.Hash
	hash.SetSeed(p.seed)
	for _, input := range p.inputs {
		hash.Write(input.text)
	}
	return hash.Sum64()
}
