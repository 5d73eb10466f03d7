package release

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// loadPackages returns the packages of a tree that another module can import.
func loadPackages(t *testing.T, tree string) (packages []*types.Package) {
	const libraries = `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`
	public := slices.DeleteFunc(strings.Fields(mustRun(t, tree, "go", "list", "-f", libraries, "./...")),
		func(path string) bool { return strings.Contains(path, "/internal/") })
	exportFiles := map[string]string{}
	list := []string{"go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}
	for line := range strings.Lines(mustRun(t, tree, append(list, public...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exportFiles[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exportFiles[path])
	})
	for _, path := range public {
		p, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// goNames returns the exported names for which wanted is true, and the types that
// they lead to: whoever is shown foldhex.Fold also uses the fields of paper.Answer.
func goNames(packages []*types.Package, wanted func(types.Object) bool) surface {
	c := nameCollector{surface{}, packages}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() && wanted(object) {
				c.add(object)
			}
		}
	}
	return c.names
}

// A nameCollector follows Go names to the other names of the packages that they use.
type nameCollector struct {
	names    surface
	packages []*types.Package
}

func (c nameCollector) add(object types.Object) {
	if !slices.Contains(c.packages, object.Pkg()) {
		return
	}
	name := object.Pkg().Name() + "." + object.Name()
	if c.names[name] != "" {
		return
	}
	switch object := object.(type) {
	case *types.TypeName:
		c.names[name] = "type" // A type may lead back to itself.
		c.addType(name, object.Type())
	case *types.Const:
		c.names[name] = "const " + c.describe(object.Type())
	default:
		c.names[name] = c.describe(object.Type())
	}
}

// addType adds a type with its exported fields and methods.
func (c nameCollector) addType(name string, t types.Type) {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Exported() {
				c.names[name+"."+field.Name()] = c.describe(field.Type())
			}
		}
	} else {
		c.names[name] = "type " + c.describe(t.Underlying())
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m := method.Obj(); m.Exported() {
			description := c.describe(m.Type())
			if types.NewMethodSet(t).Lookup(m.Pkg(), m.Name()) == nil {
				description += " on a pointer"
			}
			c.names[name+"."+m.Name()] = description
		}
	}
}

// describe spells a type without the names of its parameters, which no caller
// depends on, and adds the types that it mentions.
func (c nameCollector) describe(t types.Type) string {
	switch t := t.(type) {
	case *types.Signature:
		params := c.describeAll(t.Params())
		if t.Variadic() {
			params += "..."
		}
		return "func(" + params + ") (" + c.describeAll(t.Results()) + ")"
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		c.add(t.Obj())
		for argument := range t.TypeArgs().Types() {
			c.describe(argument)
		}
	case interface{ Elem() types.Type }:
		c.describe(t.Elem())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func (c nameCollector) describeAll(tuple *types.Tuple) string {
	var all []string
	for v := range tuple.Variables() {
		all = append(all, c.describe(v.Type()))
	}
	return strings.Join(all, ", ")
}
