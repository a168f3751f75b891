package main

import (
	"context"
	"slices"

	"charm.land/huh/v2"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/overlay/vite"
	"s2c/sync"
)

// offerOverlay says how the overlay gets into the project's pages, and wires Vite's plugin in with consent.
func (a *app) offerOverlay(ctx context.Context, options initOptions) error {
	cfg, err := config.Load(absolute("."), a.configPath)
	if err != nil {
		return err
	}
	project := edit.Disk{Root: cfg.Dir}
	var viteConfigs []string
	for _, mapping := range cfg.Mappings {
		if found, ok := vite.FindConfig(project, mapping.CodeDir); ok && mapping.Framework != "nextjs" && !slices.Contains(viteConfigs, found) {
			viteConfigs = append(viteConfigs, found)
		}
	}
	if slices.ContainsFunc(cfg.Mappings, func(m config.Mapping) bool { return m.Framework == "nextjs" }) {
		a.sayf("To edit from the page, run `s2c watch --proxy http://localhost:3000` beside `next dev`.")
	}
	if options.vite && viteConfigs == nil {
		return sync.UsageError("found no config of Vite, Astro or Nuxt; for another dev server use `s2c watch --proxy URL`")
	}
	for _, viteConfig := range viteConfigs {
		if err := a.wireVite(ctx, project, viteConfig, options); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) wireVite(ctx context.Context, project edit.Disk, viteConfig string, options initOptions) error {
	plugin, others, err := vite.Wire(project.Read, viteConfig)
	mayAsk := !options.nonInteractive && !a.json && canAsk()
	switch {
	case err == nil && plugin.Void() && len(others) == 0:
		a.sayf("Kept the overlay's plugin in %s.", viteConfig)
		return nil
	case !options.vite && (err != nil || !mayAsk):
		a.sayf("To edit from the page, `s2c init --vite` sets up the overlay's plugin in %s.", viteConfig)
		return nil
	case err != nil:
		return err
	}
	if !a.json {
		a.printRaw(edit.Diff(others))
		a.printf("The plugin goes in %s. It acts only in the dev server, while `s2c watch` runs.", plugin.Path)
	}
	agreed := options.vite
	if !agreed {
		if err := a.ask(ctx, huh.NewConfirm().Title("Add the overlay to "+harmless(viteConfig)+"?").Value(&agreed)); err != nil || !agreed {
			return err
		}
	}
	writes := slices.DeleteFunc(append([]edit.Write{plugin}, others...), edit.Write.Void)
	if err := project.CommitOrRollBack(writes...); err != nil {
		return err
	}
	a.sayf("Added the overlay's plugin to %s.", viteConfig)
	return nil
}
