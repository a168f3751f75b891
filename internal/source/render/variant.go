package render

import (
	"slices"
	"strings"
	"unicode"
)

// variants returns the function that cva or tv makes.
func (r *renderer) variants(args arguments, isTV bool) builtin {
	base, config := args.at(0), objectOf(args.at(1))
	if options, ok := base.(*object); ok {
		base, config = options.own("base"), options
	}
	return func(args arguments) value {
		props, defaults := objectOf(args.at(0)), objectOf(config.own("defaultVariants"))
		selected := func(key string) value {
			if option, ok := r.namedOption(objectOf(objectOf(config.own("variants")).own(key))); ok {
				return computed(option)
			}
			return withDefault(known(r.member(props, key)), known(defaults.own(key))).get()
		}
		classes := arguments{base}
		for _, variant := range objectOf(config.own("variants")).members {
			picked := selected(variant.key)
			if picked == nil {
				picked = false
			}
			class := r.subscript(variant.get(), picked)
			if _, isKnown := keyOf(picked); !isKnown {
				class = oneOf(class, nil)
			}
			classes = append(classes, class)
		}
		for _, compound := range itemsOf(config.own("compoundVariants")) {
			rule := objectOf(compound.get())
			class := listOf(rule.own("class"), rule.own("className"))
			classes = append(classes, choose(matches(rule, selected), known(class), known(nil)))
		}
		return joinClasses(append(classes, props.own("class"), props.own("className")), isTV)
	}
}

// namedOption returns the option of a variant that the target's layer is named after.
func (r *renderer) namedOption(options *object) (string, bool) {
	_, suffix, _ := strings.Cut(strings.ToLower(r.variant), "/")
	if suffix == "" || r.parent != r.view.Root { // the components inside it keep their own
		return "", false
	}
	suffix = strings.NewReplacer("large", "lg", "medium", "md", "small", "sm").Replace(suffix) + " " + suffix
	words := strings.FieldsFunc(suffix, func(r rune) bool { return !unicode.IsLetter(r) })
	for _, option := range options.members {
		if option.key != "default" && slices.Contains(words, strings.ToLower(option.key)) {
			if !slices.Contains(r.view.Options, option.key) {
				r.view.Options = append(r.view.Options, option.key)
			}
			return option.key, true
		}
	}
	return "", false
}

// matches reports whether the selected variants are those that a compound variant asks for.
func matches(rule *object, selected func(key string) value) (all value) {
	all = true
	for _, m := range rule.without("class", "className").members {
		wanted, ok := m.get().(list)
		if !ok {
			wanted = listOf(m.get())
		}
		all = binary("&&", all, known(includes(wanted, selected(m.key))))
	}
	return all
}
