package sync

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pen"
)

// shop returns a synced copy of the example, whose design has components and whose code has data arrays.
func shop(t *testing.T) *project {
	p := &project{t: t, dir: t.TempDir()}
	example := filepath.Join("..", "examples", "shop")
	p.must(os.CopyFS(filepath.Join(p.dir, "src"), os.DirFS(filepath.Join(example, "src"))))
	for _, name := range []string{"design.pen", "s2c.config.json", "package.json"} {
		p.write(name, (&project{t: t, dir: example}).read(name))
	}
	if report := p.sync(Request{Inspect: true}); report.Drift > 0 {
		t.Fatalf("the example has drifted: %+v", report.Drifted)
	}
	return p
}

func (p *project) design() *pen.Document {
	document, err := pen.Open("design.pen", p.engine().disk.Read, nil)
	p.must(err)
	return document
}

// nodes returns those with a name on a screen.
func (p *project) nodes(screen, name string) (found []*element.Element) {
	for _, root := range p.design().Screens() {
		for e := range root.All() {
			if root.Name == screen && e.Name == name {
				found = append(found, e)
			}
		}
	}
	return found
}

func (p *project) set(node *element.Element, property element.Property, value element.Value) {
	patch, err := p.design().SetProperty(node.ID, property, value)
	p.must(err)
	draft := edit.Draft{}
	p.must(draft.Apply(patch, p.engine().disk.Read))
	p.write("design.pen", string(draft["design.pen"].After))
}

func written(report *Report) (paths string) {
	for _, write := range report.Writes {
		paths += write.Path + " "
	}
	return strings.TrimSpace(paths)
}

func TestAComponentsEditGoesToTheComponent(t *testing.T) {
	p := shop(t)
	p.set(p.nodes("ProductCard", "Artwork")[0], element.Gap, element.Number(16))
	if report := p.sync(Request{}); written(report) != "src/components/ProductCard.tsx" || report.Drift > 0 {
		t.Fatalf("wrote %q with a drift of %d: %s", written(report), report.Drift, reasons(report))
	}
	before := p.read("design.pen")
	p.replace("src/components/ProductCard.tsx", "justify-center gap-4", "justify-center gap-8")
	p.sync(Request{})
	if after := p.read("design.pen"); len(after) != len(before) || p.nodes("Home", "Artwork")[2].Get(element.Gap).Text != "32" {
		t.Errorf("the component did not take it:\n%s", edit.Write{Before: []byte(before), After: []byte(after)}.Diff())
	}
}

func TestOneInstanceDoesNotRestyleThemAll(t *testing.T) {
	p := shop(t)
	p.set(p.nodes("Home", "Artwork")[1], element.Gap, element.Number(16))
	if report := p.sync(Request{}); len(report.Writes) > 0 || report.Count(Pending) != 1 {
		t.Fatalf("wrote %q: %s", written(report), reasons(report))
	}
}

func TestAnInstancesValueGoesToItsDataEntryAndBack(t *testing.T) {
	p := shop(t)
	origin := p.nodes("Home", "Artwork")[1].Children[1]
	p.set(origin, element.Content, element.Text("Atlantis"))
	if report := p.sync(Request{}); written(report) != "src/data/products.ts" {
		t.Fatalf("wrote %q: %s", written(report), reasons(report))
	}
	before := p.read("design.pen")
	p.replace("src/data/products.ts", "Atlantis", "Lemuria")
	p.sync(Request{})
	p.expect("design.pen", replaced(t, before, "Atlantis", "Lemuria"))
}

func TestANewCallBecomesAnInstance(t *testing.T) {
	p := shop(t)
	p.replace("src/screens/Checkout.tsx", "</h1>", "</h1>\n          <Button href=\"#home\" icon={Truck}>Keep shopping</Button>")
	report := p.sync(Request{})
	added := p.nodes("Checkout", "Heading")[0].Children[1]
	if len(added.Origins) == 0 || mirror.Words(added) != "keep shopping truck" || report.Drift > 0 {
		t.Fatalf("drew %+v, saying %q: %s", added, mirror.Words(added), reasons(report))
	}
}
