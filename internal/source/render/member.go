package render

import (
	"slices"

	"s2c/internal/source/script"
)

// property evaluates the member expression n on its object.
func (r *renderer) property(of value, n *script.Node, s *scope) value {
	name := n.Get("property")
	if name.Text() == "value" && isRef(of, n.Get("object"), s) {
		return of
	}
	v := r.member(of, name.Text())
	if _, ok := of.(foreign); ok {
		return pickedAt(v, name.Text(), name.Start, s)
	}
	if _, ok := v.(unknown); ok {
		if message, ok := r.messageAt(n); ok {
			return message
		}
	}
	return v
}

// member returns a member of a value.
func (r *renderer) member(of value, key string) value {
	switch of := of.(type) {
	case nil:
		return nil
	case either:
		return of.each(func(arm value) value { return r.member(arm, key) })
	case *object:
		if found := of.find(key); found != nil {
			return found.get()
		}
		if of.isOpen {
			return unknown{mayBeUnset: true}
		}
		return nil
	case list:
		return of.member(key)
	case namespace:
		found, _ := r.export(of.module, key)
		return found
	case sheet:
		return text{parts: []part{{class: &ModuleClass{Sheet: string(of), Name: key}}}}
	case foreign:
		return of.member(key)
	case translator:
		if slices.Contains([]string{"t", "0", "rich", "markup", "raw", "tm"}, key) {
			return of
		}
		if key == "rt" {
			return foreign{name: "$rt"}
		}
	case function:
		return r.staticMember(of, key)
	case styled:
		if key == "attrs" || key == "withConfig" {
			return builtin(func(arguments) value { return of })
		}
	case compound:
		if found := of.parts.find(key); found != nil {
			return found.get()
		}
	}
	return unknown{}
}

// staticMember returns what `Card.Header = …` gives a function.
func (r *renderer) staticMember(f function, key string) value {
	for n := f.node; n != nil; n = n.Parent {
		if assigned := f.scope.module.members[n.Get("name").Text()+"."+key]; assigned != nil {
			return r.eval(assigned, r.top(f.scope.module))
		}
	}
	return unknown{}
}

// subscript returns of[index]. With a run-time index, a lookup table gives any of its values.
func (r *renderer) subscript(of, index value) value {
	return armsOf(index).each(func(index value) value {
		if key, ok := keyOf(index); ok {
			return r.member(of, key)
		}
		if index == nil {
			return r.member(of, "undefined")
		}
		return armsOf(of).each(func(of value) value {
			var values []value
			switch of := of.(type) {
			case *object:
				if translated, ok := r.inLanguage(of); ok {
					return translated
				}
				for _, m := range of.members[:min(len(of.members), mostArms+1)] {
					values = append(values, m.get())
				}
			case list:
				for _, it := range of[:min(len(of), mostArms+1)] {
					values = append(values, it.get())
				}
			}
			if len(values) == 0 {
				return unknown{}
			}
			return oneOf(values...)
		})
	})
}
