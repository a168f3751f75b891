package render

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/source/script"
)

// translator is a `t` function.
type translator struct {
	// namespace is a locale file's name, or a path of keys.
	namespace, prefix string
}

func isTranslatorName(name string) bool {
	return slices.Contains([]string{"t", "$t", "$tm", "$_", "_", "translate", "formatMessage"}, name)
}

func isTranslatorMaker(name string) bool {
	return (strings.HasPrefix(name, "use") || strings.HasPrefix(name, "get")) &&
		slices.Contains([]string{"T", "Translation", "Translations", "Translate", "I18n", "ScopedI18n"}, name[len("use"):])
}

func isMessage(v value) bool {
	return slices.ContainsFunc(flattened(partsOf(v)), func(p part) bool { return p.Message })
}

func newTranslator(args arguments) (t translator) {
	first := args.at(0)
	if namespaces, ok := first.(list); ok {
		first = namespaces.member("0")
	} else if options, ok := first.(*object); ok {
		first = options.own("namespace")
	}
	t.namespace, _ = plain(first)
	t.prefix, _ = plain(objectOf(args.at(1)).own("keyPrefix"))
	return t
}

// translate returns the message that a call of t gives, if the locale files hold it.
func (r *renderer) translate(t translator, args arguments) (value, bool) {
	isFound := false
	if namespace, ok := plain(objectOf(args.at(1)).own("ns")); ok {
		t.namespace = namespace
	}
	keys := args.at(0)
	if descriptor, ok := keys.(*object); ok {
		keys = descriptor.own("id")
	}
	var messages []value
	for _, wording := range wordings(partsOf(keys)) {
		var message value = unknown{}
		if key, ok := plainWording(wording); ok {
			if found := r.message(t, key); found != nil {
				message, isFound = armsOf(found).each(func(arm value) value { return filledIn(arm, key) }), true
			}
		}
		messages = append(messages, message)
	}
	return oneOf(messages...), isFound
}

func plainWording(wording []part) (key string, ok bool) {
	for _, p := range wording {
		if p.Runtime {
			return "", false
		}
		key += p.Text
	}
	return key, key != ""
}

// message looks a key up. With no namespace to go by, only one file may hold it, or else the customary one.
func (r *renderer) message(t translator, key string) value {
	if namespace, rest, ok := strings.Cut(key, ":"); ok && !strings.Contains(key, " ") {
		t, key = translator{namespace: namespace}, rest
	}
	key = strings.TrimPrefix(t.prefix+"."+key, ".")
	whole := strings.TrimPrefix(t.namespace+"."+key, ".")
	bundles := r.messages()
	for _, b := range bundles {
		if rest, ok := strings.CutPrefix(whole, b.name+"."); ok {
			if found := dig(b.get(), rest); found != nil {
				return found
			}
		}
	}
	var found []value
	for _, b := range bundles {
		isCustomary := b.name == "" || IsLanguage(b.name) || slices.Contains([]string{"common", "translation", "index"}, b.name)
		if !isCustomary && t.namespace != "" {
			continue
		}
		message := dig(b.get(), whole)
		if message == nil {
			message = dig(b.get(), "translation."+whole)
		}
		if message != nil && isCustomary {
			return message
		} else if message != nil {
			found = append(found, message)
		}
	}
	if len(found) == 1 {
		return found[0]
	}
	return nil
}

// dig follows a dotted key through objects, whose own keys may hold dots. Plural forms give either.
func dig(in value, key string) value {
	if items, ok := in.(list); ok {
		first, rest, _ := strings.Cut(key, ".")
		if rest == "" {
			return items.member(first)
		}
		return dig(items.member(first), rest)
	}
	o := objectOf(in)
	if found := o.own(key); found != nil {
		return found
	}
	for i, c := range key {
		if c == '.' {
			if inner := o.own(key[:i]); inner != nil {
				if found := dig(inner, key[i+1:]); found != nil {
					return found
				}
			}
		}
	}
	if one, other := o.own(key+"_one"), o.own(key+"_other"); one != nil && other != nil {
		return oneOf(other, one)
	}
	return o.own(key + "_other")
}

// messageAt reads an expression such as t.hero.title, whose object is only known at run time, as a key.
func (r *renderer) messageAt(n *script.Node) (value, bool) {
	root := n
	for root.Is("member_expression") {
		root = root.Get("object")
	}
	if root == n || !root.Is("identifier") || !slices.Contains([]string{"t", "$t", "m", "dict", "dictionary", "messages", "$LL"}, root.Text()) {
		return nil, false
	}
	_, key, _ := strings.Cut(strings.ReplaceAll(n.Text(), "?", ""), ".")
	found := r.message(translator{}, key)
	return filledIn(found, key), found != nil
}

// filledIn returns a message with a hole for each {{name}} or {name}.
func filledIn(message value, key string) value {
	t, ok := message.(text)
	if !ok {
		return message
	}
	var parts []part
	for _, p := range t.parts {
		p.Message, p.name = true, cmp.Or(p.name, key)
		for {
			open := strings.IndexByte(p.Text, '{')
			length := placeholderLength(p.Text[max(open, 0):])
			if open < 0 || length == 0 {
				break
			}
			before, rest := p.cut(open)
			placeholder, after := rest.cut(length)
			if p = after; before.Text != "" {
				parts = append(parts, before)
			}
			// A hole keeps its span, so that words can be put beside it. {'@'} is vue-i18n's escape.
			quoted, isEscape := strings.CutPrefix(placeholder.Text, "{'")
			if placeholder.Text, placeholder.Runtime = "", !isEscape; isEscape {
				placeholder.Text = strings.TrimSuffix(quoted, "'}")
			}
			parts = append(parts, placeholder)
		}
		if p.Text != "" || p.Runtime || p.arms != nil {
			parts = append(parts, p)
		}
	}
	return text{parts: parts}
}

// placeholderLength returns the length of the balanced braces that a message opens with, or 0.
func placeholderLength(message string) int {
	depth := 0
	for i, c := range message {
		switch c {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
