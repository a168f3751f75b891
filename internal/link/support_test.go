package link

import (
	"strings"
	"testing"

	"s2c/internal/element"
)

// shell starts a design, or a view, whose root is soundly linked whatever follows.
const shell = `
page
	brand: Northwind Traders and Sons
	motto: Everything that a small shop needs to open its doors
	help: Help and feedback for all of our customers
`

func TestAlignKeepsWhatIsLeftOfARewrittenSection(t *testing.T) {
	expectLinks(t, []situation{
		{name: "a landmark by its name, and its links in any order", design: shell + `	top name=Header
		logo: Acme
		nav name=Nav
			a: About
			b: Trainers
			c: Prices`, views: []string{shell + `	Top name=Header tag=header
		Logo: United Studio
		Nav tag=nav
			Home: Start
			Video: Videos
			C: Prices
			B: Trainers
			A: About
			Blog: Journal`}, want: "top=Top a=A b=B c=C logo=-"},
		{name: "a heading", design: shell + `	part
		title fontSize=32: Our principles
		x: Safety first
		y: Small groups`, views: []string{shell + `	Part
		h tag=h2
			Title: Our principles
		X: Years in business
		Y: Happy pupils
		Z: Awards`}, want: "title=Title x=- y=-"},
		{name: "words around a value, in another place", design: "page\n\tlegal: © 2026 Northwind. All rights reserved" + strings.TrimPrefix(shell, "\npage"),
			views: []string{shell + "\tLegal: © {} Northwind. All rights reserved"}, want: "legal=Legal"},
		{name: "a card whose figure lacks its unit", design: shell + `	list
		card
			head padding=8
				title: On slow reading
			meta
				eye icon=eye
				views: 892`, views: []string{shell + `	List
		Card repeated
			Head
				Title: {}
			Meta
				Eye icon=eye
				Views: {} views`}, want: "card=Card title=Title eye=Eye views=-"},
	})
}

func TestAlignLeavesChanceLikenesses(t *testing.T) {
	const footer = "\n\t\tbrand: Northwind Traders and Sons\n\t\tmotto: Everything that a small shop needs to open its doors"
	expectLinks(t, []situation{
		{name: "a sentence that ends like a count", design: shell + "\tbox\n\t\tlead: Profile\n\t\thint: Manage the name that is shown beside your comments",
			views: []string{shell + "\tBox optional\n\t\tCount: {} comments"}, want: "box=- hint=-"},
		{name: "one word in a hidden menu", design: shell + "\tactions\n\t\tjoin: Join\n\t\tabout: About",
			views: []string{shell + "\tMenu hidden\n\t\tAbout: About"}, want: "actions=- about=-"},
		{name: "another page's copy of the footer", design: "page\n\tfoot" + footer + "\n\tpost: Notes from the workshop",
			views: []string{"Page\n\tTerms: How we handle personal data\n\tFoot tag=footer" + footer}, want: "foot=- motto=-"},
		{name: "a list that only phones show", design: shell + `	row
		a: Pottery for beginners of all ages and abilities
		b: Drawing from life on every second evening`, views: []string{`
Page
	Wide
		C: Pottery for beginners of all ages and abilities` + strings.TrimPrefix(shell, "\npage") + `	Phone hidden
		A: Pottery for beginners of all ages and abilities
		B: Drawing from life on every second evening`}, want: "row=-"},
	})
}

func TestAlignTellsSigningUpFromSigningIn(t *testing.T) {
	const form = `
	email: Email address
	password: Your password
	terms: By going on you accept our terms of service`
	for _, test := range []struct {
		screen, rest string
		want         bool
	}{
		{"Register", "\n\tgo: Log in\n\tother: No account yet?", false},
		{"Sign In", "\n\tgo: Log in\n\tother: No account yet?", true},
		{"Register", "\n\tgo optional: Log in\n\tother optional: No account yet?", true},
	} {
		screen := drawn("page" + form + "\n\tgo: Create\n\tother: Already a member?")
		view := rendered("login.tsx", "page"+form+test.rest)
		screen.Name, view.Source.Names = test.screen, []string{"/login"}
		if got := Align(screen, []*element.Element{view}, nil).Of("email").Certain(); got != test.want {
			t.Errorf("%s beside %q is linked: %t", test.screen, test.rest, got)
		}
	}
}

func TestAScreenWithAPageOfItsNameIsBuilt(t *testing.T) {
	view := rendered("peers.tsx", "Page\n\tTitle: Entities")
	view.Source.Names = []string{"PeerListPage"}
	for name, want := range map[string]bool{"Peers Page": true, "Billing Page": false} {
		screen := drawn(cardDesign)
		screen.Name = name
		if got := Align(screen, []*element.Element{view}, nil).Built(); got != want {
			t.Errorf("%s counts as built: %t", name, got)
		}
	}
}

func TestCarrierFindsThePaddingBesideABackdrop(t *testing.T) {
	const words = `title: Everything that a small shop needs
		hint: Open your doors within a day`
	hero := situation{
		design: "page\n\thero fill=black height=600 padding=120\n\t\t" + words,
		views:  []string{"Page\n\tHero fill=black height=600\n\t\tVideo tag=video\n\t\tInner padding=128\n\t\t\t" + strings.ReplaceAll(words, "\n", "\n\t")},
	}.align().Of("hero")
	if got := hero.Carrier(element.Padding).ID; got != "Inner" {
		t.Errorf("the padding of %s is carried by %s", hero.Source.ID, got)
	}
}
