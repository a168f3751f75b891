package stage

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// The patterns match one name, in lower case.
var (
	secretFolders = []string{".ssh", ".aws", ".azure", ".gnupg", ".docker", ".kube", ".vercel", ".secrets", ".env"}
	secretFiles   = []string{
		".env*", "*.env", ".dev.vars*",
		"*.{pem,key,p8,p12,pfx,ppk,jks,keystore,crt,cer,der,gpg,kdbx,tfvars,tfstate}",
		"id_{rsa,dsa,ecdsa,ed25519}*",
		".{npmrc,yarnrc,yarnrc.yml,netrc,pypirc,pgpass,htpasswd,git-credentials,sentryclirc}", "_netrc",
		"{,.}{credentials,secrets}",
		"{*credentials,*secrets,client_secret*,service{,-,_}account*,*-adminsdk-*}.{json,yml,yaml,toml,ini,txt}",
	}
	// toolNames are files and folders that instruct agents, run hooks or belong to a tool.
	toolNames = []string{
		".git", ".hg", ".svn", ".husky", ".githooks", ".s2c", ".pencil-sync", modulesName,
		".claude", ".claude.json", ".mcp.json", "claude.md", "claude.local.md", "agents.md", "gemini.md",
		".cursor", ".cursorrules", ".codex", ".gemini", ".windsurf", ".vscode", ".idea",
	}
)

// Secret reports whether a file, by its path with forward slashes, is likely to hold
// credentials. Source named after them, such as Credentials.tsx, is not.
func Secret(file string) bool {
	dir, name := path.Split(strings.ToLower(file))
	return passesThrough(dir, secretFolders) ||
		slices.ContainsFunc(secretFiles, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) })
}

// Withheld reports whether the model may neither see nor write a file:
// a [Secret], a design, a dependency, or a tool's hooks and settings.
func Withheld(file string) bool {
	return Secret(file) || strings.EqualFold(path.Ext(file), ".pen") || withheldFolder(file)
}

func withheldFolder(dir string) bool {
	dir = strings.ToLower(dir)
	return passesThrough(dir, toolNames) || passesThrough(dir, secretFolders)
}

func passesThrough(file string, names []string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool { return slices.Contains(names, name) })
}
