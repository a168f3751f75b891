package render

import (
	"slices"
	"testing"
)

const kit = `
import { clsx } from 'clsx'; import { twMerge } from 'tailwind-merge'; import { cva } from 'class-variance-authority'
import { Slot } from '@radix-ui/react-slot'
const cn = (...inputs) => twMerge(clsx(inputs))
const look = cva('base', {
  variants: { size: { sm: 'small', lg: 'large' }, wide: { true: 'wide' } },
  compoundVariants: [{ size: 'lg', wide: true, class: 'huge' }],
  defaultVariants: { size: 'sm' },
})
const Merged = ({ className, size, wide, asChild, ...props }) => {
  const Tag = asChild ? Slot : 'p'
  return <Tag className={cn(look({ size, wide, className }))} {...props}/>
}
const Joined = ({ className = '' }) => <p className={['own', className].filter(Boolean).join(' ')}/>
const Passed = (props) => <Joined {...props}/>
const Closed = (props) => <p {...props} className="own"/>
const Replaced = (props) => <p className="own" {...props}/>
`

func TestClasses(t *testing.T) {
	for tag, want := range map[string]string{
		`<p className={cn('a', on && 'b', { c: true, d: on, e: false }, ['f'])}/>`: `a | b? | c | d? | f`,
		"<p className={`card${on ? ' on' : ''} ${user.class}`}/>":                  `card | on? | _`,
		"<p className={`a btn-${'lg'} text-${user.tone}-500 b`}/>":                 `a | btn-lg! | _ | b`,
		`<p className={{ ok: 'green', bad: 'red' }[user.state]}/>`:                 `green? | red?`,
		`<Merged/>`:                                   `base | small`,
		`<Merged size="lg" wide className="x"/>`:      `base | large | wide | huge | x^1`,
		`<Merged size={user.size}/>`:                  `base | small? | large?`,
		`<Merged asChild><p className="x"/></Merged>`: `base | small | x^1`,
		`<Passed className="x"/>`:                     `own | x^2`,
		`<Replaced/>`:                                 `own`,
		`<Replaced className="x"/>`:                   `x^1`,
	} {
		_, view := renderArchive(page(kit, "return "+tag))
		if _, trace := find(t, view, "p"); spell(trace.Classes) != want {
			t.Errorf("%s has %s, want %s", tag, spell(trace.Classes), want)
		}
	}
}

func TestWhetherACallTakesAClass(t *testing.T) {
	for tag, want := range map[string]Call{
		`<Merged/>`:   {IsRoot: true, TakesClass: true, Merges: true},
		`<Joined/>`:   {IsRoot: true, TakesClass: true},
		`<Passed/>`:   {IsRoot: true, TakesClass: true},
		`<Closed/>`:   {IsRoot: true},
		`<Replaced/>`: {IsRoot: true},
	} {
		_, view := renderArchive(page(kit, "return "+tag))
		_, trace := find(t, view, "p")
		got := trace.Calls[len(trace.Calls)-1]
		if got.Place = (Place{}); got != want {
			t.Errorf("%s gives %+v, want %+v", tag, got, want)
		}
	}
}

func TestOtherStyling(t *testing.T) {
	top := "import s from './a.module.css'; import styled from 'styled-components'\n" +
		"const Base = styled.p<{ on: boolean }>`gap: 1px; color: ${p => p.c};`\nconst Box = styled(Base).attrs({})`margin: 0;`"
	_, view := renderArchive(page(top, "return <Box className={`${s.card} ${on ? s['is-on'] : ''}`} style={{ fontSize: 12, top: user.y }}/>") +
		"-- a.module.css --\n.card {}")
	_, trace := find(t, view, "p")
	if want := []ModuleClass{{"a.module.css", "card", false}, {"a.module.css", "is-on", true}}; !slices.Equal(trace.Modules, want) {
		t.Errorf("modules are %v, want %v", trace.Modules, want)
	}
	if got, want := spell(trace.CSS), "gap: 1px; color: | _ | ; | margin: 0;"; got != want {
		t.Errorf("CSS is %s, want %s", got, want)
	}
	if size, top := trace.Inline[0], trace.Inline[1]; size.Name != "font-size" || size.Value.Text() != "12" || top.Value != nil {
		t.Errorf("inline styles are %+v", trace.Inline)
	}
	if !slices.Equal(view.Sheets, []string{"a.module.css"}) {
		t.Errorf("sheets are %v", view.Sheets)
	}
}
