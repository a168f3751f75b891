package render

import (
	"slices"
	"strconv"
	"strings"
)

func listOf(values ...value) list {
	items := make(list, len(values))
	for i, v := range values {
		items[i].lazy = known(v)
	}
	return items
}

// itemsOf returns what iterating over a value may give.
func itemsOf(v value) (items list) {
	switch v := v.(type) {
	case nil, bool:
		return list{}
	case list:
		return v
	case either:
		for _, arm := range v {
			items = append(items, itemsOf(arm).optional()...)
		}
		return items
	}
	return runtimeList()
}

// counted returns the numbers of a short range, such as the five stars of a rating.
func counted(length value, first int) list {
	const longest = 32
	n, ok := length.(number)
	if !ok || n.n > longest {
		return runtimeList()
	}
	items := list{}
	for i := range int(n.n) {
		items = append(items, item{lazy: known(number{n: float64(first + i)})})
	}
	return items
}

func (l list) optional() list {
	l = slices.Clone(l)
	for i := range l {
		l[i].isOptional = true
	}
	return l
}

// possibly returns the item's value, or nothing where it may be left out.
func (it item) possibly() value {
	if it.isOptional {
		return oneOf(it.get(), nil)
	}
	return it.get()
}

func (l list) member(key string) value {
	i, err := strconv.Atoi(key)
	switch {
	case key == "length" && l.isExact():
		return number{n: float64(len(l))}
	case err != nil || i < 0 || !l[:min(i+1, len(l))].isExact():
		return unknown{}
	case i < len(l):
		return l[i].get()
	}
	return nil
}

// mapped returns the list of what f makes of each item and its index.
func (l list) mapped(f func(v, index value) value) list {
	results, isExact := slices.Clone(l), true
	for i, it := range l {
		var index value = unknown{}
		if isExact && !it.isRepeated {
			index = number{n: float64(i)}
		}
		isExact = isExact && l[i:i+1].isExact()
		results[i].lazy = later(func() value { return f(it.get(), index) })
	}
	return results
}

// method calls a method of an array or a string, and reports whether it is one that is understood.
func (r *renderer) method(receiver value, name string, args arguments, s *scope) (value, bool) {
	switch v := receiver.(type) {
	case text:
		return stringMethod(v, name, args), true
	case namespace:
		if name == "then" {
			return r.apply(args.at(0), arguments{v}, s), true
		}
	case list:
		return r.listMethod(v, name, args, s), true
	case unknown, either, foreign:
		if f, ok := v.(foreign); ok && f.name == "Children" {
			return nil, false
		}
		if slices.Contains([]string{"map", "flatMap", "filter", "slice"}, name) && !isString(v) {
			if _, isUnknown := v.(unknown); !isUnknown || strings.HasSuffix(name, "ap") {
				return r.listMethod(itemsOf(v), name, args, s), true
			}
		}
	}
	return nil, false
}

func (r *renderer) listMethod(l list, name string, args arguments, s *scope) value {
	callback := func(v, index value) value { return r.apply(args.at(0), arguments{v, index, l}, s) }
	switch name {
	case "map":
		return l.mapped(callback)
	case "flatMap":
		return flatten(l.mapped(callback))
	case "flat":
		return flatten(l)
	case "filter":
		return filter(l, l.mapped(callback))
	case "find":
		if found := filter(l, l.mapped(callback)); len(found) == 0 || found[:1].isExact() {
			return found.member("0")
		}
	case "slice":
		return slice(l, args)
	case "concat":
		return append(slices.Clone(l), flatten(listOf(args...))...)
	case "fill":
		return l.mapped(func(_, _ value) value { return args.at(0) })
	case "sort", "toSorted", "reverse", "toReversed":
		// The order written is not the order shown, so entries cannot be moved to change it.
		l = l.optional()
		for i := range l {
			l[i].entry = nil
		}
		return l
	case "join":
		var joined text
		for i, it := range l {
			if it.isRepeated {
				return unknown{}
			}
			if i > 0 {
				separator, _ := plain(withDefault(known(args.at(0)), known(computed(","))).get())
				joined = concatenate(joined, computed(separator))
			}
			joined = concatenate(joined, it.possibly())
		}
		return joined
	case "includes":
		return includes(l, args.at(0))
	}
	return unknown{}
}

func includes(l list, sought value) value {
	for _, it := range l {
		if isEqual, isCertain := equal(it.possibly(), sought); !isCertain {
			return unknown{}
		} else if isEqual {
			return true
		}
	}
	return false
}

func filter(l, verdicts list) list {
	kept := list{}
	for i, it := range l {
		if holds, isCertain := truth(verdicts[i].get()); holds || !isCertain || isProbe(it.get()) {
			it.isOptional = it.isOptional || !isCertain
			kept = append(kept, it)
		}
	}
	return kept
}

func flatten(l list) list {
	flat := list{}
	for _, outer := range l {
		inner, ok := outer.get().(list)
		if !ok || len(flat) > mostElements {
			flat = append(flat, outer)
			continue
		}
		for _, it := range inner {
			it.isOptional, it.isRepeated = it.isOptional || outer.isOptional, it.isRepeated || outer.isRepeated
			flat = append(flat, it)
		}
	}
	return flat
}

func slice(l list, args arguments) list {
	bounds := [2]int{0, len(l)}
	for i, arg := range args[:min(len(args), 2)] {
		n, ok := arg.(number)
		if !ok || !l.isExact() {
			return l.optional()
		}
		if bounds[i] = int(n.n); bounds[i] < 0 {
			bounds[i] += len(l)
		}
		bounds[i] = max(0, min(bounds[i], len(l)))
	}
	return l[bounds[0]:max(bounds[0], bounds[1])]
}

// stringMethod keeps a string's places only where its words stay as they are written.
func stringMethod(t text, name string, args arguments) value {
	whole, isKnown := plain(t)
	argument, hasArgument := plain(args.at(0))
	switch {
	case name == "trim" || name == "toString":
		return t
	case !isKnown:
	case name == "toUpperCase":
		upper := concatenate(t)
		for i := range upper.parts {
			upper.parts[i].isUpper = true
		}
		return upper
	case name == "toLowerCase":
		return computed(strings.ToLower(whole))
	case name == "startsWith" && hasArgument:
		return strings.HasPrefix(whole, argument)
	case name == "includes" && hasArgument:
		return strings.Contains(whole, argument)
	}
	return unknown{}
}
