package link

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"s2c/internal/element"
)

// situation is a design, its views, and where each node of interest must be linked with certainty: "-" for nowhere.
type situation struct {
	name, design string
	views        []string
	pins         []Pin
	want         string
}

func (s situation) align() *Links {
	var views []*element.Element
	for i, outline := range s.views {
		views = append(views, rendered(fmt.Sprintf("view%d.tsx", i), outline))
	}
	return Align(drawn(s.design), views, s.pins)
}

func expectLinks(t *testing.T, situations []situation) {
	t.Helper()
	for _, s := range situations {
		t.Run(s.name, func(t *testing.T) {
			links := s.align()
			for pair := range strings.FieldsSeq(s.want) {
				id, want, _ := strings.Cut(pair, "=")
				got, l := "-", links.Of(id)
				if l.Certain() {
					got = l.Source.ID
				}
				if got != want {
					t.Errorf("%s is linked to %s, want %s (%+v)", id, got, want, l)
				}
			}
		})
	}
}

const (
	cardDesign = `
card fill=white padding=20 gap=8
	title: Billing address
	hint: Shown on every invoice
	save fill=blue
		label: Save`
	cardView = `
page
	Card fill=white
		Body padding=20
			Stack gap=8
				h2
					Title: Billing address
				p
					Hint: Shown on every invoice
				Save fill=blue tag=button
					Label: SAVE`
)

func TestAlignLinksByWordsAndPlace(t *testing.T) {
	expectLinks(t, []situation{
		{name: "through wrappers that only the code has", design: cardDesign, views: []string{cardView},
			want: "title=Title hint=Hint save=Save label=Label"},
		{name: "through wrappers that only the design has", design: `
bar
	left
		title: Billing address
	right
		inner
			hint: Shown on every invoice`, views: []string{`
Bar
	Title: Billing address
	Hint: Shown on every invoice`}, want: "bar=Bar title=Title hint=Hint left=- inner=-"},
		{name: "words around a hole, and similar words", design: `
status
	spinner icon=loader-2
	count: Syncing 199/1945
	note: Your files are kept in the browser`, views: []string{`
Status
	Spinner icon=LoaderIcon
	Count: Syncing {}/{}
	Note: Files are kept in your browser.`}, want: "status=Status spinner=Spinner count=Count note=Note"},
		{name: "a reworded label beside its icon", design: `
nav
	a
		aIcon icon=house
		aText: Overview
	b
		bIcon icon=users
		bText: Peers`, views: []string{`
Nav
	A
		AIcon icon=home
		AText: Overview
	B
		BIcon icon=users
		BText: Members`}, want: "aIcon=AIcon bText=BText b=B"},
		{name: "the same word twice", design: `
page
	nav
		gear icon=settings
		item: Settings
	main
		title: Settings
		hint: Choose your language`, views: []string{`
Page
	Nav
		Gear icon=settings
		Item: Settings
	Main
		Title: Settings
		Hint: Choose your language`}, want: "item=Item title=Title"},
		{name: "siblings in another order", design: `
nav
	a: Products
	b: Pricing
	c: Careers
	d: Contact`, views: []string{`
Nav
	B: Pricing
	C: Careers
	D: Contact
	A: Products`}, want: "a=A b=B c=C d=D"},
		{name: "a sentence with an inline tag", design: `
hero
	title: Build things that last
	hint: No card is needed`, views: []string{`
Hero
	Title tag=h1
		Start: Build things that
		em tag=em
			End: last
	Hint: No card is needed`}, want: "title=Title hint=Hint"},
		{name: "the twin that shows at this width", design: `
side
	title: Table of contents
	top: Back to top`, views: []string{`
Page
	Mobile hidden
		MobileTitle: Table of contents
		MobileTop: Back to top
	Side
		Title: Table of contents
		Top: Back to top`}, want: "side=Side title=Title top=Top"},
	})
}

func TestAlignMapsRowsOntoATemplate(t *testing.T) {
	expectLinks(t, []situation{
		{name: "with arms", design: `
panel
	title: Recent files and folders
	list gap=4
		r1 padding=8
			i1 icon=folder
			n1: docs
		r2 padding=8
			i2 icon=file
			n2: README.md
		r3 padding=8
			i3 icon=file
			n3: Recent`, views: []string{`
Panel
	Title: Recent files and folders
	Empty optional
		Nothing: Nothing here yet
	List gap=4 optional
		Row repeated padding=8
			Folder icon=folder optional
			File icon=file optional
			span
				Name: {}`}, want: "list=List r1=Row r2=Row r3=Row i1=Folder i2=File n1=Name n2=Name n3=Name"},
		{name: "rows drawn as bare texts", design: `
side
	title: Table of contents for this post
	list gap=8
		a: Why we moved
		b: How we moved
		c: What we learnt`, views: []string{`
Side
	Title: Table of contents for this post
	List gap=8
		Item repeated
			Link
				Heading: {}`}, want: "list=List a=Heading b=Heading c=Heading"},
		{name: "a count is not a date", design: `
panel
	title: Everyone who joined this month
	row gap=8
		name name=name: Ada
		count: 24`, views: []string{`
Panel
	Title: Everyone who joined this month
	Row repeated gap=8
		Name name=user.name: {}
		Joined name=formatDate(user.createdAt): {}`}, want: "name=Name count=-"},
	})
}

