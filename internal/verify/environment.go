package verify

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// inherited are all that a step learns of our environment, besides PATH and toolHomes. Windows needs most.
var inherited = []string{"LANG", "LC_ALL", "SystemRoot", "SystemDrive", "windir", "ComSpec", "PATHEXT", "ProgramFiles"}

// toolHomes are where version managers keep Node and the package managers, by default under the real home.
// The second place is that on Windows.
var toolHomes = map[string][]string{
	"COREPACK_HOME": {".cache/node/corepack", "AppData/Local/node/corepack"},
	"VOLTA_HOME":    {".volta", "AppData/Local/Volta"},
	"MISE_DATA_DIR": {".local/share/mise", "AppData/Local/mise"},
	"ASDF_DATA_DIR": {".asdf"},
}

var settings = []string{
	"CI=1", "NO_COLOR=1", "BROWSER=none",
	// No telemetry.
	"DO_NOT_TRACK=1", "NEXT_TELEMETRY_DISABLED=1", "NUXT_TELEMETRY_DISABLED=1", "ASTRO_TELEMETRY_DISABLED=1",
	"GATSBY_TELEMETRY_DISABLED=1", "TURBO_TELEMETRY_DISABLED=1", "YARN_ENABLE_TELEMETRY=0",
	// No package manager fetches anything: packages, news of updates, or another version of itself.
	"ASTRO_DISABLE_UPDATE_CHECK=true", "npm_config_offline=true", "npm_config_yes=false", "npm_config_update_notifier=false",
	"npm_config_verify_deps_before_run=false", "npm_config_manage_package_manager_versions=false",
	"pnpm_config_offline=true", "pnpm_config_verify_deps_before_run=false", "pnpm_config_pm_on_fail=ignore",
	"YARN_ENABLE_NETWORK=0", "COREPACK_ENABLE_NETWORK=0", "COREPACK_ENABLE_AUTO_PIN=0",
}

// environment returns the variables of a step that runs in a folder. They hold no secrets.
func environment(folder, home string) []string {
	search := append(around(folder, "node_modules/.bin"), os.Getenv("PATH"))
	env := append([]string{"PATH=" + strings.Join(search, string(os.PathListSeparator))}, settings...)
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"} {
		env = append(env, name+"="+home)
	}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	realHome, _ := os.UserHomeDir() // without one, the defaults are not found
	for name, places := range toolHomes {
		for _, usual := range places {
			if folder := cmp.Or(os.Getenv(name), filepath.Join(realHome, usual)); exists(folder) {
				env = append(env, name+"="+folder)
				break
			}
		}
	}
	return env
}

// around returns each entry of a name that is in a folder or above it, nearest first, as Node looks for packages.
func around(folder, name string) (found []string) {
	for _, dir := range upFrom(filepath.ToSlash(folder)) {
		if entry := filepath.Join(dir, name); filepath.IsAbs(entry) && exists(entry) {
			found = append(found, entry)
		}
	}
	return found
}
