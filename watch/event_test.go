package watch

import (
	"os"
	"slices"
	"testing"
	"time"
)

func TestSaveStyles(t *testing.T) {
	saves := map[string]func(p *project, name string){
		"in place": func(p *project, name string) { p.write(name) },
		"vim": func(p *project, name string) {
			p.rename(name, name+"~")
			p.write(name)
			p.remove(name + "~")
		},
		"JetBrains": func(p *project, name string) {
			p.write(name + "___jb_tmp___")
			p.rename(name, name+"___jb_old___")
			p.rename(name+"___jb_tmp___", name)
			p.remove(name + "___jb_old___")
		},
		"atomic": func(p *project, name string) {
			p.write(name + ".s2c.lock")
			p.rename(name+".s2c.lock", name)
		},
		"same size and time": func(p *project, name string) {
			before, err := os.Stat(p.path(name))
			p.must(err)
			p.writeText(name, "TEXT")
			p.must(os.Chtimes(p.path(name), before.ModTime(), before.ModTime()))
		},
	}
	for style, save := range saves {
		for kind, name := range map[string]string{"member": "src/a.tsx", "single file": "design/app.pen"} {
			t.Run(style+"/"+kind, func(t *testing.T) {
				p := newProject(t, "src/a.tsx", "design/app.pen").start(Options{}, "design/app.pen")
				for range 2 {
					save(p, name)
					p.expectOnly(name)
				}
			})
		}
	}
}

func TestRemovalIsReported(t *testing.T) {
	p := newProject(t, "src/a.tsx", "app.pen").start(Options{}, "app.pen")
	p.remove("src/a.tsx")
	p.remove("app.pen")
	p.expectOnly("src/a.tsx", "app.pen")
}

func TestOtherFilesCauseNoBatch(t *testing.T) {
	p := newProject(t, "src/a.tsx").start(Options{}, "queue/new/requests.json")
	p.write("src/notes.md", "src/node_modules/b.tsx", "src/empty/c.md", "beside.tsx", "queue/new/other.json")
	p.remove("src/node_modules")
	p.must(os.Chtimes(p.path("src"), time.Now(), time.Now()))
	p.write("src/a.tsx")
	p.expectOnly("src/a.tsx")
}

func TestOddNames(t *testing.T) {
	names := []string{"src/app/[id]/(shop)/page.tsx", "src/two words/a b.tsx", "src/日本語/画面.tsx", "src/LOUD.TSX"}
	p := newProject(t, names...).start(Options{})
	p.write(names...)
	p.expectOnly(names...)
}

func TestNewFolders(t *testing.T) {
	p := newProject(t, "src/a.tsx", "outside/deep/b.tsx", "outside/deep/hidden.tsx")
	p.writeText("outside/.gitignore", "hidden.tsx")
	p.start(Options{})

	p.write("src/a/b/c/new.tsx")
	p.expectOnly("src/a/b/c/new.tsx")
	p.write("src/a/b/c/later.tsx")
	p.awaitPaths("src/a/b/c/later.tsx")

	p.rename("outside", "src/moved")
	if got := p.awaitPaths("src/moved/deep/b.tsx"); slices.Contains(got.Paths, p.path("src/moved/deep/hidden.tsx")) {
		t.Errorf("received an ignored file in %q", got.Paths)
	}
}

func TestFolderRenamedThenEdited(t *testing.T) {
	p := newProject(t, "src/old/deep/a.tsx").start(Options{})
	p.rename("src/old", "src/new")
	p.awaitRescan()
	p.expectWatched("src/new/deep/b.tsx")
}

func TestFolderRemovedAndRecreated(t *testing.T) {
	for _, folder := range []string{"src/deep", "src", "."} {
		t.Run(folder, func(t *testing.T) {
			p := newProject(t, "src/deep/a.tsx").start(Options{})
			for _, name := range []string{"src/deep/b.tsx", "src/deep/c.tsx"} {
				p.remove(folder)
				p.awaitRescan()
				p.expectWatched(name)
			}
		})
	}
}

func TestIgnoreFileChanges(t *testing.T) {
	for _, ignoreFile := range []string{"src/.gitignore", ".gitignore", ".git/info/exclude"} {
		t.Run(ignoreFile, func(t *testing.T) {
			p := newProject(t, ".git/HEAD", "src/generated/a.tsx")
			p.writeText(ignoreFile, "generated/")
			p.start(Options{})
			p.writeText(ignoreFile, "")
			p.awaitRescan()
			p.expectWatched("src/generated/a.tsx")
		})
	}
}

func TestNameSpeltOtherwiseOnDisk(t *testing.T) {
	p := newProject(t, "CAFE\u0301.pen").start(Options{}, "caf\u00e9.pen")
	p.write("CAFE\u0301.pen")
	p.expectOnly("caf\u00e9.pen")
}
