package retouch

func react() files {
	return files{
		"src/main.tsx":  "import App from \"./App\"\nimport \"./index.css\"\n",
		"src/index.css": "@import \"tailwindcss\";\n@theme {\n  --color-primary: #0F766E;\n  --radius-card: 12px;\n}\n",
		"src/App.tsx": `import { Home } from "./Home"
import { About } from "./About"
export default () => <Routes><Route path="/" element={<Home />} /><Route path="/about/:id" element={<About />} /></Routes>
`,
		"src/words.ts": "export const slogan = \"Made to last\"\n",
		"src/Button.tsx": `import { cn } from "./cn"
export function Button({ className, children }: ComponentProps<"button">) {
  return <button className={cn("rounded bg-black px-4", className)}>{children}</button>
}
`,
		"src/Footer.tsx": `export const Footer = () => (
  <footer className="p-2">
    <small>All rights reserved</small>
    <i>Since 1999</i>
  </footer>
)
`,
		"src/About.tsx": `import { Button } from "./Button"
import { Footer } from "./Footer"
import { slogan } from "./words"
export const About = () => (
  <main>
    <em>{slogan}</em>
    <Button>Start</Button>
    <Footer />
  </main>
)
`,
		"src/Home.tsx": `import { Link } from "react-router"
import { Star } from "lucide-react"
import { Button } from "./Button"
import { Footer } from "./Footer"
import { slogan } from "./words"

const plans = [
  { id: "free", name: "Free" },
  { id: "pro", name: "Pro" },
  { id: "team", name: "Team" },
]

export function Home() {
  const { user, orders } = useSession()
  return (
    <main className="flex flex-col gap-4">
      <header className="relative flex p-4">
        <h1 className="text-xl">Our plans</h1>
        <p>Read the <Link className="underline" to="/terms">terms</Link> first</p>
        <h2>Hello {user.name}, welcome</h2>
        <em>{slogan}</em>
        <Star className="size-4" />
        <b className="absolute top-2 right-4">New</b>
      </header>
      <ul>
        {plans.map((plan) => (
          <li key={plan.id} className="bg-white p-4 shadow">
            <h3>{plan.name}</h3>
            <span className="text-sm">Monthly</span>
          </li>
        ))}
      </ul>
      <ol>{orders.map((order) => <li className="p-1">{order.title}</li>)}</ol>
      <section>
        <Button>Start</Button>
        <Button>Stop</Button>
      </section>
      <Footer />
    </main>
  )
}
`,
	}
}

// plainReact has a stylesheet and a CSS module in place of Tailwind.
func plainReact() files {
	return files{
		"src/main.tsx":       "import App from \"./App\"\nimport \"./index.css\"\n",
		"src/index.css":      ":root {\n  --brand: #0F766E;\n}\n.note {\n  padding: 8px;\n}\n.pin {\n  position: absolute;\n  left: 1rem;\n  bottom: 4px;\n}\n",
		"src/App.module.css": ".card {\n  padding: 16px;\n}\n.title {\n  color: #111111;\n}\n",
		"src/App.tsx": `import styles from "./App.module.css"
const tags = ["new", "hot", "old"]
export default function App() {
  return (
    <main>
      <h1 className={styles.title}>Tags</h1>
      <p className="note">First</p>
      <p className="note">Second</p>
      <b className="pin">Pin</b>
      {tags.map((tag) => (
        <div key={tag} className={styles.card}>{tag}</div>
      ))}
    </main>
  )
}
`,
	}
}

const plansScript = `const plans = [
  { id: 'free', name: 'Free' },
  { id: 'pro', name: 'Pro' },
  { id: 'team', name: 'Team' },
]
`

// templates returns the same page in each template syntax, styled by Tailwind or by a rule of its own.
func templates(tailwind bool) map[string]files {
	class, style, manifest := "card", "<style>\n.card {\n  padding: 16px;\n}\n</style>\n", "{}"
	if tailwind {
		class, style, manifest = "flex p-4", "", `{"dependencies": {"tailwindcss": "4"}}`
	}
	return map[string]files{
		"vue": {
			"package.json": manifest, "src/main.ts": "import App from './App.vue'\n",
			"src/App.vue": "<script setup>\n" + plansScript + `</script>
<template>
  <main>
    <h1>Our plans</h1>
    <div v-for="plan in plans" :key="plan.id" class="` + class + `">{{ plan.name }}</div>
  </main>
</template>
` + style,
		},
		"svelte": {
			"package.json": manifest,
			"src/routes/+page.svelte": "<script>\n" + plansScript + `</script>
<main>
  <h1>Our plans</h1>
  {#each plans as plan (plan.id)}
    <div class="` + class + `">{plan.name}</div>
  {/each}
</main>
` + style,
		},
		"astro": {
			"package.json": manifest,
			"src/pages/index.astro": "---\n" + plansScript + `---
<main>
  <h1>Our plans</h1>
  {plans.map((plan) => (
    <div class="` + class + `">{plan.name}</div>
  ))}
</main>
` + style,
		},
	}
}