func TestAlignLeavesTheUnbuiltAndTheAmbiguous(t *testing.T) {
	expectLinks(t, []situation{
		{name: "a note that was never built", design: cardDesign + "\n\tnote: All synced",
			views: []string{cardView, "Other\n\tNote: All synced\n\tRetry: Try again"}, want: "note=- label=Label"},
		{name: "captions on an icon sheet", design: `
sheet
	a
		aIcon icon=house
		aText: Home
	b
		bIcon icon=copy
		bText: Duplicate`, views: []string{`
Menu
	Home: Home
	Cards: Cards
	Learn: Learn`}, want: "aText=- bText=- sheet=-"},
		{name: "two arms that fit alike", design: cardDesign + "\n\tretry: Try again", views: []string{cardView + `
				First optional: Try again
				Second optional: Try again`}, want: "retry=- title=Title"},
		{name: "a sample that resembles the fallback for it", design: cardDesign + "\n\towner padding=4\n\t\tname: New Profile", views: []string{cardView + `
				Owner padding=4
					Name optional: {}
					Fallback optional: Profile`}, want: "name=Name"},
		{name: "a button named like a component", design: cardDesign + "\n\textra name=Button fill=red\n\t\textraText: Export",
			views: []string{cardView, "Button name=Button fill=red\n\tChildren: {}"}, want: "extra=- extraText=-"},
		{name: "two views that fit alike", design: cardDesign, views: []string{cardView, cardView}, want: "title=- card=-"},
		{name: "one text of the code drawn as two", design: `
hero
	title: Billing address
	first: Everything you need to run
	second: a small shop`, views: []string{`
Hero
	Title: Billing address
	Both: Everything you need to run a small shop`}, want: "title=Title first=- second=-"},
	})
}

func TestAlignLinksOnlyTheLayoutOfAPageThatWasNeverBuilt(t *testing.T) {
	s := situation{name: "beside a page of the same shape", design: `
screen
	nav
		brand: Northwind Traders
		orders: Open orders
		help: Help and feedback
	main gap=24
		title: Invoices
		card fill=white padding=20
			heading: Overdue
			row
				label: Amount
				value: 120
			note: Reminders go out on Monday`, views: []string{`
Screen
	Nav
		Brand: Northwind Traders
		Orders: Open orders
		Help: Help and feedback
	Main gap=24
		Title: Shipping
		Card fill=white padding=20
			Heading: Carriers
			Row
				Label: Parcels
				Value: {}
			Note: Pick one for each country`}, want: "nav=Nav brand=Brand main=- title=- card=- row=- value=- note=-"}
	expectLinks(t, []situation{s})
	if s.align().Built() {
		t.Error("the page counts as built")
	}
}

func TestAlignPlacesPartsInOtherViews(t *testing.T) {
	expectLinks(t, []situation{
		{name: "a dialog", design: cardDesign + `
	dialog fill=white
		question: Delete this address?
		cancel: Cancel`, views: []string{cardView, `
Dialog fill=white
	Question: Delete this address?
	Cancel: Cancel`}, want: "title=Title dialog=Dialog question=Question cancel=Cancel"},
		{name: "specimens, with and without text", design: `
sheet name=Components
	heading: Badges
	solid name=Badge/Default fill=black padding=8
		solidText: Default
	outline name=Badge/Outline stroke=grey padding=8
		outlineText: Outline
	danger name=Badge/Danger fill=red padding=8
		dangerText: Danger
	skeleton name=Skeleton/StatCard gap=8
		short fill=grey height=12 width=80
		tall fill=grey height=28 width=100
		long fill=grey height=12 width=140`, views: []string{`
Badge name=Badge fill=black padding=8
	Children: {}`, `
Outline name=Badge/Outline stroke=grey padding=8
	OutlineChildren: {}`, `
Skeleton name=StatCardSkeleton gap=8
	Short fill=grey height=12 width=80
	Tall fill=grey height=28 width=96
	Long fill=grey height=12 width=128`},
			want: "heading=- solid=Badge outline=Outline danger=- solidText=Children outlineText=OutlineChildren skeleton=Skeleton short=Short tall=Tall long=Long"},
	})
}

