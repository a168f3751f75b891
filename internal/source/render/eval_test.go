package render

import "testing"

func TestValues(t *testing.T) {
	for _, c := range []struct{ top, body, want string }{
		{``, `return <p>Hi {user.name}, {2 + 1} new</p>`, `p("Hi _, 3 new")`},
		{`const a = { b: ['x', 'y'] } as const`, `return <p>{a.b[1] + '!'}</p>`, `p("y!")`},
		{`const base = { a: 'A', b: 'B' }`, `const { a, c = 'C', ...rest } = { ...base }; return <p>{a}{c}{rest.b}{rest.a}</p>`, `p("ACB")`},
		{`enum Tab { Home = 'Start' }`, `return <p>{Tab.Home.toUpperCase()}</p>`, `p("START")`},
		{``, `const [n] = useState('a'); const m = useMemo(() => 'b', []); return <p>{n}{m}</p>`, `p("_b")`},
		{``, `return <p>{on ? 'On' : 'Off'}</p>`, `p("On"? "Off"?)`},
		{``, `return <p>{user.name ?? 'Guest'}</p>`, `p("_"? "Guest"?)`},
		{``, `return <p>{on && <b/>}{false && <i/>}{1 < 2 ? <u/> : <s/>}</p>`, `p(b? u)`},
		{``, `if (on) return <a/>; if (!user) { return null } return <b/>`, `a? b?`},
		{`function pick(k) { switch (k) { case 'a': case 'b': return <a/>; default: return <b/> } }`, `return <p>{pick('a')}{pick('z')}{pick(on)}</p>`, `p(a b a? b?)`},
		{``, `switch (on) { case 1: return <a/>; case 2: return <b/>; default: return <a/>; }`, `a? b?`},
		{`const labels = { ok: 'Fine', bad: 'Broken' }`, `return <p>{labels[user.state]}</p>`, `p("Fine"? "Broken"?)`},
		{``, `let label = 'Save'; if (on) label = 'Saving'; return <p>{label}</p>`, `p("Save"? "Saving"?)`},
		{``, `const cells = []; for (const r of rows) cells.push(<td>{r}</td>); return <tr>{cells}</tr>`, `tr(td?*("_"))`},
		{`const a = b, b = a; const f = (n) => f(n + 1)`, `return <p>{a}{f(0)}</p>`, `p("_")`},
		{``, `return React.createElement('p', null, 'Hi')`, `p("Hi")`},
		{``, `return <form><input placeholder="Email"/><input type="hidden"/><b className="sr-only">x</b><style>x</style><svg><path/></svg></form>`, `form(input("Email") vector)`},
	} {
		expectOutline(t, page(c.top, c.body), c.want)
	}
}

func TestLists(t *testing.T) {
	const top = `const tabs = [{ name: 'A', isNew: true }, { name: 'B' }, { name: 'C' }]`
	for list, want := range map[string]string{
		`tabs.map(({ name }, i) => <li>{i + 1}. {name}</li>)`:               `li("1. A") li("2. B") li("3. C")`,
		`tabs.filter(t => !t.isNew).map(t => <li>{t.name}</li>)`:            `li("B") li("C")`,
		`tabs.filter(t => t.name !== user).slice(0, 2).map(t => <li/>)`:     `li? li? li?`,
		`tabs.slice(-1).map(t => <li>{t.name}</li>)`:                        `li("C")`,
		`Object.entries({ a: 'x' }).map(([k, v]) => <li>{k}={v}</li>)`:      `li("a=x")`,
		`Array.from({ length: 2 }, (_, i) => <li>{i}</li>)`:                 `li("0") li("1")`,
		`[...Array(2)].map(() => <li/>)`:                                    `li li`,
		`rows.filter(Boolean).map(row => <li key={row.id}>{row.name}</li>)`: `li*("_")`,
		`(rows ?? []).map(row => <li/>)`:                                    `li?*`,
	} {
		expectOutline(t, page(top, "return <>{"+list+"}</>"), want)
	}
}

func TestComponents(t *testing.T) {
	for _, c := range []struct{ top, body, want string }{
		{`const Card = ({ title = 'None', children }) => <div><h2>{title}</h2>{children}</div>`, `return <Card>Body</Card>`, `div(h2("None") "Body")`},
		{`const B = withTheme(React.memo(React.forwardRef((props, ref) => <b {...props}/>)))`, `return <B>x</B>`, `b("x")`},
		{`function Card(p) { return <div {...p}/> }; Card.Head = () => <h1/>`, `return <Card><Card><Card.Head/></Card></Card>`, `div(div(h1))`},
		{`class Old extends React.Component { render() { return <p>{this.props.a}</p> } }`, `return <Old a="x"/>`, `p("x")`},
		{`const Tree = ({ node }) => <ul>{node.kids.map(k => <Tree node={k}/>)}</ul>`, `return <Tree node={user}/>`, `ul`},
		{`const List = ({ children }) => <ul>{children('x')}</ul>`, `return <List>{v => <li>{v}</li>}</List>`, `ul(li("x"))`},
		{`import { Link, Menu, ThemeProvider } from 'kit'`, `return <ThemeProvider><Link>Go</Link><Menu.Item label="Copy"/></ThemeProvider>`, `Link("Go") Menu.Item("Copy")`},
		{`import { Close } from 'kit'`, `return <Close render={<button/>}>Done</Close>`, `button("Done")`},
		{
			`const Words = createContext(null); const all = { en: { hi: 'Hi' }, fr: { hi: 'Salut' } }
			function Give({ children }) { const [lang] = useState('en'); return <Words.Provider value={{ say: k => all[lang][k] }}>{children}</Words.Provider> }`,
			`const { say } = useContext(Words); return <Give><p>{say('hi')}</p></Give>`, `p("Hi")`,
		},
		{`import { motion } from 'motion/react'`, `return <motion.div>x</motion.div>`, `div("x")`},
		{
			`import { Trash2, Route as Way, XCircleIcon } from 'lucide-react'; import { FaGithub } from 'react-icons/fa'; const nav = [{ icon: Way }]`,
			`return <><Trash2/><XCircleIcon/><FaGithub/>{nav.map(n => <n.icon/>)}<user.icon/><Icon name="lucide:arrow-up"/><i className="size-4 i-lucide-x"/></>`,
			`icon:trash-2 icon:x-circle icon:github icon:route icon: icon:arrow-up icon:x`,
		},
	} {
		expectOutline(t, page(c.top, c.body), c.want)
	}
}
