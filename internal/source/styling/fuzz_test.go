package styling

import (
	"testing"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/tokens"
)

// exercise renders and styles a project, and wants every span and every edit to lie inside its file.
func exercise(t *testing.T, p project) {
	styler, view := p.show(t, Viewport{})
	for e, trace := range view.Traces {
		if trace.Markup != nil && !(edit.Span{End: len(trace.File.Text)}).Holds(trace.Markup.Span) {
			t.Fatalf("%v is outside the file", trace.Markup.Span)
		}
		if len(view.Traces) > 50 {
			continue
		}
		for property, to := range map[element.Property]string{element.Gap: "20", element.Fill: "#123456", element.FontSize: "18"} {
			edits, _ := styler.Edits(view, e, property, e.Get(property), value(to))
			for _, candidate := range edits {
				p.with(t, candidate.Patch)
			}
		}
	}
}

func FuzzPage(f *testing.F) {
	names := []string{"Page.tsx", "Page.vue", "Page.svelte", "Page.astro", "Page.html"}
	f.Add(uint8(0), "const a=[{n:'x'}],B=({c='p-2',...r})=><b className={clsx(c,{'gap-1':r.on})} {...r}/>;export default()=><p style={{gap:4}} className={`flex ${a?'p-1':''}`}>{a.map((x,i)=><B key={i}>{x.n+1}</B>)}&amp;</p>")
	f.Add(uint8(0), "const a=[a,a],o={o,...o};export default()=><p className={clsx(a)} style={o}>{o.o}</p>")
	f.Add(uint8(0), "const S=styled.p`gap:${p=>p.g}px`,v=cva('a',{variants:{s:{m:'p-1'}}});export default function P(){switch(x){case 1:return <S/>};return <i className={v({s:'m'})}>{'a b'.split(' ').slice(1).join()}</i>}")
	f.Add(uint8(1), `<script setup>const a=[1]</script><template><p v-for="(x,i) in a" :class="[{b:x}]" class="flex">{{x}}</p><b v-if="a"/><i v-else #d="{y}"/></template><style scoped>.b{gap:1px}</style>`)
	f.Add(uint8(2), `<script>let {a=[1]}=$props()</script>{#each a as {x},i (x)}<p class:b={x} style:gap="1px">{x}</p>{:else}y{/each}{#snippet s(z)}{z}{/snippet}{@render s(1)}{#if a}b{:else if c}d{/if}`)
	f.Add(uint8(3), "---\nconst a=[1]\n---\n<ul class:list={['flex']}>{a.map(x=><li>{x}</li>)}</ul><slot/>")
	f.Add(uint8(4), `<!doctype html><style>p>b,#a{padding:1px 2px}</style><body><p style="gap:1px" class=a>x<br>y<b>z</b><li>w`)
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		name := names[int(kind)%len(names)]
		_ = markup.Check(name, []byte(text)) // a file that was broken from the start is rendered all the same
		exercise(t, project{name: text})
	})
}

func FuzzSheet(f *testing.F) {
	f.Add(":root{--a:#fff;--b:hsl(var(--c)/.5);--c:0 0% 1%;font-size:62.5%}.dark{--a:oklch(.5 .1 20)}@theme{--spacing:4px}", "flex gap-2 bg-(--a) md:p-[3px]")
	f.Add("$g:4px;.a{display:flex;gap:calc($g*2);&>p,:is(b)[x=y]{font:600 1rem/2 A;@apply p-1}@media(min-width:1px){background:var(--a,red)!important}}", "a -mt-1 shadow-[0_1px_red] bg-red-500/50")
	f.Fuzz(func(t *testing.T, sheet, classes string) {
		p := project{"Page.tsx": `import './a.scss';export default()=><div className="` + classes + `"><p>x</p></div>`, "a.scss": sheet}
		set, err := tokens.Read([]string{"a.scss"}, p.Read, nil)
		if err != nil {
			return
		}
		exercise(t, p)
		for _, token := range set.Tokens().List {
			patch, refusal := set.SetToken(tokens.Edit{Name: token.Name, Value: value("#123456"), Own: []element.Theme{""}, Default: true, Paired: func(string) bool { return true }})
			if refusal != nil {
				continue
			}
			for _, edited := range []project{p.with(t, patch), p.with(t, set.RemoveToken(token.Name))} {
				if _, err := tokens.Read([]string{"a.scss"}, edited.Read, nil); err != nil && edited["a.scss"] != "" {
					t.Fatalf("%v in %q", err, edited["a.scss"])
				}
			}
		}
	})
}
