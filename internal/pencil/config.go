package pencil

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/jsontree"
	"s2c/internal/lazy"
)

// launch is how an MCP configuration starts a server.
type launch struct {
	command   string
	args, env []string
	// dir is the project that the configuration belongs to.
	dir string
}

func readLaunch(configPath string) (launch, error) {
	text, err := edit.ReadSettings(configPath)
	if errors.Is(err, os.ErrNotExist) {
		return launch{}, errors.New("does not exist; correct mcpConfigPath")
	} else if err != nil {
		return launch{}, err
	}
	tree, err := jsontree.Parse(text)
	if err != nil {
		return launch{}, err
	}
	server, err := pickServer(slices.Concat(tree.Root.Get("mcpServers").Children(), tree.Root.Get("servers").Children()))
	if err != nil {
		return launch{}, err
	}
	l := launch{dir: filepath.Dir(configPath)}
	if folder := filepath.Base(l.dir); folder == ".vscode" || folder == ".cursor" {
		l.dir = filepath.Dir(l.dir)
	}
	if l.command = l.expand(server.Get("command")); l.command == "" {
		return launch{}, fmt.Errorf(`the server %q has no "command"; only a server that talks over stdio can be used`, server.Key)
	}
	for _, arg := range server.Get("args").Children() {
		l.args = append(l.args, l.expand(arg))
	}
	for _, variable := range server.Get("env").Children() {
		l.env = append(l.env, variable.Key+"="+l.expand(variable))
	}
	return l, nil
}

func pickServer(servers []*jsontree.Node) (*jsontree.Node, error) {
	var names []string
	for _, server := range servers {
		if len(servers) == 1 || strings.EqualFold(server.Key, "pencil") {
			return server, nil
		}
		names = append(names, server.Key)
	}
	return nil, fmt.Errorf(`has no server named "pencil" under "mcpServers" (it has %s)`, cmp.Or(strings.Join(names, ", "), "none"))
}

// placeholder matches Claude Code's ${NAME} and ${NAME:-default}, and the editors' ${env:NAME}.
var placeholder = lazy.Regexp(`\$\{(?:env:)?(\w+)(?::-([^}]*))?\}`)

func (l launch) expand(value *jsontree.Node) string {
	if !value.IsString() {
		return string(value.Raw())
	}
	return placeholder().ReplaceAllStringFunc(value.String(), func(found string) string {
		switch match := placeholder().FindStringSubmatch(found); match[1] {
		case "workspaceFolder":
			return l.dir
		case "userHome":
			home, _ := os.UserHomeDir() // without one, the command is reported as missing
			return home
		default:
			return cmp.Or(os.Getenv(match[1]), match[2])
		}
	})
}
