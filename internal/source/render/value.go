package render

import (
	"slices"
	"strconv"
	"strings"

	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// value is what an expression is known to be: nil for null and undefined, a bool, or one of
// the types below. A *module is a template used as a component.
type value any

// unknown exists only at run time.
type unknown struct {
	// node is the expression that names it best.
	node *script.Node
	// mayBeUnset is true for a prop that nobody is seen to pass, so that its default holds.
	mayBeUnset bool
}

// either is one of its arms, as decided at run time.
type either []value

// mostArms bounds an either, which would otherwise multiply with each operation.
const mostArms = 24

// number is a number, and the literal that it is written as, if any.
type number struct {
	n float64
	literal
}

// literal is where a string or number is written.
type literal struct {
	file *markup.File
	node *script.Node
}

// text is a string.
type text struct {
	parts []part
	literal
}

// part is a piece of a string. One with no Path is computed, so it is written nowhere.
type part struct {
	Piece
	// owner is the component in whose code the part came up.
	owner *frame
	// name is a locale key, or the expression that fills a hole.
	name string
	// arms, when set, are the values that may stand here.
	arms either
	// class, when set, is the CSS-module class that stands here.
	class *ModuleClass
	// probe, when set, is the call whose className would land here. See [withProbe].
	probe *frame
	// isMerged is true once the part has been through tailwind-merge.
	isMerged bool
	// isUpper is true when it shows in capitals, however it is written.
	isUpper bool
}

func (p *part) shown() string {
	if p.isUpper {
		return strings.ToUpper(p.Text)
	}
	return p.Text
}

// lazy is a value that is worked out on first use.
type lazy struct {
	compute func() value
	value   value
}

func known(v value) *lazy              { return &lazy{value: v} }
func later(compute func() value) *lazy { return &lazy{compute: compute} }

func (l *lazy) get() value {
	if compute := l.compute; compute != nil {
		l.compute, l.value = nil, unknown{} // what a circular definition sees
		l.value = compute()
	}
	return l.value
}

// object is an object, or the props of a tag.
type object struct {
	members []member
	// isOpen is true when it may have other members at run time.
	isOpen bool
}

type member struct {
	key string
	*lazy
	// pair is set for a member of an object literal.
	pair *pair
}

// pair is where a member is written, and the scope that it sees.
type pair struct {
	node  *script.Node
	scope *scope
	// computedKey is what stands in the brackets of [styles.on]: …, which may be no plain key.
	computedKey value
}

func (o *object) find(key string) *lazy {
	for i := len(o.members) - 1; i >= 0; i-- {
		if o.members[i].key == key {
			return o.members[i].lazy
		}
	}
	return nil
}

// own returns a member that is seen to be set, or nil.
func (o *object) own(key string) value {
	if found := o.find(key); found != nil {
		return found.get()
	}
	return nil
}

func (o *object) set(key string, v *lazy) { o.members = append(o.members, member{key: key, lazy: v}) }

func (o *object) without(keys ...string) *object {
	isDropped := func(m member) bool { return slices.Contains(keys, m.key) }
	return &object{slices.DeleteFunc(slices.Clone(o.members), isDropped), o.isOpen}
}

// list is an array.
type list []item

type item struct {
	*lazy
	entry *Entry
	// isOptional is true when it may be left out; isRepeated, when it stands for any number.
	isOptional, isRepeated bool
}

// runtimeList stands for a list of which nothing is known.
func runtimeList() list { return list{{lazy: known(unknown{}), isRepeated: true}} }

// isExact reports whether the items are just those that it has at run time.
func (l list) isExact() bool {
	return !slices.ContainsFunc(l, func(it item) bool { return it.isOptional || it.isRepeated })
}

// function is a function of the project's, with the scope that it closes over.
type function struct {
	node  *script.Node
	scope *scope
}

// builtin is a function whose work is done here.
type builtin func(args arguments) value

type arguments []value

func (a arguments) at(i int) value {
	if i < len(a) {
		return a[i]
	}
	return nil
}

// fragment is markup that is yet to be shown: JSX, children, a slot or a snippet.
type fragment struct {
	nodes []*markup.Node
	scope *scope
	// parameters is the pattern that a scoped slot or a snippet binds.
	parameters *script.Node
}

// namespace is all that a module exports.
type namespace struct{ *module }

// sheet is the file of a CSS module.
type sheet string

// foreign comes from a package, or is a global.
type foreign struct {
	from, name string
	// written is the identifier by which the project last picked it.
	written mention
}

// runtime is where a component is from that is only known at run time.
const runtime = "(run time)"

// oneOf returns the value that is any of the given ones.
func oneOf(values ...value) value {
	var arms either
	var hasNil, hasUnknown bool
	for _, v := range values {
		for _, arm := range armsOf(v) {
			_, isUnknown := arm.(unknown)
			if (arm != nil || !hasNil) && (!isUnknown || !hasUnknown) {
				arms = append(arms, arm)
			}
			hasNil, hasUnknown = hasNil || arm == nil, hasUnknown || isUnknown
		}
	}
	switch {
	case len(arms) == 0:
		return nil
	case len(arms) == 1:
		return arms[0]
	case len(arms) > mostArms:
		return unknown{}
	}
	return arms
}

func armsOf(v value) either {
	if arms, ok := v.(either); ok {
		return arms
	}
	return either{v}
}

// each applies f to every arm.
func (arms either) each(f func(value) value) value {
	results := make([]value, len(arms))
	for i, arm := range arms {
		results[i] = f(arm)
	}
	return oneOf(results...)
}

// truth reports whether a value is truthy, and whether that is certain.
func truth(v value) (holds, isCertain bool) {
	switch v := v.(type) {
	case nil:
		return false, true
	case bool:
		return v, true
	case number:
		return v.n != 0, true
	case unknown:
		return false, false
	case foreign:
		return true, isComponentName(v.name)
	case text:
		if slices.ContainsFunc(v.parts, func(p part) bool { return p.Text != "" && !p.Maybe }) {
			return true, true
		}
		_, isCertain = plain(v)
		return false, isCertain
	case either:
		holds, _ = truth(v[0])
		return holds, !slices.ContainsFunc(v, func(arm value) bool {
			other, isCertain := truth(arm)
			return !isCertain || other != holds
		})
	}
	return true, true
}

// isTrue reports whether a value is certain to be truthy.
func isTrue(v value) bool {
	holds, isCertain := truth(v)
	return holds && isCertain
}

// isFalse reports whether a value is certain to be falsy.
func isFalse(v value) bool {
	holds, isCertain := truth(v)
	return !holds && isCertain
}

// plain returns a string or number that is known in full.
func plain(v value) (string, bool) {
	switch v := v.(type) {
	case number:
		return strconv.FormatFloat(v.n, 'f', -1, 64), true
	case text:
		var whole strings.Builder
		for i := range v.parts {
			p := &v.parts[i]
			if p.Runtime || p.Maybe || p.arms != nil || p.class != nil {
				return "", false
			}
			if len(v.parts) == 1 {
				return p.shown(), true
			}
			whole.WriteString(p.shown())
		}
		return whole.String(), true
	}
	return "", false
}

// keyOf returns the property name that a value stands for.
func keyOf(v value) (string, bool) {
	if flag, ok := v.(bool); ok {
		return strconv.FormatBool(flag), true
	}
	return plain(v)
}
