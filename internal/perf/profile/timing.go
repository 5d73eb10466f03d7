package profile

import (
	"go/ast"
	"go/token"
	"slices"
)

// A profile covers the whole process, and does not say when the benchmark's timer
// ran. The source does: a line is untimed if it stands before ResetTimer, between
// StopTimer and StartTimer, or outside a b.Loop loop, or if its function only
// starts sub-benchmarks. A call of a helper counts as what the helper does.

// timing knows the untimed lines of the functions in one folder.
type timing struct {
	positions *token.FileSet
	functions []*function
	helpers   map[string]*function // by name
}

// A function is a declared function or a literal.
type function struct {
	body  *ast.BlockStmt
	file  string
	lines span
	// benchmarks are the names of the *testing.B variables that it can see.
	benchmarks []string

	scanned bool
	untimed []span
	effect  effect
	// startsFirst says that it starts the timer without having stopped it, so the caller's state does not matter.
	startsFirst bool
}

// A span is a range of lines, with both ends included.
type span struct{ first, last int }

func (s span) holds(line int) bool { return s.first <= line && line <= s.last }

// An effect is what a function has done to the timer when it returns.
type effect struct{ resets, stops, starts, hasSubBenchmarks bool }

func newTiming(positions *token.FileSet, files []*ast.File) *timing {
	t := &timing{positions: positions, helpers: map[string]*function{}}
	for _, file := range files {
		t.collect(file, nil)
	}
	return t
}

// collect records the functions below root, each before those inside it.
func (t *timing) collect(root ast.Node, visible []string) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Body != nil {
				t.helpers[node.Name.Name] = t.add(node.Type, node.Body, visible)
			}
		case *ast.FuncLit:
			t.add(node.Type, node.Body, visible)
		case *ast.AssignStmt:
			name, named := node.Lhs[0].(*ast.Ident)
			literal, ok := node.Rhs[0].(*ast.FuncLit)
			if !named || !ok || len(node.Rhs) > 1 {
				return true
			}
			t.helpers[name.Name] = t.add(literal.Type, literal.Body, visible)
		default:
			return true
		}
		return false
	})
}

func (t *timing) add(signature *ast.FuncType, body *ast.BlockStmt, visible []string) *function {
	f := &function{
		body: body, file: t.positions.Position(body.Pos()).Filename,
		lines: span{t.line(signature.Pos()), t.line(body.End())}, benchmarks: slices.Clone(visible),
	}
	for _, parameter := range signature.Params.List {
		if pointer, ok := parameter.Type.(*ast.StarExpr); ok && lastName(pointer.X) == "B" {
			for _, name := range parameter.Names {
				f.benchmarks = append(f.benchmarks, name.Name)
			}
		}
	}
	t.functions = append(t.functions, f)
	t.collect(body, f.benchmarks)
	return f
}

func (t *timing) line(pos token.Pos) int { return t.positions.Position(pos).Line }

// lastName returns c for the expressions c and a.b.c.
func lastName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.IndexExpr:
		return lastName(expr.X)
	}
	return ""
}

// A timerState says whether the timer counts at a line.
type timerState int

const (
	asInCaller timerState = iota
	running
	stopped
)

// at returns the timer's state at a line of the function that begins at line start.
func (t *timing) at(file string, line, start int) timerState {
	for _, f := range slices.Backward(t.functions) {
		if f.file != file || !f.lines.holds(line) || f.lines.first > start && start != 0 {
			continue
		}
		t.scan(f)
		switch {
		case slices.ContainsFunc(f.untimed, func(s span) bool { return s.holds(line) }):
			return stopped
		case f.startsFirst:
			return running
		}
		break
	}
	return asInCaller
}

func (t *timing) scan(f *function) {
	if f.scanned {
		return
	}
	f.scanned = true
	s := scanner{timing: t, f: f, before: []span{{first: f.lines.first}}}
	ast.Inspect(f.body, s.visit)
	if f.effect.hasSubBenchmarks && !f.countsIterations() {
		f.untimed = append(f.untimed, f.lines)
	}
	if f.effect.stops = s.stoppedAt > 0; f.effect.stops {
		f.untimed = append(f.untimed, span{s.stoppedAt, f.lines.last})
	}
}

// A scanner follows the timer through one function, from top to bottom.
type scanner struct {
	*timing
	f         *function
	stoppedAt int // the first line since which the timer has stood, or zero
	// before holds the lines that may have run so far: all but the other branches
	// of the statements around this one. The last span is still open.
	before []span
}

