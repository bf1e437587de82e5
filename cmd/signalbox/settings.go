package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/knadh/koanf/parsers/yaml"
	"github.com/knadh/koanf/providers/env/v2"
	"github.com/knadh/koanf/providers/posflag"
	"github.com/knadh/koanf/providers/rawbytes"
	"github.com/knadh/koanf/v2"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"signalbox/engine"
	"signalbox/rules"
)

const envPrefix = "SIGNALBOX_"

// settings come from flags, then SIGNALBOX_* variables, then a --config file,
// then the flags' defaults. Each has its flag's name.
type settings struct {
	Rules  string `koanf:"rules"`
	Digest string `koanf:"digest"`
	Shadow string `koanf:"shadow"`

	Addr       string `koanf:"addr"`
	TLSCert    string `koanf:"tls-cert"`
	TLSKey     string `koanf:"tls-key"`
	DrainDelay string `koanf:"drain-delay"`

	AuthHeader           string `koanf:"auth-header"`
	AuthSecretFile       string `koanf:"auth-secret-file"`
	AllowUnauthenticated bool   `koanf:"allow-unauthenticated"`

	Log        string `koanf:"log"`
	LogCapture bool   `koanf:"log-capture"`
	LogMaxSize string `koanf:"log-max-size"`
	LogKeep    int    `koanf:"log-keep"`

	MaxRoutingSize  string `koanf:"max-routing-size"`
	MaxDecisionSize string `koanf:"max-decision-size"`
	MaxInFlight     string `koanf:"max-in-flight"`
}

// secretVariable holds the secret itself. There is no such flag, since other users can read a process's arguments.
const secretVariable = envPrefix + "AUTH_SECRET"

func loadSettings(cmd *cobra.Command) (s settings, err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Value.Type() == "string" && f.Value.String() == "" { // an unset shell variable must not lift a pin or drop a pack
			err = fmt.Errorf("--%s needs a value", f.Name)
		}
	})
	k := koanf.New(".")
	if file := cmp.Or(cmd.Flag("config").Value.String(), os.Getenv(envPrefix+"CONFIG")); file != "" && err == nil {
		err = loadConfig(k, file)
	}
	if err != nil {
		return s, err
	}
	if err := errors.Join(
		k.Load(env.Provider(".", env.Opt{Prefix: envPrefix, TransformFunc: fromVariable(cmd)}), nil),
		k.Load(posflag.Provider(cmd.Flags(), ".", k), nil),
		k.Unmarshal("", &s),
	); err != nil {
		return s, fmt.Errorf("reading the settings: %w", err)
	}
	return s, nil
}

func loadConfig(k *koanf.Koanf, name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	file := rules.NewFile(name, data)
	if _, problems := rules.Decode(file, &settings{}); problems != nil {
		return errors.New(problems.Error())
	}
	return k.Load(rawbytes.Provider([]byte(file.Text)), yaml.Parser())
}

// fromVariable maps SIGNALBOX_LOG_KEEP to log-keep. It passes over other
// variables, of which Kubernetes sets several, but warns of a likely typo.
func fromVariable(cmd *cobra.Command) func(name, value string) (string, any) {
	known := []string{"CONFIG", strings.TrimPrefix(secretVariable, envPrefix)}
	for f := range reflect.TypeFor[settings]().Fields() {
		known = append(known, strings.ToUpper(strings.ReplaceAll(f.Tag.Get("koanf"), "-", "_")))
	}
	return func(name, value string) (string, any) {
		suffix := strings.TrimPrefix(name, envPrefix)
		if name == secretVariable {
			return "", nil // only the commands that need it read it
		}
		if slices.Contains(known, suffix) && value != "" {
			return strings.ToLower(strings.ReplaceAll(suffix, "_", "-")), value
		}
		if hint := rules.DidYouMean(suffix, known); hint != "" && value != "" && suffix != "NOW" {
			cmd.PrintErrf("signalbox: %s is not a setting%s\n", rules.Printable(name), hint)
		}
		return "", nil
	}
}

// load loads the pack that the settings name, and holds it to their digest.
func (s *settings) load() (*engine.Engine, error) {
	e, err := loadPack(s.Rules)
	if err != nil {
		return nil, err
	}
	return e, e.CheckDigest(s.Digest)
}

var sizeFlags = map[engine.Contract]struct {
	name string
	size uint64
}{
	engine.Routing: {"max-routing-size", engine.MaxRoutingBytes},
	engine.Branch:  {"max-decision-size", engine.MaxDecisionBytes},
}

func limitFlag(cmd *cobra.Command, contract engine.Contract) {
	flag := sizeFlags[contract]
	cmd.Flags().String(flag.name, humanize.IBytes(flag.size), "refuse a request larger than this `SIZE`")
}

func (s *settings) limit(contract engine.Contract) (int64, error) {
	if contract == engine.Routing {
		return parseSize(sizeFlags[contract].name, s.MaxRoutingSize)
	}
	return parseSize(sizeFlags[contract].name, s.MaxDecisionSize)
}

func parseSize(name, value string) (int64, error) {
	size, err := humanize.ParseBytes(value)
	if err != nil || size == 0 || size > math.MaxInt64/8 {
		return 0, fmt.Errorf("%s: expected a size such as 512KiB or 32MiB", name)
	}
	return int64(size), nil
}
