package stamp

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/page"
)

var written = regexp.MustCompile(` data-s2c="([^"]*@[0-9a-f]{8})"`)

// expect checks that stamps go just where marked has a §, and that each names a tag's start.
func expect(t *testing.T, path, marked string) {
	t.Helper()
	for _, marked := range []string{marked, edit.BOM + strings.ReplaceAll(marked, "\n", "\r\n")} {
		text := []byte(strings.ReplaceAll(marked, "§", ""))
		got := string(Add(path, text))
		if places := written.ReplaceAllString(got, "§"); places != marked {
			t.Errorf("%s:\n got %q\nwant %q", path, places, marked)
		}
		lines := strings.Split(edit.Plain(text), "\n")
		for _, match := range written.FindAllStringSubmatch(got, -1) {
			stamp, _ := page.ParseStamp(html.UnescapeString(match[1]))
			if stamp.File != path || stamp.Version != page.Version(text) || lines[stamp.Line-1][stamp.Column-1] != '<' {
				t.Errorf("%s: %s is no tag's place", path, match[1])
			}
		}
	}
}

func TestStampNamesLineAndByteColumn(t *testing.T) {
	text := "const a =\n  <p>é<b /></p>"
	want := strings.ReplaceAll("const a =\n  <p data-s2c=\"a.tsx:2:3@V\">é<b data-s2c=\"a.tsx:2:8@V\" /></p>", "V", page.Version([]byte(text)))
	if got := string(Add("a.tsx", []byte(text))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJSX(t *testing.T) {
	expect(t, "a.tsx", `const a = <div id="a" {...props}§><hr§/>{list.map((x) => <li key={x}§>{x}</li>)}</div>`)
	expect(t, "a.tsx", `const a = <><Fragment><Card icon={<i§ />} /><ui.div /><motion.p /><my-tag /></Fragment></>`)
	expect(t, "a.tsx", "const a = <div\n  id=\"a\"§ // why\n><p§ // why\n/></div>")
	expect(t, "a.jsx", `const a = <mesh><group /><line /><path /><audio /><text /><color attach="background" /></mesh>`)
	expect(t, "a.jsx", `const a = <svg§><title>t</title><line§ />{on && <path§ />}</svg>, b = <audio controls§ />`)
	expect(t, "a.jsx", `const a = <html><head><meta /><style /></head><body§><script /></body></html>`)
	expect(t, "a.tsx", `const a = "<p>", b = <p data-s2c="mine" /> /* <p> */`)
	expect(t, "a.ts", `const a = <b>c`)
}

func TestTemplates(t *testing.T) {
	expect(t, "a.vue", "<script setup>\nconst a = '<p>'\n</script>\n<template>\n<template v-if=\"a\"><slot /><Card><p v-bind=\"$attrs\"§>{{ a <b }}</p></Card></template>\n"+
		"<ul v-else§><li v-for=\"x in a\"§ /></ul>\n</template>\n<style>p {}</style>")
	expect(t, "a.svelte", "<svelte:head><title>a</title></svelte:head>\n{#each a as x}<p {...x}§>a</p>{:else}<i§>none</i>{/each}{#snippet b()}<b§>b</b>{/snippet}")
	expect(t, "a.svelte", "{#if a}<p§>a</p>{:else}<Card />{/if}{#await a}<i§>a</i>{:then b}<b§>b</b>{:catch c}<u§>c</u>{/await}")
	expect(t, "a.astro", "---\nconst a = [1]\n---\n<Fragment><ul§>{a.map((x) => <li§>{x && <b§>b</b>}</li>)}</ul></Fragment><slot />")
	expect(t, "a.html", "<!doctype html>\n<head><title><p></title></head>\n<body§><!-- <p> --><P class=a§>a<img src=\"a\"§ /><script>'<p>'</script>")
}

func TestPathStaysText(t *testing.T) {
	const name = "(shop)/[id]/é {a} \"b\" 'c' `${d}` &amp; <e>\\\t"
	expect(t, name+".tsx", "const a = <p§ />")
	expect(t, name+".vue", "<template><p§ /></template>")
	for _, extension := range []string{".svelte", ".astro", ".html"} {
		expect(t, name+extension, "<p§></p>")
	}
}

func TestWhatDoesNotParseIsUnchanged(t *testing.T) {
	expect(t, "a.tsx", "const a = <p></p>; const = ")
	expect(t, "a.vue", "<template><p></p><div></template>")
	expect(t, "a.svelte", "<p></p><div")
	expect(t, "a.md", "<p></p>")
}
