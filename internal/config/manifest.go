package config

import (
	"encoding/json"
	"path/filepath"
	"slices"

	"s2c/internal/edit"
)

const manifestName = "package.json"

// manifest is what detection needs of a package.json.
type manifest struct {
	Scripts          map[string]any `json:"scripts"`
	Dependencies     map[string]any `json:"dependencies"`
	DevDependencies  map[string]any `json:"devDependencies"`
	PeerDependencies map[string]any `json:"peerDependencies"`
}

// readManifest reads the package.json in dir. One that is missing or broken
// says nothing, which is no reason to stop a sync.
func readManifest(dir string) manifest {
	data, err := edit.ReadSettings(filepath.Join(dir, manifestName))
	if err != nil {
		return manifest{}
	}
	var m manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return manifest{}
	}
	return m
}

func (m manifest) dependsOn(packages ...string) bool {
	return slices.ContainsFunc(packages, func(name string) bool {
		return m.Dependencies[name] != nil || m.DevDependencies[name] != nil || m.PeerDependencies[name] != nil
	})
}

// runnable tells an app from a library.
func (m manifest) runnable() bool {
	return m.Scripts["dev"] != nil || m.Scripts["start"] != nil || m.Scripts["serve"] != nil
}