func (s *scanner) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncLit, *ast.DeferStmt:
		return false
	case *ast.IfStmt:
		s.branches(node, node.Body, node.Else)
		return false
	case *ast.SwitchStmt:
		s.branches(node, node.Body.List...)
		return false
	case *ast.ForStmt:
		if call, ok := node.Cond.(*ast.CallExpr); ok && s.f.method(call) == "Loop" {
			s.apply(effect{resets: true, starts: true}, node)
			ast.Inspect(node.Body, s.visit)
			s.apply(effect{stops: true}, node)
			return false
		}
		s.enterLoop(node.Body)
	case *ast.RangeStmt:
		s.enterLoop(node.Body)
	case *ast.CallExpr:
		s.apply(s.effectOf(s.f, node), node)
	}
	return true
}

// apply records what a statement or call does to the timer.
func (s *scanner) apply(e effect, node ast.Node) {
	f, first := s.f, s.line(node.Pos())
	if e.resets {
		s.before[len(s.before)-1].last = first - 1
		f.untimed = append(f.untimed, s.before...)
	}
	if e.starts && s.stoppedAt > 0 {
		f.untimed, s.stoppedAt = append(f.untimed, span{s.stoppedAt, first - 1}), 0
	} else if e.starts && !f.effect.starts {
		f.startsFirst = true
	}
	if e.stops && s.stoppedAt == 0 {
		s.stoppedAt = s.line(node.End()) + 1
	}
	f.effect.resets = f.effect.resets || e.resets
	f.effect.starts = f.effect.starts || e.starts
	f.effect.hasSubBenchmarks = f.effect.hasSubBenchmarks || e.hasSubBenchmarks
}

// branches scans the alternatives of a statement. What one of them does to the
// timer says nothing about the others, or about the lines after them.
func (s *scanner) branches(statement ast.Stmt, alternatives ...ast.Stmt) {
	outer := slices.Clone(s.before)
	outer[len(outer)-1].last = s.line(statement.Pos())
	for _, branch := range alternatives {
		if branch == nil {
			continue
		}
		wasRunning := s.stoppedAt == 0
		s.before = append(slices.Clone(outer), span{first: s.line(branch.Pos())})
		ast.Inspect(branch, s.visit)
		if wasRunning && s.stoppedAt > 0 {
			s.f.untimed, s.stoppedAt = append(s.f.untimed, span{s.stoppedAt, s.line(branch.End())}), 0
		}
	}
	s.before = outer
}

// enterLoop handles a loop that starts the timer and then stops it. From the
// second iteration on, its body is entered with the timer stopped.
func (s *scanner) enterLoop(body *ast.BlockStmt) {
	last := ""
	for _, statement := range body.List {
		if expr, ok := statement.(*ast.ExprStmt); ok {
			if call, ok := expr.X.(*ast.CallExpr); ok && slices.Contains([]string{"StartTimer", "StopTimer"}, s.f.method(call)) {
				last = s.f.method(call)
			}
		}
	}
	if last == "StopTimer" && s.stoppedAt == 0 {
		s.stoppedAt = s.line(body.Pos())
	}
}

// countsIterations reports whether f itself uses b.N or b.Loop.
func (f *function) countsIterations() (found bool) {
	ast.Inspect(f.body, func(node ast.Node) bool {
		if field, ok := node.(*ast.SelectorExpr); ok && f.isBenchmark(field.X) && (field.Sel.Name == "N" || field.Sel.Name == "Loop") {
			found = true
		}
		_, isLiteral := node.(*ast.FuncLit)
		return !isLiteral
	})
	return found
}

// method returns the name of the method of testing.B that a call calls, if any.
func (f *function) method(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && f.isBenchmark(selector.X) {
		return selector.Sel.Name
	}
	return ""
}

func (f *function) isBenchmark(expr ast.Expr) bool {
	return slices.Contains(f.benchmarks, lastName(expr))
}

func (t *timing) effectOf(f *function, call *ast.CallExpr) effect {
	if name := f.method(call); name != "" {
		return effect{resets: name == "ResetTimer", stops: name == "StopTimer", starts: name == "StartTimer", hasSubBenchmarks: name == "Run"}
	}
	if helper := t.helpers[lastName(call.Fun)]; helper != nil && slices.ContainsFunc(call.Args, f.isBenchmark) {
		t.scan(helper)
		return helper.effect
	}
	return effect{}
}
