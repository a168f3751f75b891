package render

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// variable returns what a declarator's variable may hold, which for one that changes is more than its first value.
func (r *renderer) variable(declarator *script.Node, s *scope) value {
	name, statement, syntax := declarator.Get("name"), declarator.Parent, s.module.file.Syntax
	first := r.deferred(declarator.Get("value"), s)
	isConstant := bytes.HasPrefix(statement.Of(s.module.text), []byte("const"))
	switch {
	case name.Is("array_pattern") && len(name.Children) > 1 && strings.HasSuffix(declarator.Get("value").Get("function").Text(), "useState"):
		if uses := usesOf(name.Children[1], statement.Parent); len(uses) > 0 {
			return listOf(changeable(r.member(first.get(), "0")), unknown{})
		}
		return first.get()
	case !name.Is("identifier"):
		return first.get()
	case syntax == markup.Svelte && !isConstant && statement.Parent.Is("export_statement") && s.frame != nil:
		return withDefault(later(func() value { return r.member(s.frame.props, name.Text()) }), first).get()
	case isStateMaker(declarator.Get("value").Get("function").Text()), !isConstant && (syntax == markup.Vue || syntax == markup.Svelte):
		if isWrittenTo(s.module.text, name) {
			return unknown{}
		}
		return first.get()
	}
	block := statement.Parent
	if block.Is("export_statement") {
		block = block.Parent
	}
	if isFilledLater(declarator, block) {
		return unknown{}
	}
	if isConstant {
		if _, isList := first.get().(list); !isList || !bytes.Contains(block.Of(s.module.text), []byte(name.Text()+".push")) {
			return first.get()
		}
	}
	return r.afterChanges(first.get(), name.Text(), block, s)
}

func isStateMaker(name string) bool {
	return slices.Contains([]string{"ref", "shallowRef", "reactive", "$state"}, name)
}

// afterChanges allows for each assignment and push to a variable in the block that declares it.
func (r *renderer) afterChanges(v value, name string, block *script.Node, s *scope) value {
	for n := range block.Mentioning(name) {
		switch {
		case n.Is("assignment_expression") && n.Get("left").Text() == name:
			v = oneOf(v, r.eval(n.Get("right"), r.scopeAt(n, block, s)))
		case n.Is("augmented_assignment_expression") && n.Get("left").Text() == name:
			if _, isText := v.(text); !isText {
				return unknown{}
			}
			v = concatenate(v, oneOf(nil, r.eval(n.Get("right"), r.scopeAt(n, block, s))))
		case n.Is("update_expression") && n.First().Text() == name:
			return unknown{}
		case n.Is("call_expression") && n.Get("function").Text() == name+".push":
			v = slices.Clone(itemsOf(v))
			for _, pushed := range n.Get("arguments").Children {
				v = append(v.(list), item{lazy: r.deferred(pushed, r.scopeAt(n, block, s)), isOptional: true, isRepeated: isInLoop(n, block)})
			}
		}
	}
	return v
}

func isInLoop(n, block *script.Node) bool {
	for ; n != block; n = n.Parent {
		if n.Is("for_statement", "for_in_statement", "while_statement", "arrow_function") {
			return true
		}
	}
	return false
}

// scopeAt returns the scope of a node that lies anywhere inside outer, whose scope is s.
func (r *renderer) scopeAt(n, outer *script.Node, s *scope) *scope {
	if n == outer || n == nil {
		return s
	}
	s = r.scopeAt(n.Parent, outer, s)
	if n.Is("statement_block") {
		return s.block(n.Children)
	}
	s = s.child()
	patterns := []*script.Node{n.Get("parameters"), n.Get("parameter"), n.Get("initializer").First().Get("name")}
	if n.Is("for_in_statement") {
		patterns = append(patterns, n.Get("left"))
	}
	for _, pattern := range patterns {
		eachName(pattern, func(name string) { s.define(name, known(unknown{})) })
	}
	return s
}

// isWrittenTo reports whether a template's state seems to change. It goes by the text, since
// handlers and bindings are not parsed.
func isWrittenTo(source []byte, declared *script.Node) bool {
	name := declared.Of(source)
	for end := 0; ; {
		at := bytes.Index(source[end:], name)
		if at < 0 {
			return false
		}
		at += end
		end = at + len(name)
		if at == declared.Start || at > 0 && (isNameByte(source[at-1]) || strings.IndexByte(".-", source[at-1]) >= 0) {
			continue
		}
		before := string(source[max(0, at-24):at])
		if isBound(before) || changes(string(source[end:min(len(source), end+48)])) {
			return true
		}
	}
}

// isBound reports whether what follows some text is the value of v-model or bind:.
func isBound(before string) bool {
	attribute := before[strings.LastIndexAny(before, " \t\n")+1:]
	return strings.HasPrefix(attribute, "v-model") || strings.HasPrefix(attribute, "bind:")
}

// changes reports whether the text after a variable's name assigns to it or to a member of it.
func changes(after string) bool {
	if after != "" && isNameByte(after[0]) {
		return false
	}
	end := 0
	for end < len(after) && (isNameByte(after[end]) || after[end] == '.') {
		end++
	}
	members, rest := after[:end], strings.TrimLeft(after[end:], " ")
	opens := func(prefix string) bool { return strings.HasPrefix(rest, prefix) }
	isAttribute := end == 0 && (strings.HasPrefix(after, `="`) || strings.HasPrefix(after, "={"))
	return opens("=") && !opens("==") && !opens("=>") && !isAttribute ||
		slices.ContainsFunc([]string{"++", "--", "+=", "-=", "||=", "??="}, opens) ||
		slices.Contains([]string{"push", "unshift", "splice"}, members[strings.LastIndexByte(members, '.')+1:])
}

func isNameByte(c byte) bool {
	return c == '_' || c == '$' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// state returns what a ref holds. Flags, counts and blanks are there to be changed, if only from elsewhere.
func state(first value) value {
	switch v := first.(type) {
	case *object:
		return v
	case list:
		if len(v) > 0 {
			return v
		}
	case text:
		if isTrue(v) {
			return v
		}
	}
	return unknown{}
}

// isRef reports whether an expression names a Vue ref, which is evaluated as what it holds.
func isRef(v value, n *script.Node, s *scope) bool {
	switch v.(type) {
	case list, text, number, bool: // none has a member called value
		return true
	}
	for name := n.Text(); s != nil && n.Is("identifier"); s = s.parent {
		if declarator := s.declared[name]; declarator != nil {
			maker := declarator.Get("value").Get("function").Text()
			return slices.Contains([]string{"ref", "shallowRef", "computed", "toRef", "toRefs"}, maker)
		}
	}
	return false
}
