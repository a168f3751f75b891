package render

import "s2c/internal/source/summary"

// top returns the scope of a module's own statements.
func (r *renderer) top(m *module) *scope {
	s, ok := r.tops[m]
	if !ok {
		s = &scope{module: m, declared: m.declared}
		r.tops[m] = s
		r.noteSheets(m)
	}
	return s
}

// follow returns what an import or an export stands for. Its local name names a package's default export.
func (r *renderer) follow(to reference, local string, from *module) value {
	if !r.enter() {
		return unknown{}
	}
	defer r.leave()
	if to.value != nil {
		return r.eval(to.value, r.top(from))
	}
	if to.specifier == "" {
		return r.lookup(to.name, 0, r.top(from))
	}
	file, ok := r.resolve(from.path, to.specifier)
	switch {
	case ok && isSheet(file):
		return sheet(file)
	case !ok && (to.name == "default" || to.name == "*"):
		return foreign{from: to.specifier, name: local}
	case !ok:
		return foreign{from: to.specifier, name: to.name}
	case summary.Extension(file) == ".svg":
		return foreign{from: file, name: local}
	case to.name == "*":
		return namespace{r.load(file)}
	}
	found, _ := r.export(r.load(file), to.name)
	return found
}

// export returns what a module exports under a name.
func (r *renderer) export(m *module, name string) (value, bool) {
	switch {
	case m.json != nil && name == "default":
		return jsonValue(m.json, m.path), true
	case m.json != nil:
		return r.member(jsonValue(m.json, m.path), name), true
	case m.file == nil:
		return unknown{}, false
	case m.file.Template != nil && name == "default":
		return m, true
	}
	if to, ok := m.exports[name]; ok {
		return r.follow(to, name, m), true
	}
	return r.exportThroughWildcards(m, name, map[*module]bool{})
}

func (r *renderer) exportThroughWildcards(m *module, name string, seen map[*module]bool) (value, bool) {
	seen[m] = true
	var fallback value = unknown{}
	for _, specifier := range m.wildcards {
		file, ok := r.resolve(m.path, specifier)
		if !ok {
			fallback = foreign{from: specifier, name: name}
			continue
		}
		if !r.mentions(file, name) && !r.mentions(file, "export *") {
			continue // not worth parsing
		}
		inner := r.load(file)
		if to, ok := inner.exports[name]; ok {
			return r.follow(to, name, inner), true
		}
		if !seen[inner] {
			if found, ok := r.exportThroughWildcards(inner, name, seen); ok {
				return found, true
			}
		}
	}
	return fallback, false
}
