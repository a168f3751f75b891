package config

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tailscale/hujson"
)

const schemaPath = "../../config.schema.json"

var update = flag.Bool("update", false, "rewrite config.schema.json")

// generateSchema lives in a test to keep its library out of the binary.
func generateSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.For[Config](nil)
	if err != nil {
		t.Fatal(err)
	}
	schema.Schema = "http://json-schema.org/draft-07/schema#"
	schema.Title = "s2c configuration"
	schema.Extra = map[string]any{"allowComments": true, "allowTrailingCommas": true} // for VS Code

	top := schema.Properties
	top["$schema"] = &jsonschema.Schema{Type: "string", Description: "Where an editor finds this schema."}
	top["version"].Enum = []any{formatVersion}
	top["version"].Default = marshal(t, formatVersion)
	top["mappings"].Type, top["mappings"].Types = "array", nil
	top["mappings"].MinItems = new(1)

	mapping := top["mappings"].Items.Properties
	mapping["penFile"].MinLength = new(1)
	mapping["direction"].Enum = enum(Directions)
	mapping["direction"].Default = marshal(t, Both)
	mapping["framework"].Enum = enum(Frameworks)
	mapping["styling"].Enum = enum(Stylings)

	describeSettings(t, top["settings"].Properties)
	return schema
}

func describeSettings(t *testing.T, settings map[string]*jsonschema.Schema) {
	t.Helper()
	defaults := defaultSettings("")
	defaults.StateFile = relative("", defaults.StateFile)
	var values map[string]json.RawMessage
	if err := json.Unmarshal(marshal(t, defaults), &values); err != nil {
		t.Fatal(err)
	}
	for key, value := range values {
		settings[key].Default = value
	}
	settings["poll"].Default = marshal(t, defaults.Poll)
	settings["handOver"].Default = marshal(t, defaults.HandOver)
	settings["conflictStrategy"].Enum = enum(strategies)
	settings["logLevel"].Enum = enum(logLevels)
	settings["debounceMs"].Minimum = new(0.0)
	settings["maxBudgetUsd"].Minimum = new(0.0)
	settings["maxDailyUsd"].Minimum = new(0.0)
	settings["modelTimeoutMs"].Minimum = new(1.0)
	for key, value := range map[string]float64{"minSsim": defaults.Visual.MinSSIM, "maxDifferent": defaults.Visual.MaxDifferent} {
		share := settings["visual"].Properties[key]
		share.Default, share.Minimum, share.Maximum = marshal(t, value), new(0.0), new(1.0)
	}
	for _, key := range hostedAPIKeys {
		settings[key] = &jsonschema.Schema{Deprecated: true, Description: "Ignored: s2c uses the Claude CLI only."}
	}
}

func enum[T ~string](choices []T) []any {
	values := make([]any, len(choices))
	for i, choice := range choices {
		values[i] = string(choice)
	}
	return values
}

func marshal(t *testing.T, value any) []byte {
	t.Helper()
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestSchemaFileIsCurrent(t *testing.T) {
	want := append(marshal(t, generateSchema(t)), '\n')
	if *update {
		if err := os.WriteFile(schemaPath, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
		t.Error("config.schema.json is stale; run: go test ./internal/config -update")
	}
}

func TestSchemaHasTheKeysThatLoadAccepts(t *testing.T) {
	schema := generateSchema(t)
	for object, keys := range map[*jsonschema.Schema][]string{
		schema:                              topKeys,
		schema.Properties["mappings"].Items: mappingKeys,
		schema.Properties["settings"]:       slices.Concat(settingKeys, hostedAPIKeys),
	} {
		expectEqual(t, "keys", slices.Sorted(maps.Keys(object.Properties)), slices.Sorted(slices.Values(keys)))
	}
}

func TestSchemaValidatesFiles(t *testing.T) {
	schema, err := generateSchema(t).Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	if err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{
		minimalFile:                        true,
		pencilSyncFile:                     true,
		`{"mappings": [{"penFile": ""}]}`:  false,
		withSettings(`"debounce": 1`):      false,
		withSettings(`"debounceMs": -1`):   false,
		withSettings(`"logLevel": "loud"`): false,
	} {
		standard, err := hujson.Standardize([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var file any
		if err := json.Unmarshal(standard, &file); err != nil {
			t.Fatal(err)
		}
		expectEqual(t, text, schema.Validate(file) == nil, valid)
	}
}
