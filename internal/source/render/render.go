package render

// Rendering is partial evaluation. An expression yields a value that may be unknown, or one of
// several; markup is a value too, until it is shown. Names are evaluated on first use, so handlers,
// effects and the files behind them are never read.

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/script"
)

// The bounds of one view. What lies beyond them is left out, and its parent marked Open.
const (
	mostElements = 4000
	mostModules  = 400
	mostSteps    = 500_000
	deepest      = 600
)

// renderer holds the state of one [Project.Render].
type renderer struct {
	*Project
	view *View
	// locale is the language to prefer.
	locale string
	// variant is the target's.
	variant string
	catalog catalog
	tops    map[*module]*scope
	imports map[importKey]value
	read    map[string]bool
	// running counts the open calls of each function or template.
	running map[any]int
	// tagNames has one value for each kind of HTML tag.
	tagNames map[string]value
	// parent is the element being filled.
	parent *element.Element
	// outlet is what the layout being shown wraps.
	outlet               nested
	steps, depth, parsed int
}

// drawn is what is kept of an element while its view is being rendered.
type drawn struct {
	frame      *frame
	classParts []part
}

// nested is a target inside its layouts, outermost first.
type nested []Target

// Render works out what a target shows. What cannot be followed is left out, so it never fails.
func (p *Project) Render(target Target) *View {
	root := &element.Element{Kind: element.KindBox, Source: &element.Source{File: target.File, Line: 1}}
	r := &renderer{
		Project: p, view: &View{Root: root, Traces: map[*element.Element]*Trace{}}, parent: root,
		locale: cmp.Or(LocaleOf(target.Locale), target.Locale), variant: target.Variant,
		tops: map[*module]*scope{}, imports: map[importKey]value{}, read: map[string]bool{},
		running: map[any]int{}, tagNames: map[string]value{},
	}
	shown := r.showNested(append(slices.Clone(target.Layouts), target))
	if len(target.Layouts) > 0 && !r.shows(target) { // a layout hands its page on in a way that cannot be followed
		clear(r.view.Traces)
		clear(r.tops)
		clear(r.imports)
		r.steps, r.parsed, r.view.Gap, r.view.Options = 0, 0, "", nil
		shown = r.showNested(nested{target})
	}
	if len(r.view.Options) > 0 {
		name(shown, target.Variant)
	}
	for _, e := range shown {
		root.Append(e)
	}
	root.Source.Names = nonEmpty(targetName(target), target.Route)
	for _, trace := range r.view.Traces {
		trace.drawn = drawn{} // which would keep every scope alive
	}
	r.view.Files = slices.Sorted(maps.Keys(r.read))
	return r.view
}

// shows reports whether the layouts led to the target.
func (r *renderer) shows(target Target) bool {
	return r.running[targetKey{target.File, target.Export, target.At}] > 0
}

type targetKey struct {
	file, export string
	at           int
}

func (r *renderer) showNested(targets nested) []*element.Element {
	target, outer := targets[0], r.outlet
	r.running[targetKey{target.File, target.Export, target.At}]++
	r.outlet = targets[1:]
	defer func() { r.outlet = outer }()
	m := r.load(target.File)
	if m.file == nil {
		return r.leaveOpen()
	}
	f := &frame{props: &object{isOpen: true}}
	f.props.set("class", known(nil))
	f.props.set("className", known(nil))
	if len(r.outlet) > 0 {
		f.props.set("children", known(r.outlet))
		f.props.set("Component", known(r.outlet)) // as Next's _app calls it
	}
	if target.At > 0 {
		return r.showAt(m, target.At, f)
	}
	component, ok := r.export(m, cmp.Or(target.Export, "default"))
	if !ok {
		component = r.lookup(target.Export, 0, r.top(m))
	}
	shown := r.expand(component, f)
	name(shown, targetName(target))
	return shown
}

// showAt shows the JSX that starts at an offset.
func (r *renderer) showAt(m *module, at int, f *frame) []*element.Element {
	for _, program := range m.file.Scripts {
		for n := range program.All() {
			if n.Start == at && m.file.JSX(n) != nil {
				top := r.top(m).child()
				top.frame = f
				s := r.scopeAt(n, program, top)
				return r.showValue(r.eval(n, s), site{m.file.JSX(n), s})
			}
		}
	}
	return r.leaveOpen()
}

func targetName(target Target) string {
	if target.At > 0 {
		return ""
	}
	if target.Export != "" && target.Export != "default" {
		return target.Export
	}
	stem := stemOf(target.File)
	if slices.Contains([]string{"index", "page", "+page", "layout", "+layout", "route"}, stem) {
		return path.Base(path.Dir(target.File))
	}
	return stem
}

func nonEmpty(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "." })
}

// leaveOpen gives up on part of the element being filled.
func (r *renderer) leaveOpen() []*element.Element {
	r.parent.Source.Open = true
	return nil
}

// stopAt gives up on what lies beyond a limit.
func (r *renderer) stopAt(limit int, of string) {
	if r.leaveOpen(); r.view.Gap == "" {
		r.view.Gap = fmt.Sprintf("%s is past the limit of %d %s", r.view.Root.Source.File, limit, of)
	}
}

// isFull reports whether the view has room for no more elements, and leaves it open if so.
func (r *renderer) isFull() bool {
	if len(r.view.Traces) < mostElements {
		return false
	}
	r.stopAt(mostElements, "elements")
	return true
}

// enter takes a step deeper, unless a bound is reached. Each true result is owed a leave.
func (r *renderer) enter() bool {
	switch r.steps++; {
	case r.steps > mostSteps:
		r.stopAt(mostSteps, "steps of evaluation")
	case r.depth == deepest:
		r.stopAt(deepest, "levels of nesting")
	default:
		r.depth++
		return true
	}
	return false
}

func (r *renderer) leave() { r.depth-- }

func (r *renderer) load(file string) *module {
	if !r.read[file] {
		if r.parsed++; r.parsed > mostModules {
			r.stopAt(mostModules, "imported files")
			return &module{path: file}
		}
	}
	r.read[file] = true
	m := r.module(file)
	if m.isBroken && r.view.Gap == "" {
		r.view.Gap = edit.InFile(file, m.err).Error()
	}
	return m
}

// mentions reports whether a file holds some text, without parsing it.
func (r *renderer) mentions(file, text string) bool {
	r.read[file] = true
	source, _ := r.files.Read(file)
	return bytes.Contains(source, []byte(text))
}

func (r *renderer) resolve(from, specifier string) (string, bool) {
	if specifier != "" && specifier[0] != '.' {
		for _, file := range r.aliasesIn(path.Dir(from)).files {
			r.read[file] = true
		}
	}
	return r.Resolve(from, specifier)
}

func (r *renderer) noteSheets(m *module) {
	for _, specifier := range m.sheets {
		if file, ok := r.resolve(m.path, specifier); ok && !slices.Contains(r.view.Sheets, file) {
			r.view.Sheets, r.read[file] = append(r.view.Sheets, file), true
		}
	}
}

// callTo returns the first call of a function under a node, or nil.
func callTo(name string, under *script.Node) *script.Node {
	for n := range under.Mentioning(name) {
		if n.Is("call_expression") && n.Get("function").Text() == name {
			return n
		}
	}
	return nil
}
