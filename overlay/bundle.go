package overlay

import (
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed client
var clientSource embed.FS

var client = sync.OnceValues(func() ([]byte, error) { return bundle(clientSource, "client/main.ts") })

// serveClient serves the page's script, which is bundled when first asked for.
func serveClient(w http.ResponseWriter, _ *http.Request) {
	script, err := client()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(script) // a page that has gone needs no script
}

// bundle joins a TypeScript file and what it imports into one ES module. A stylesheet is imported as text.
func bundle(files fs.FS, entry string) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry},
		Bundle:      true,
		Format:      api.FormatESModule,
		Target:      api.ES2022,
		Plugins:     []api.Plugin{{Name: "s2c", Setup: func(build api.PluginBuild) { readFrom(files, build) }}},
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundle the overlay: %s", api.FormatMessages(result.Errors, api.FormatMessagesOptions{})[0])
	}
	return result.OutputFiles[0].Contents, nil
}

// readFrom has esbuild take every import from files, and none from the disk.
func readFrom(files fs.FS, build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name := path.Join(path.Dir(args.Importer), args.Path)
		if path.Ext(name) == "" {
			name += ".ts"
		}
		return api.OnResolveResult{Path: name, Namespace: "s2c"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		text, err := fs.ReadFile(files, args.Path)
		loader := api.LoaderText
		if path.Ext(args.Path) == ".ts" {
			loader = api.LoaderTS
		}
		return api.OnLoadResult{Contents: new(string(text)), Loader: loader}, err
	})
}
