package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/jsontree"
	"s2c/internal/mcp"
	"s2c/sync"
)

// mcpClient is an agent that reads its servers from a file in the project.
type mcpClient struct {
	name, file, folder string
	// root goes before a path in the project, for a client that may start its servers elsewhere.
	root string
}

var mcpClients = []mcpClient{
	{name: "claude", file: ".mcp.json", folder: ".claude"},
	{name: "cursor", file: ".cursor/mcp.json", folder: ".cursor", root: "${workspaceFolder}/"},
}

// clientsInUse is the value of a bare --mcp.
const clientsInUse = "auto"

type mcpOptions struct {
	client string
	grants mcp.Grants
}

func (o *mcpOptions) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&o.client, "mcp", "", "register s2c's MCP server with a `client`: claude, cursor, or those that the project uses")
	command.Flags().Lookup("mcp").NoOptDefVal = clientsInUse
	addAllowFlag(command, &o.grants)
}

func (o mcpOptions) validate() error {
	switch {
	case o.client == "" && len(o.grants) > 0:
		return sync.UsageError("--allow is for the MCP server; give --mcp too")
	case o.client != "" && o.client != clientsInUse && !slices.ContainsFunc(mcpClients, func(c mcpClient) bool { return c.name == o.client }):
		return sync.UsageError(fmt.Sprintf("cannot register with %q; give --mcp=claude or --mcp=cursor", o.client))
	default:
		return o.grants.Check()
	}
}

func (o mcpOptions) clients(project edit.Disk) (chosen []mcpClient) {
	has := func(path string) bool {
		_, err := os.Stat(project.Abs(path))
		return err == nil
	}
	for _, client := range mcpClients {
		if client.name == o.client || o.client == clientsInUse && (has(client.file) || has(client.folder)) {
			chosen = append(chosen, client)
		}
	}
	if chosen == nil && o.client == clientsInUse {
		return mcpClients[:1]
	}
	return chosen
}

// registerMCP adds the server to each chosen client's file, beside the config at configPath.
func (a *app) registerMCP(options mcpOptions, configPath string) error {
	project := edit.Disk{Root: filepath.Dir(absolute(configPath))}
	for _, client := range options.clients(project) {
		before, err := project.Read(client.file)
		isNew := errors.Is(err, fs.ErrNotExist)
		if err != nil && !isNew {
			return err
		}
		after, err := withServer(before, client.arguments(filepath.Base(configPath)), options.grants)
		if err != nil {
			return edit.InFile(client.file, err)
		}
		verb := "Kept"
		if !bytes.Equal(before, after) {
			if err := project.CommitOrRollBack(edit.Write{Path: client.file, Before: before, After: after, Creates: isNew}); err != nil {
				return err
			}
			verb = "Registered"
		}
		a.sayf("%s the MCP server in %s; %s.", verb, client.file, describeGrants(options.grants))
	}
	return nil
}

func describeGrants(grants mcp.Grants) string {
	if len(grants) == 0 {
		return "it only reads, unless you add --allow write,run"
	}
	return "it may " + strings.Join(grants, " and ")
}

func (c mcpClient) arguments(configName string) []string {
	if c.root == "" && configName == config.FileName {
		return []string{"mcp"}
	}
	return []string{"mcp", "--config", c.root + configName}
}

// withServer returns a client's file with s2c in it. Of an entry that is there, only the grants change.
func withServer(text []byte, arguments []string, grants mcp.Grants) ([]byte, error) {
	if len(bytes.TrimSpace(bytes.TrimPrefix(text, []byte(edit.BOM)))) == 0 {
		text = []byte("{\n  \"mcpServers\": {}\n}\n")
	}
	tree, err := jsontree.Parse(text)
	if err != nil {
		return nil, err
	}
	servers := tree.Root.Get("mcpServers")
	entry := jsontree.Object(
		jsontree.Member{Key: "command", Value: jsontree.Quote("s2c")},
		jsontree.Member{Key: "args", Value: quoteAll(withGrants(arguments, grants))},
	)
	switch {
	case !tree.Root.IsObject() || servers != nil && !servers.IsObject():
		return nil, errors.New(`is not an object with an object "mcpServers"; correct it, and run init again`)
	case servers == nil:
		return edit.Apply(text, tree.Root.Set("mcpServers", jsontree.Object(jsontree.Member{Key: "s2c", Value: entry})))
	case servers.Get("s2c") == nil:
		return edit.Apply(text, servers.Set("s2c", entry))
	default:
		return regrant(text, servers.Get("s2c").Get("args"), grants)
	}
}

func regrant(text []byte, list *jsontree.Node, grants mcp.Grants) ([]byte, error) {
	var arguments []string
	for _, argument := range list.Children() {
		arguments = append(arguments, argument.String())
	}
	if !slices.Contains(arguments, "mcp") {
		return nil, errors.New("has a server named s2c that does not run `s2c mcp`; remove or rename it, and run init again")
	}
	if wanted := withGrants(arguments, grants); !slices.Equal(wanted, arguments) {
		return edit.Apply(text, list.Replace(quoteAll(wanted)))
	}
	return text, nil
}

// withGrants returns arguments with these grants in place of any that they give.
func withGrants(arguments []string, grants mcp.Grants) (result []string) {
	for i, argument := range arguments {
		if argument != "--allow" && !strings.HasPrefix(argument, "--allow=") && (i == 0 || arguments[i-1] != "--allow") {
			result = append(result, argument)
		}
	}
	if len(grants) > 0 {
		result = append(result, "--allow", strings.Join(grants, ","))
	}
	return result
}

func quoteAll(texts []string) jsontree.JSON {
	items := make([]jsontree.JSON, len(texts))
	for i, text := range texts {
		items[i] = jsontree.Quote(text)
	}
	return jsontree.Array(items...)
}