func TestAlignObeysPins(t *testing.T) {
	views := []string{cardView, "Other\n\tElsewhere: Unrelated"}
	expectLinks(t, []situation{
		{name: "forbid a place", design: cardDesign, views: views, pins: []Pin{{Node: "title", File: "view0.tsx", Line: 6, Forbid: true}}, want: "title=- hint=Hint"},
		{name: "forbid all", design: cardDesign, views: views, pins: []Pin{{Node: "hint", Forbid: true}}, want: "title=Title hint=-"},
		{name: "force in another view", design: cardDesign, views: views, pins: []Pin{{Node: "hint", File: "view1.tsx", Line: 2}}, want: "title=Title hint=Elsewhere"},
		{name: "force a wrapper", design: cardDesign, views: views, pins: []Pin{{Node: "card", File: "view0.tsx", Line: 3}}, want: "card=Body title=Title"},
		{name: "force to a line that is gone", design: cardDesign, views: views, pins: []Pin{{Node: "hint", File: "view0.tsx", Line: 99}}, want: "hint=-"},
	})
}

func TestCarrierFindsTheWrapperWithTheProperty(t *testing.T) {
	card := situation{design: cardDesign, views: []string{cardView}}.align().Of("card")
	if !card.Certain() {
		t.Fatalf("the card's link is %+v", card)
	}
	for property, want := range map[element.Property]string{element.Fill: "Card", element.Padding: "Body", element.Gap: "Stack", element.Align: "Stack"} {
		if got := card.Carrier(property).ID; got != want {
			t.Errorf("%s is carried by %s, want %s", property, got, want)
		}
	}
}

func TestLinksAnswerQueries(t *testing.T) {
	links := situation{design: cardDesign, views: []string{"Other\n\tText: Unrelated", cardView}}.align()
	title := links.Of("title")
	if title.View != 1 {
		t.Errorf("the title is linked to view %d", title.View)
	}
	if !slices.Contains(title.Evidence(), "the same words") {
		t.Errorf("the title's evidence is %q", title.Evidence())
	}
	if len(links.All()) != 5 || !links.Built() {
		t.Errorf("%d links, built: %t", len(links.All()), links.Built())
	}
	for _, views := range [][]string{nil, {"Other\n\tText: Unrelated"}} {
		if links := (situation{design: cardDesign, views: views}).align(); links.Built() || links.Of("title").Certain() {
			t.Errorf("the card counts as built in %q", views)
		}
	}
}

// sections returns a design and a view with count cards, whose words depend on seed.
func sections(count, seed int) (design, view string) {
	var d, v strings.Builder
	d.WriteString("page\n")
	v.WriteString("Page\n")
	for i := range count {
		words := fmt.Sprintf("%x %x", mix(uint64(seed), uint64(i+1))>>32, mix(uint64(i+1), 77+uint64(seed))>>40)
		fmt.Fprintf(&d, "\tc%d fill=white gap=8\n\t\tt%[1]d: %s\n\t\tv%[1]d: 42\n\t\tb%[1]d fill=blue\n\t\t\tl%[1]d: Open\n", i, words)
		fmt.Fprintf(&v, "\tC%d fill=white name=Card\n\t\tbody gap=8\n\t\t\th\n\t\t\t\tT%[1]d: %s\n\t\t\tp\n\t\t\t\tV%[1]d: {}\n", i, words)
		fmt.Fprintf(&v, "\t\t\terror optional\n\t\t\t\tsign icon=alert\n\t\t\t\tp\n\t\t\t\t\twhy: It failed\n\t\t\tB%d fill=blue\n\t\t\t\tL%[1]d: Open\n", i)
	}
	return d.String(), v.String()
}

func TestAlignScales(t *testing.T) {
	design, view := sections(2000, 1)
	expectLinks(t, []situation{{name: "2,000 cards", design: design, views: []string{view}, want: "t0=T0 v1000=V1000 l1999=L1999 b7=B7"}})
}

func TestAlignIsBounded(t *testing.T) {
	var deep strings.Builder
	for depth := range 1000 {
		deep.WriteString(strings.Repeat("\t", depth) + "box\n" + strings.Repeat("\t", depth+1) + "text: Again and again\n")
	}
	wide := "page\n" + strings.Repeat("\trow\n\t\ttext: Again and again\n\t\tmore: Once more\n", 5000)
	expectLinks(t, []situation{
		{name: "deep", design: deep.String(), views: []string{deep.String()}},
		{name: "wide", design: wide, views: []string{wide}, want: "text=-"},
	})
}

func BenchmarkAlign(b *testing.B) {
	var views []*element.Element
	for seed := range 12 {
		_, view := sections(100, seed)
		views = append(views, rendered(fmt.Sprint(seed), view))
	}
	design, _ := sections(100, 0)
	screen := drawn(design)
	for b.Loop() {
		Align(screen, views, nil)
	}
}
