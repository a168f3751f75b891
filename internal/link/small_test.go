package link

import (
	"strings"
	"testing"
)

func TestAlignLinksSmallScreens(t *testing.T) {
	expectLinks(t, []situation{
		{name: "one word in a frame", design: "card padding=8\n\ttitle: Hello",
			views: []string{"Card padding=8\n\th1\n\t\tTitle: Hello"}, want: "card=Card title=Title"},
		{name: "two short words", design: "card gap=8\n\ttitle: Hi\n\tgo fill=blue\n\t\tlabel: OK",
			views: []string{"Card gap=8\n\th1\n\t\tTitle: Hi\n\tGo fill=blue\n\t\tLabel: OK"}, want: "card=Card title=Title go=Go label=Label"},
		{name: "no style", design: "card\n\ttitle: Hello",
			views: []string{"Card\n\th1\n\t\tTitle: Hello"}, want: "title=Title"},
		{name: "a sample in a frame named like the component", design: "card name=Card padding=8\n\ttitle: Ada",
			views: []string{"Card name=Card padding=8\n\th1\n\t\tTitle: {}"}, want: "card=Card title=Title"},
		{name: "no text", design: "bar name=Progress fill=grey height=8\n\tdone fill=blue width=40",
			views: []string{"Bar name=Progress fill=grey height=8\n\tDone fill=blue width=40"}, want: "bar=Bar done=Done"},
		{name: "an empty frame", design: "box name=Swatch fill=grey cornerRadius=8",
			views: []string{"Box name=Swatch fill=grey cornerRadius=8"}, want: "box=Box"},
		{name: "a lower-case name", design: "card name=card padding=8 fill=white\n\ttitle: Ada",
			views: []string{"Card name=Card padding=8 fill=white\n\tTitle: {}"}, want: "card=Card title=Title"},
		{name: "the only text has drifted", design: "card name=Card padding=8\n\ttitle: Hello",
			views: []string{"Card name=Card padding=8\n\th1\n\t\tTitle: Welcome"}, want: "card=Card title=Title"},
		{name: "one of two texts has drifted", design: "card padding=8 gap=4\n\ttitle: Hello\n\thint: Pay now",
			views: []string{"Card padding=8 gap=4\n\tTitle: Welcome\n\tHint: Pay now"}, want: "card=Card title=Title hint=Hint"},
		{name: "a text more on either side", design: "card name=Card\n\ttitle: Hello",
			views: []string{"Card name=Card\n\tTitle: Hello\n\tMore: Read on\n\tError optional: Failed"}, want: "card=Card title=Title"},
		{name: "another price", design: "card\n\ttitle: Blue mug\n\tprice: $17",
			views: []string{"Card\n\tTitle: Blue mug\n\tPrice: $21"}, want: "price=Price"},
		{name: "a figure that a script fills in", design: "card\n\ttitle: Visitors\n\tcount: 17",
			views: []string{"Card\n\tTitle: Visitors\n\tCount: 0"}, want: "title=Title count=-"},
		{name: "a word that a large page has too", design: "card padding=8\n\ttitle: Save", views: []string{cardView}, want: "card=- title=-"},
		{name: "another word, and no name", design: "card padding=8\n\ttitle: Hello",
			views: []string{"Card padding=8\n\tTitle: Delete"}, want: "card=- title=-"},
	})
}

func TestAlignSurvivesAnEditToOneSide(t *testing.T) {
	const want = "title=Title hint=Hint save=Save label=Label"
	var situations []situation
	for _, change := range [][2]string{
		{"card fill", "card name=Panel fill"}, {"save fill", "save name=Danger fill"},
		{"Billing address", "Where to send it"}, {"Shown on every invoice", "We never share this"}, {": Save", ": Keep"},
	} {
		situations = append(situations, situation{name: change[1], design: strings.Replace(cardDesign, change[0], change[1], 1), views: []string{cardView}, want: want})
	}
	for _, change := range [][2]string{{"Billing address", "Your details"}, {"Shown on every invoice", "Optional"}, {"SAVE", "Submit"}} {
		situations = append(situations, situation{name: change[1], design: cardDesign, views: []string{strings.Replace(cardView, change[0], change[1], 1)}, want: want})
	}
	expectLinks(t, situations)
}
