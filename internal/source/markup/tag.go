package markup

import (
	"bytes"
	"strings"

	"s2c/internal/edit"
)

// element reads a tag and what it holds. It returns nil for a script or stylesheet written in place.
func (s *scanner) element() *Node {
	node := &Node{Span: s.since(s.at)}
	s.at++
	node.Tag = s.tagName()
	if s.isGroup(node.Tag) {
		node.Kind = Fragment
	}
	if closesItself := s.attributes(node); !closesItself && !IsVoid(node.Tag) {
		s.content(node)
	}
	node.End = s.at
	switch {
	case node.Tag == "style":
		s.addStyle(node)
	case node.Tag == "script" && node.Attr("src") == nil:
		s.addScript(node)
	default:
		return node
	}
	return nil
}

func (s *scanner) isGroup(tag string) bool {
	return s.Syntax == Vue && tag == "template" || s.Syntax == Svelte && tag == "svelte:fragment" ||
		s.Syntax == Astro && (tag == "" || tag == "Fragment")
}

func (s *scanner) content(node *Node) {
	start := s.at
	if s.holdsRawText(node) {
		s.skipRawText(node.Tag)
	} else {
		wasLiteral := s.isLiteral
		s.isLiteral = wasLiteral || node.Attr("v-pre") != nil || node.Attr("is:raw") != nil
		node.adopt(s.within(node.Tag))
		s.isLiteral = wasLiteral
	}
	node.Inner = s.since(start)
	if s.sees("</") && s.tagAhead() == node.Tag {
		s.through(">")
		return
	}
	if s.Syntax == Vue || !mayStayOpen(node.Tag) {
		s.complain(node.Start, "<%s> is not closed", node.Tag)
	}
	// The white space after an element that was left open is its parent's.
	if !s.isStuck {
		s.at = start + len(bytes.TrimRight(node.Inner.Of(s.Text), Space))
		node.Inner.End = s.at
	}
}

func (s *scanner) within(tag string) []*Node {
	s.open = append(s.open, tag)
	defer func() { s.open = s.open[:len(s.open)-1] }()
	return s.children()
}

func (s *scanner) holdsRawText(node *Node) bool {
	if s.Syntax == Vue && len(s.open) == 0 {
		return node.Tag != "template" || !among(node.literal("lang"), " html")
	}
	return among(node.Tag, "script style") || s.Syntax == HTML && among(node.Tag, "textarea title")
}

func (s *scanner) skipRawText(tag string) {
	for !s.isStuck {
		if before := s.through("</"); !s.isStuck {
			if s.at = before.End; s.tagAhead() == tag {
				return
			}
			s.at++
		}
	}
}

func (s *scanner) addStyle(node *Node) {
	if node.Inner == (edit.Span{}) {
		return
	}
	scoped := s.Syntax == Vue && node.Attr("scoped") != nil ||
		s.Syntax == Svelte && node.Attr("global") == nil ||
		s.Syntax == Astro && node.Attr("is:global") == nil && node.Attr("is:inline") == nil
	s.Styles = append(s.Styles, Style{node.Inner, scoped, s.Syntax == Vue && node.Attr("module") != nil})
}

func (s *scanner) addScript(node *Node) {
	if node.Inner == (edit.Span{}) || !among(node.literal("type"), " module text/javascript text/typescript") {
		return
	}
	name := typeScript
	if among(node.literal("lang"), "tsx jsx") {
		name += "x"
	}
	s.blocks = append(s.blocks, block{node.Inner, name, len(s.open) == 0 && (s.Syntax == Vue || s.Syntax == Svelte)})
}

// literal returns the text that an attribute's value opens with.
func (n *Node) literal(name string) string {
	if attr := n.Attr(name); attr != nil && len(attr.Parts) > 0 {
		return attr.Parts[0].Text
	}
	return ""
}

// among reports whether word is in a list whose words are set apart by single spaces.
// A list that opens with a space holds the empty word.
func among(word, list string) bool {
	for listed := range strings.SplitSeq(list, " ") {
		if listed == word {
			return true
		}
	}
	return false
}

// IsVoid reports whether an HTML tag never has children.
func IsVoid(tag string) bool {
	return among(tag, "area base br col embed hr img input link meta param source track wbr")
}

func mayStayOpen(tag string) bool {
	return among(tag, "html head body p li dt dd option optgroup rt rp caption colgroup thead tbody tfoot tr td th")
}

// endsBefore reports whether an open tag is closed by the start of the next one.
func endsBefore(open, next string) bool {
	switch open {
	case "p":
		return among(next, "address article aside blockquote dd details div dl dt fieldset figcaption figure footer form "+
			"h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre section table td th tr ul")
	case "li", "optgroup":
		return next == open
	case "dt", "dd":
		return among(next, "dt dd")
	case "rt", "rp":
		return among(next, "rt rp")
	case "option":
		return among(next, "option optgroup")
	case "td", "th":
		return among(next, "td th tr tbody tfoot")
	case "tr":
		return among(next, "tr tbody tfoot")
	case "caption", "colgroup", "thead", "tbody":
		return among(next, "thead tbody tfoot")
	default:
		return open == "head" && next == "body"
	}
}
