package markup

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"s2c/internal/edit"
	"s2c/internal/source/script"
)

// printed spells a tree with its decoded text and the kinds of its expressions.
func printed(f *File, nodes ...*Node) string {
	var words []string
	for _, n := range nodes {
		inside := printed(f, n.Children...)
		switch n.Kind {
		case Text:
			words = append(words, fmt.Sprintf("%q", n.Text))
		case Expression:
			words = append(words, "{"+printedCode(f, n.Expr)+"}")
		case Choice:
			words = append(words, "choice("+inside+")")
		case Branch:
			words = append(words, "when["+n.Expr.Text()+"]("+inside+")")
		case Each:
			words = append(words, fmt.Sprintf("each[%s|%s|%s](%s)", printedCode(f, n.Item), n.Index.Text(), n.Expr.Text(), inside))
		case Snippet, Const:
			words = append(words, fmt.Sprintf("let[%s%s|%s](%s)", n.Tag, n.Item.Text(), n.Expr.Text(), inside))
		default:
			head := n.Tag
			for _, attr := range n.Attrs {
				head += " " + attr.Name + "=" + printed(f, attr.Parts...)
			}
			words = append(words, "<"+head+">("+inside+")")
		}
	}
	return strings.Join(words, " ")
}

func printedCode(f *File, code *script.Node) string {
	switch {
	case code == nil:
		return ""
	case f.JSX(code) != nil:
		return printed(f, f.JSX(code))
	case code.Is("identifier"):
		return code.Text()
	}
	for n := range code.All() {
		if f.JSX(n) != nil {
			return code.Kind + ":" + printed(f, f.JSX(n))
		}
	}
	return code.Kind + ":" + code.Text()
}

