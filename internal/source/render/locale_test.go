package render

import "testing"

const namespaces = `
-- locales/en/common.json --
{"save": "Save", "nav.home": "Home", "item_one": "One item", "item_other": "{{count}} items"}
-- locales/en/shop.json --
{"save": "Keep", "cart": {"title": "Cart of {{name}}!"}}
-- locales/de/common.json --
{"save": "Speichern"}
`

func TestMessages(t *testing.T) {
	for _, c := range []struct{ body, locales, want string }{
		{`const { t } = useTranslation(); return <p>{t('save')} {t('nav.home')} {t('shop:save')}</p>`, namespaces, `p("Save Home Keep")`},
		{`const { t } = useTranslation('shop'); return <p>{t('save')} {t('nav.home')}</p>`, namespaces, `p("Keep _")`},
		{`const [t] = useTranslation(['shop'], { keyPrefix: 'cart' }); return <p>{t('title', { name })}</p>`, namespaces, `p("Cart of _!")`},
		{`const shop = useT('shop'), t = key => shop(key); return <p>{t('save')}</p>`, namespaces, `p("Keep")`},
		{`return <p>{i18n.t('item', { count })}</p>`, namespaces, `p("_ items"? "One item"?)`},
		{`const { t } = useTranslation(); return <p>{t(on ? 'save' : 'nav.home')}<b>{t('new', 'Fresh')}</b></p>`, namespaces, `p("Save"? "Home"? b("Fresh"))`},
		{`const t = useTranslations('Hero'); return <p>{t('title')}</p>`, "-- messages/en.json --\n" + `{"Hero": {"title": "Hi {name}"}}`, `p("Hi _")`},
		{`const { t } = useLanguage(); return <p>{t.hero.title}</p>`, "-- i18n/en.ts --\nexport const en = { hero: { title: 'Hi' } }", `p("Hi")`},
		{`const { t } = useLanguage(); return <p>{t('a.b')}</p>`, "-- i18n/ui.ts --\nexport const ui = { fr: { 'a.b': 'Oui' }, en: { 'a.b': 'Yes' } }", `p("Yes")`},
		{`const words = { ja: { hi: 'Yo' }, en: { hi: 'Hi' } }[user.lang]; return <p>{words.hi}</p>`, "", `p("Hi")`},
	} {
		expectOutline(t, page("", c.body)+c.locales, c.want)
	}
}

func TestPreferredLocale(t *testing.T) {
	files, target := readArchive(page("", `return <p>{t('save')}</p>`) + namespaces)
	for _, target.Locale = range []string{"de", "locales/de/common.json"} {
		e, trace := find(t, New(files, &Cache{}).Render(target), "Speichern")
		if piece := trace.Text[0]; piece.Path != "locales/de/common.json" || piece.Quoting != InJSON || !piece.Message || e.Source.Names[0] != "save" {
			t.Errorf("the piece is %+v, named %v", piece, e.Source.Names)
		}
	}
}
