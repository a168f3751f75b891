package style

import "strings"

// SassVariable reads `$gap`, `#{$gap}` or `theme.$gap`. The lead is what stands before the name, without `#{`.
func SassVariable(text string) (lead, name string) {
	if inner, ok := strings.CutPrefix(text, "#{"); ok {
		text = strings.TrimSuffix(inner, "}")
	}
	module, name, ok := strings.Cut(text, "$")
	if !ok || !IsName(name) || module != "" && (!strings.HasSuffix(module, ".") || !IsName(module[:len(module)-1])) {
		return "", ""
	}
	return module + "$", name
}

// SassPixels returns the 8 of `rem(8)`, the function by which Sass projects write pixels. CSS's own takes two numbers.
func SassPixels(text string) (string, bool) {
	function, arguments := splitCall(text)
	if function != "rem" || len(arguments) != 1 {
		return "", false
	}
	return arguments[0], true
}