func expectTree(t *testing.T, path, source, want string) {
	t.Helper()
	if path == "a.vue" {
		source = "<template>" + source + "</template>"
	}
	for _, text := range []string{source, edit.BOM + strings.ReplaceAll(source, "\n", "\r\n")} {
		f, err := Parse(path, []byte(text))
		if err == nil {
			err = Check(path, []byte(text))
		}
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		var got string
		if f.Template != nil {
			got = printed(f, f.Template.Children...)
		} else {
			got = printedCode(f, f.Scripts[0].Children[0].Children[0])
		}
		if got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestJSX(t *testing.T) {
	expect := func(source, want string) { t.Helper(); expectTree(t, "a.tsx", source, want) }
	expect("<p>\n  One\n  two\n</p>", `<p>("One two")`)
	expect("<p>Hi <b>you</b> there\n{x}</p>", `<p>("Hi " <b>("you") " there" {x})`)
	expect("<p>{a} {b}\n{c}{' '}</p>", `<p>({a} " " {b} {c} {string:' '})`)
	expect("<p>R&D &amp; &lt;&#123;&nbsp;&notes; &copy</p>", `<p>("R&D & <{\u00a0&notes; &copy")`)
	expect("<p>a {/* note */} b</p>", `<p>("a " " b")`)
	expect(`<A.B c="?a=1&b=&quot;" d={e} f {...g} h=<i/> />`, `<A.B c="?a=1&b=\"" d={e} f= ...={g} h={<i>()}>()`)
	expect("<>{on && <b>x</b>}</>", `<>({binary_expression:<b>("x")})`)
}

func TestVue(t *testing.T) {
	expect := func(source, want string) { t.Helper(); expectTree(t, "a.vue", source, want) }
	expect("<p>\n  Hi {{ a <b }}{{c}} { d }</p>", `<p>(" Hi " {binary_expression:a <b} {c} " { d }")`)
	expect(`<A :b="{c: d > 1}" v-bind:e='f' v-bind="g" :h @i="j++; k()" l=m />`,
		`<A b={object:{c: d > 1}} e={f} ...={g} h={h} @i="j++; k()" l="m">()`)
	expect("<a v-if=\"x\"/>\n<!-- c -->\n<b v-else-if=\"y\"/> <i v-else/><u v-if=\"z\"/>",
		`choice(when[x](<a>()) when[y](<b>()) when[](<i>())) choice(when[z](<u>()))`)
	expect(`<li v-for="({ a }, i) in list" v-if="on" :key="a"/>`, `choice(when[on](each[object_pattern:{ a }|i|list](<li key={a}>())))`)
	expect(`<li v-for="n of [1, 2]"/><li v-for="(v, k, i) in o"/>`, `each[n||[1, 2]](<li>()) each[v|k|o](<li>())`)
	expect(`<A><template v-slot:top="{ b }">x</template><template #end/></A>`, `<A>(<template #top={object_pattern:{ b }}>("x") <template #end=>())`)
	expect(`<Input>a</Input><input><p v-pre>{{ b }}</p>`, `<Input>("a") <input>() <p v-pre=>("{{ b }}")`)
}

func TestSvelte(t *testing.T) {
	expect := func(source, want string) { t.Helper(); expectTree(t, "a.svelte", source, want) }
	expect(`<a onclick={() => x > 1} class="b {c ? "d" : '}'}" {e} {...f} class:g />`,
		`<a onclick={arrow_function:() => x > 1} class="b " {ternary_expression:c ? "d" : '}'} e={e} ...={f} class:g=>()`)
	expect(`{#if a<b}x{:else if c}y{:else}<i/>{/if}`, `choice(when[a<b]("x") when[c]("y") when[](<i>()))`)
	expect(`{#each xs as { a }, i (a)}{a}{i}{:else}none{/each}`, `each[object_pattern:{ a }|i|xs]({a} {i})`)
	expect(`{#each [1] as const as n}{@const m = n}{m}{/each}`, `each[n||[1] as const](let[m|n]() {m})`)
	expect(`{#snippet row(a, b)}<li>{a}{/snippet}{@render row(1)}`, `let[row(a, b)|](<li>({a})) {call_expression:row(1)}`)
	expect(`{#await p}wait{:then v}{v}{/await}{#key k}x{/key}`, `choice(when[p]("wait") when[]({v})) <>("x")`)
	expect("{`a${b}}`}{/}/.test(c)}", "{template_string:`a${b}}`} {call_expression:/}/.test(c)}")
	expect(`<a bind:b={c, d} e={f} />`, `<a bind:b={sequence_expression:c, d} e={f}>()`)
}

func TestAstro(t *testing.T) {
	expect := func(source, want string) { t.Helper(); expectTree(t, "a.astro", source, want) }
	expect("---\nimport a from 'a'\nif (a) return a\n---\n<p>{a}</p>", `<p>({a})`)
	expect("{xs.map((x) => (\n<li>It's {x.on && <b>{x}</b>}</li>\n))}", `{call_expression:<li>("It's " {binary_expression:<b>({x})})}`)
	expect("{on && (\n<!-- note -->\n<a/>\n<br>\n)}", `{binary_expression:<>(<a>() <br>())}`)
	expect("{a <b}{/* note */}<>x</>", `{binary_expression:a <b} <>("x")`)
	expect("<a b=`c${d}` e=\"{f}\" class:list={[g]} {h} />", "<a b={template_string:`c${d}`} e=\"{f}\" class:list={array:[g]} h={h}>()")
}

func TestHTML(t *testing.T) {
	expect := func(source, want string) { t.Helper(); expectTree(t, "a.html", source, want) }
	expect("<!doctype html><UL><li>a\n<li>{b} < c</ul>", `<ul>(<li>("a ") <li>("{b} < c"))`)
	expect("<p>a<div>b</div><img src=a/b.png><br/>", `<p>("a") <div>("b") <img src="a/b.png">() <br>()`)
	expect("<table><tr><td>a<td>b<tr><td>c</table>", `<table>(<tr>(<td>("a") <td>("b")) <tr>(<td>("c")))`)
	expect("<script>if (a <b) c('</p>')</script><style>a>b{}</style><pre> a\n b</pre>", `<pre>(" a\n b")`)
}

func TestSpans(t *testing.T) {
	f, err := Parse("a.vue", []byte("<script setup>const a = 1</script><template><p v-if=\"a\" b=\"c\" >\n  d e\n</p></template><style scoped>p{}</style>"))
	if err != nil {
		t.Fatal(err)
	}
	p := f.Template.Children[0].Children[0].Children[0]
	got := fmt.Sprintf("%s|%s|%s|%s|%s|%v", f.Scripts[0].Text(), f.Text[p.Start:p.AttrsEnd], p.Inner.Of(f.Text),
		p.Children[0].Of(f.Text), f.Styles[0].Of(f.Text), f.Styles[0].Scoped)
	if want := "const a = 1|<p v-if=\"a\" b=\"c\"|\n  d e\n|d e|p{}|true"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCheck(t *testing.T) {
	expectFault := func(path, source, want string) {
		t.Helper()
		if err := Check(path, []byte(source)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
	expectFault("a.tsx", "\n<a></b>", "line 2: Unexpected closing")
	expectFault("a.vue", "<template>\n<div></template>", "line 2: <div> is not closed")
	expectFault("a.vue", "<template><a v-else/></template>", "line 1: v-else follows no v-if")
	expectFault("a.vue", "<template>{{ a }}\n\n{{ b c }}</template>", "line 3: Expected")
	expectFault("a.vue", "<script>\nlet = = 1</script>", "line 2: Unexpected")
	expectFault("a.html", "<p class=\"a>x</p>\n<p class=\"b\">y</p>", "line 1: the value of class has no closing quote")
	expectFault("a.svelte", "{#if a}\n<p>", "line 1: {#if} is not closed")
	expectFault("a.svelte", "{/each}", "line 1: {/each} is out of place")
	expectFault("a.astro", "<p>{a</p>", "line 1: } is missing")
	expectFault("a.astro", "---\nlet a", "line 1: --- is missing")
	expectFault("a.html", "<a b=\"c>", "line 1: the value of b has no closing quote")
	expectFault("a.html", "<b></b></i>", "line 1: </i> closes nothing")
	expectFault("a.html", strings.Repeat("<b>", 2*deepest), "line 1: markup is nested too deeply")
}

func TestAnyInputEndsWithSpansInsideTheFile(t *testing.T) {
	pieces := strings.Split(`<a|<p>|</p>|<li>|</a>|>|/>|<>|</>|<template>|</template>|<script>|</script>|<!--|-->|{|}|{{|}}|(|)|[|"|'|\|=| |x|,|/|---`+
		"|\n|`|${|{#if |{:else}|{/if}|{#each | as |{/each}|{#snippet |{@const | v-if=| v-for=\"| in | :b| #c=|&&", "|")
	rapid.Check(t, func(t *rapid.T) {
		text := []byte(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
		for _, path := range []string{"a.tsx", "a.vue", "a.svelte", "a.astro", "a.html"} {
			if f, err := Parse(path, text); err == nil && f.Template != nil {
				printed(f, f.Template)
			} else if err != nil && Check(path, text) == nil {
				t.Fatalf("%s: Check accepts what Parse does not: %v", path, err)
			}
		}
	})
}
