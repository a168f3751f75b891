package config

import (
	"path/filepath"
	"testing"
)

func TestFaultsInMappings(t *testing.T) {
	for members, want := range map[string]string{
		`"codeGlob": []`:                     `2:1: unknown key "codeGlob" in a mapping; did you mean "codeGlobs"?`,
		`"direction": "pen2code"`:            `2:14: direction cannot be "pen2code"; did you mean "pen-to-code"?`,
		`"framework": "next"`:                `2:14: framework cannot be "next"; did you mean "nextjs"?`,
		`"styling": "Tailwind"`:              `2:12: styling cannot be "Tailwind"; did you mean "tailwind"?`,
		`"codeDir": "src/../.."`:             "2:12: codeDir lies outside the project",
		`"codeDir": "src\theme"`:             "2:12: codeDir holds a control character",
		`"codeGlobs": "*.tsx"`:               "2:14: codeGlobs cannot be a string",
		`"codeGlobs": ["*.{ts"]`:             `2:15: the glob "*.{ts" is malformed`,
		`"codeGlobs": ["../*.css"]`:          `2:15: the glob "../*.css" matches no file in codeDir`,
		`"codeGlobs": [""]`:                  `2:15: the glob "" matches no file in codeDir`,
		`"codeGlobs": ["!*.css"]`:            "2:14: codeGlobs only excludes",
		`"penScreens": ["a", null]`:          "2:21: a screen cannot be null",
		`"styleFiles": ["../../a.css"]`:      "2:16: this style file lies outside the project",
		`"styleFiles": [""]`:                 "2:16: this style file has no name",
		`}, {"id": "b"`:                      "2:4: the mapping names no design",
		`}, {"penFile": ""`:                  "2:16: the mapping names no design",
		`}, {"penFile": "a.pen"`:             `2:4: two mappings have the id "a"`,
		`"id":"x"},{"id":"x","penFile": "b"`: `2:17: two mappings have the id "x"`,
	} {
		expectFault(t, `{"mappings": [{"penFile": "a.pen",`+"\n"+members+"}]}", want)
	}
}

func TestGlobsAreNormalized(t *testing.T) {
	for written, want := range map[string]string{
		`"./ui/*.tsx"`:                   "ui/*.tsx",
		`"ui\\**\\*.tsx"`:                "ui/**/*.tsx",
		`"ui/**.css"`:                    "ui/**/*.css",
		`"app/[[...slug]]/(shop)/*.tsx"`: "app/[[...slug]]/(shop)/*.tsx",
		`"!./legacy/**"`:                 "!legacy/**",
	} {
		m, _ := loadMapping(t, nil, `"codeGlobs": ["*.ts", `+written+`]`)
		expectEqual(t, written, m.CodeGlobs[1], want)
	}
}

func TestFolderNamedWithTwoDotsIsInside(t *testing.T) {
	m, root := loadMapping(t, nil, `"codeDir": "..theme"`)
	expectEqual(t, "codeDir", m.CodeDir, filepath.Join(root, "..theme"))
}

func TestDesignsOfOneNameGetIDsOfTheirOwn(t *testing.T) {
	root := newProject(t, tree{FileName: `{"mappings": [
		{"penFile": "web/design.pen"}, {"penFile": "admin/design.pen"}, {"penFile": "docs/mail.pen"}]}`})
	var ids []string
	for _, m := range mustLoad(t, root).Mappings {
		ids = append(ids, m.ID)
	}
	expectEqual(t, "ids", ids, []string{"web-design", "admin-design", "mail"})
}
