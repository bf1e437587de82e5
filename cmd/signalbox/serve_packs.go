package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
	"signalbox/server"
	"signalbox/server/source"
)

// namedPackWait is how long the start waits for the named packs. One that is
// slower goes on loading, and only its own callers wait for it.
const namedPackWait = time.Second

// openPacks loads the baseline, the main pack, the shadow and the named ones into a Config
// that has its log. A named pack that doesn't load is no error: it must not stop the others.
func (s *settings) openPacks(ctx context.Context, c *server.Config) error {
	named, err := byName("pack", "NAME=PACK", s.Pack)
	if err != nil {
		return err
	}
	sources, err := s.newSources(named)
	if err != nil {
		return err
	}
	if c.Log != nil {
		sources.common.BeforeServing = c.Log.KeepPack
	}
	if s.Baseline != "" {
		c.Baseline, err = sources.load(ctx, server.BaselineLabel)
		if err != nil && !s.rulesGiven {
			return fmt.Errorf("with no --rules, the baseline is served: %w", err)
		} else if err != nil {
			return fmt.Errorf("the baseline doesn't load: %s", err.Error()) // not wrapped, or it would pass for a fault of the main pack
		}
		sources.common.Baseline = c.Baseline
	}
	if c.Named, err = s.namedPacks(named, sources); err != nil {
		return err
	}
	for _, pack := range c.Named {
		go func() { _ = pack.Source.Load(ctx) }() // its status and the service's log say why
	}
	waited, cancel := context.WithTimeout(ctx, namedPackWait)
	defer cancel()

	if c.Pack = c.Baseline; !s.servesBaseline() {
		if c.Pack, err = sources.load(ctx, server.MainLabel); err != nil {
			return err
		}
	}
	if s.Shadow != "" {
		if c.Shadow, err = sources.load(ctx, server.ShadowLabel); err != nil {
			return fmt.Errorf("--shadow: %w", err)
		}
	}
	for _, pack := range c.Named {
		select {
		case <-pack.Source.Started():
		case <-waited.Done():
		}
	}
	return nil
}

// servesBaseline reports whether the main pack is the baseline itself.
func (s *settings) servesBaseline() bool {
	if s.Rules == rules.DefaultName || s.Baseline == rules.DefaultName || rules.IsURL(s.Rules) {
		return s.Rules == s.Baseline
	}
	main, _ := filepath.Abs(s.Rules) // it fails only where opening the pack would
	baseline, _ := filepath.Abs(s.Baseline)
	return s.Baseline != "" && main == baseline
}

func (s *settings) namedPacks(locations map[string]string, sources *sources) ([]server.NamedPack, error) {
	secrets, err := byName("pack-secret-file", "NAME=FILE", s.PackSecretFile)
	if err != nil {
		return nil, err
	}
	contexts, err := packContexts(s.PackContext)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(checkNames("pack-secret-file", secrets, locations), checkNames("pack-context", contexts, locations)); err != nil {
		return nil, err
	}
	var packs []server.NamedPack
	for _, name := range slices.Sorted(maps.Keys(locations)) {
		pack, options := server.NamedPack{Name: name, Context: contexts[name]}, sources.optionsOf(name)
		options.Check = func(e *engine.Engine) error { return checkContext(e, pack.Context) }
		pack.Source, err = source.New(locations[name], options)
		if err == nil && secrets[name] != "" {
			pack.Auth, err = server.NewAuth(s.AuthHeader, secrets[name], "")
		}
		if err != nil && !errors.Is(err, server.ErrNoSecret) { // which shuts out that team alone, and is logged
			return nil, fmt.Errorf("pack %s: %w", name, err)
		}
		packs = append(packs, pack)
	}
	return packs, nil
}

// packContexts reads the values of --pack-context.
func packContexts(values []string) (map[string]engine.Context, error) {
	contexts := map[string]engine.Context{}
	for _, text := range values {
		name, pair, _ := strings.Cut(text, "=")
		fact, value, _ := strings.Cut(pair, "=")
		switch {
		case fact == "" || value == "":
			return nil, fmt.Errorf("--pack-context: expected NAME=FACT=VALUE, not %q", text)
		case slices.ContainsFunc(contexts[name], func(v engine.ContextValue) bool { return v.Name == fact }):
			return nil, fmt.Errorf("--pack-context: %q is given twice for %q", fact, name)
		}
		contexts[name] = append(contexts[name], engine.ContextValue{Name: fact, Value: value})
	}
	return contexts, nil
}

// checkContext refuses a pack that would refuse every request for the facts that the service sets.
func checkContext(e *engine.Engine, bound engine.Context) error {
	for _, problem := range e.Answer(engine.Parse(engine.Routing, packtest.BaseRequest, 0, "").WithContext(bound)).Problems {
		if slices.ContainsFunc(bound, func(v engine.ContextValue) bool { return problem.Path == "context."+v.Name }) {
			return fmt.Errorf("--pack-context: %s: %s", problem.Path, problem.Message)
		}
	}
	return nil
}

// byName reads the values of a flag that takes a pack's name, "=" and something of that pack's.
func byName(flag, form string, pairs []string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		if value == "" || rules.IsURL(pair) {
			return nil, fmt.Errorf("--%s: expected %s", flag, form)
		}
		if err := server.CheckPackName(name); err != nil {
			return nil, fmt.Errorf("--%s: %w", flag, err)
		}
		if values[name] != "" {
			return nil, fmt.Errorf("--%s: %q is given twice", flag, name)
		}
		values[name] = value
	}
	return values, nil
}

// checkNames refuses a flag's value for a pack that is not served.
func checkNames[V any](flag string, values map[string]V, locations map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if locations[name] == "" {
			return fmt.Errorf("--%s: no --pack is named %q%s", flag, name, rules.DidYouMean(name, slices.Sorted(maps.Keys(locations))))
		}
	}
	return nil
}
