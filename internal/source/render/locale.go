package render

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"s2c/internal/source/script"
)

// LocaleOf returns the language of a locale file, such as "zh-CN", or "" for any other file.
func LocaleOf(file string) string {
	inside := false
	for part := range strings.SplitSeq(strings.TrimSuffix(file, path.Ext(file)), "/") {
		if inside && isLanguage(part) && mayBeLocale(file) {
			return part
		}
		inside = inside || isLocaleFolder(part)
	}
	return ""
}

func isLocaleFolder(name string) bool {
	switch name {
	case "locales", "locale", "i18n", "lang", "langs", "languages", "messages", "translations", "dictionaries":
		return true
	}
	return false
}

func mayBeLocale(file string) bool {
	switch path.Ext(file) {
	case ".json", ".ts", ".js", ".mjs":
		for part := range strings.SplitSeq(strings.TrimSuffix(file, path.Ext(file)), "/") {
			if isLocaleFolder(part) {
				return true
			}
		}
	}
	return false
}

func isLanguage(name string) bool {
	language := baseLanguage(name)
	return len(language) == 2 && language != "ui" && language == strings.ToLower(language) && len(name) <= len("zh-Hans-CN")
}

func baseLanguage(name string) string {
	language, _, _ := strings.Cut(strings.ReplaceAll(name, "_", "-"), "-")
	return language
}

// preferred picks a language: the one asked for, or else English, or else the first.
func (r *renderer) preferred(languages []string) string {
	for _, wanted := range []string{r.locale, baseLanguage(r.locale), "en"} {
		if i := slices.Index(languages, wanted); i >= 0 {
			return wanted
		}
		if i := slices.IndexFunc(languages, func(language string) bool { return baseLanguage(language) == wanted }); i >= 0 {
			return languages[i]
		}
	}
	return languages[0]
}

// inLanguage returns the preferred member of an object that holds the same for several languages.
func (r *renderer) inLanguage(o *object) (value, bool) {
	var languages []string
	for _, m := range o.members {
		if !isLanguage(m.key) {
			return nil, false
		}
		languages = append(languages, m.key)
	}
	// Sizes such as sm and md look like languages too.
	if !slices.ContainsFunc(languages, func(language string) bool { return slices.Contains([]string{"en", "zh", "ja"}, baseLanguage(language)) }) {
		return nil, false
	}
	return o.own(r.preferred(languages)), true
}

// catalog holds the messages of one language.
type catalog []bundle

// bundle is one locale file, which may be a namespace.
type bundle struct {
	name string
	*lazy
}

func (r *renderer) messages() catalog {
	if r.catalog != nil {
		return r.catalog
	}
	r.catalog = catalog{}
	locales := r.paths().locales
	languages := slices.DeleteFunc(slices.Sorted(maps.Keys(locales)), func(language string) bool { return language == "" })
	if len(languages) > 0 {
		for _, file := range locales[r.preferred(languages)] {
			r.catalog = append(r.catalog, bundle{stemOf(file), later(func() value { return r.exportedObject(file, false) })})
		}
		return r.catalog
	}
	for _, file := range locales[""] {
		r.catalog = append(r.catalog, bundle{"", later(func() value { return r.exportedObject(file, true) })})
	}
	return r.catalog
}

// exportedObject returns the messages in a file, which may hold them by language.
func (r *renderer) exportedObject(file string, byLanguage bool) value {
	m := r.load(file)
	var candidates []value
	if v, ok := r.export(m, "default"); ok {
		candidates = append(candidates, v)
	}
	for _, name := range slices.Sorted(maps.Keys(m.declared)) {
		candidates = append(candidates, r.lookup(name, 0, r.top(m)))
	}
	for _, candidate := range candidates {
		o, ok := candidate.(*object)
		if ok && !byLanguage {
			return o
		}
		if ok {
			if translated, _ := r.inLanguage(o); len(objectOf(translated).members) > 0 {
				return translated
			}
		}
	}
	return nil
}

// translator is a `t` function.
type translator struct {
	// namespace is a locale file's name, or a path of keys.
	namespace, prefix string
}

func isTranslatorName(name string) bool {
	return slices.Contains([]string{"t", "$t", "$_", "_", "translate", "formatMessage"}, name)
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
		isCustomary := b.name == "" || isLanguage(b.name) || slices.Contains([]string{"common", "translation", "index"}, b.name)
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
		if c == '{' {
			depth++
		} else if c == '}' {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
