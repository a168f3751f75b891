package render

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/summary"
)

// showForeign shows a component whose code is not the project's, going by its name.
func (r *renderer) showForeign(f foreign, props *object, at site) []*element.Element {
	content := func() []*element.Element { return r.showForeignContent(props, at) }
	switch {
	case f.isIcon() || strings.HasSuffix(f.name, "icon"): // which may be called anything, such as Route
	case f.isAny("Outlet", "NuxtPage", "RouterView", "Routes", "RouterProvider") || f.name == "Switch" && strings.Contains(f.from, "rout"):
		if len(r.outlet) == 0 {
			return r.leaveOpen()
		}
		return r.showNested(r.outlet)
	case f.isInvisible() && !strings.Contains(at.node.Tag, "."):
		return nil
	case f.isAny("Trans", "FormattedMessage", "I18nT"):
		if message, ok := r.translate(newTranslator(arguments{props.own("ns")}), arguments{firstOf(props, "i18nKey", "id", "keypath"), props.own("values")}); ok {
			return r.showValue(message, at)
		}
		return content()
	case strings.HasSuffix(f.name, "Portal") || f.name == "Teleport":
		return optional(content())
	case f.name == "Slot" || isTrue(firstOf(props, "asChild", "as-child")):
		return r.showAsChild(props, at)
	case props.find("child") != nil: // Svelte's way to write asChild
		return r.showValue(r.apply(props.own("child"), arguments{unknown{}}, at.scope), at)
	case f.isTransparent(props):
		return content()
	case !isComponentName(f.name) && f.name != "" && !strings.Contains(f.name, "."): // motion.div
		return r.showHTML(f.name, props, at)
	}
	e := r.showBox(props, at)
	if e == nil {
		return nil
	}
	switch {
	case summary.Extension(strings.TrimSuffix(f.from, "?react")) == ".svg":
		e.Kind = element.KindVector
	case !r.drawIconOfTag(e, f, props):
		r.fill(e, content)
		e.Source.Open = e.Source.Open || len(e.Children) == 0 && !f.isAny("Image", "NuxtImg", "Separator")
		e.Source.Optional = strings.HasSuffix(f.name, "Content") || strings.HasSuffix(f.name, "Indicator")
	}
	name([]*element.Element{e}, at.node.Tag)
	return []*element.Element{e}
}

func (f foreign) isAny(names ...string) bool { return slices.Contains(names, f.name) }

func (f foreign) isInvisible() bool {
	return f.isAny("Head", "Helmet", "Script", "Scripts", "Meta", "Links", "HeadContent", "Navigate", "Redirect", "Route", "Analytics",
		"SpeedInsights", "ScrollRestoration", "VisuallyHidden", "Toaster", "ClientRouter", "Window", "NuxtRouteAnnouncer", "NuxtLoadingIndicator") ||
		f.name == "Title" && f.from == "" || strings.HasSuffix(f.name, "Devtools")
}

func (f foreign) isTransparent(props *object) bool {
	isUnstyled := isFalse(props.own("className")) && isFalse(props.own("class"))
	return strings.HasSuffix(f.name, "Provider") || strings.HasSuffix(f.name, "Router") || strings.HasSuffix(f.name, "Boundary") ||
		f.isAny("Fragment", "Suspense", "StrictMode", "Consumer", "AnimatePresence", "LazyMotion", "MotionConfig", "KeepAlive", "ClientOnly", "NuxtLayout", "UApp") ||
		isUnstyled && (f.isAny("Transition", "TransitionGroup", "Controller") || strings.HasSuffix(f.name, "Root"))
}

func firstOf(props *object, keys ...string) value {
	for _, key := range keys {
		if v := props.own(key); v != nil {
			return v
		}
	}
	return nil
}

// showForeignContent shows the props that libraries commonly show, and the children and slots.
func (r *renderer) showForeignContent(props *object, at site) (shown []*element.Element) {
	icon := func(keys ...string) {
		v := firstOf(props, keys...)
		if _, isMarkup := v.(fragment); isMarkup {
			shown = append(shown, r.showValue(v, at)...)
		} else if !isFalse(v) {
			e, _ := r.newElement(element.KindIcon, at)
			r.drawIcon(e, v)
			shown = append(shown, e)
		}
	}
	slots := func(isLeading bool) {
		for _, m := range props.members {
			if strings.HasPrefix(m.key, "#") && m.key != "#default" && m.key != "#fallback" &&
				isLeading == slices.Contains([]string{"#header", "#leading", "#title", "#icon", "#prepend", "#left"}, m.key) {
				shown = append(shown, r.showValue(r.apply(m.get(), arguments{unknown{}}, at.scope), at)...)
			}
		}
	}
	slots(true)
	icon("icon", "leadingIcon", "startIcon", "leftIcon", "startContent")
	children := props.own("children")
	if content, ok := children.(fragment); ok && content.parameters != nil {
		children = r.apply(content, arguments{unknown{}}, at.scope)
	}
	if children == nil {
		shown = append(shown, r.showProp(props, at, "label", "title", "placeholder", "render")...)
		shown = r.orUnseen(append(shown, r.showProp(props, at, "description")...), props, at)
	} else {
		shown = append(shown, r.showProp(props, at, "label")...)
		shown = append(shown, r.showValue(children, at)...)
	}
	icon("trailingIcon", "endIcon", "rightIcon", "endContent")
	slots(false)
	return shown
}

// showAsChild shows a tag that hands its classes to its child and has no element of its own.
func (r *renderer) showAsChild(props *object, at site) []*element.Element {
	shown := r.showValue(props.own("children"), at)
	classes := classParts(joinClasses(arguments{props.own("class"), props.own("className")}, false))
	if len(shown) != 1 || shown[0].Kind == element.KindText || isFalse(text{parts: classes}) {
		return shown
	}
	child := shown[0]
	inner := r.view.Traces[child]
	if at.scope.frame.distance(inner.frame) < 0 {
		box := r.showBox(props, at)
		if box == nil {
			return nil
		}
		box.Append(child)
		return []*element.Element{box}
	}
	// The two are one element. It is traced to this tag, so that the child's classes count as handed in.
	e, trace := r.newElement(child.Kind, at)
	e.Props, e.Source.Tag, e.Source.Names = child.Props, child.Source.Tag, child.Source.Names
	trace.Text, trace.Inline, trace.CSS = inner.Text, inner.Inline, inner.CSS
	r.setClasses(e, slices.Concat(classes, inner.classParts))
	r.fill(e, func() []*element.Element { return child.Children })
	delete(r.view.Traces, child)
	return []*element.Element{e}
}

// showInstead shows the tag of render={<Button/>}, which takes on the props of the tag that it replaces.
func (r *renderer) showInstead(at site, inherited *object) []*element.Element {
	own, props := r.props(at), inherited.without("render")
	props.spread(own)
	props.set("className", known(joinClasses(arguments{inherited.own("className"), own.own("className")}, false)))
	return r.showAs(r.kindOf(at, props), props, at)
}
