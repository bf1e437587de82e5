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
	"time"

	"github.com/dustin/go-humanize"
	"github.com/knadh/koanf/parsers/yaml"
	"github.com/knadh/koanf/providers/env/v2"
	"github.com/knadh/koanf/providers/posflag"
	"github.com/knadh/koanf/providers/rawbytes"
	"github.com/knadh/koanf/v2"
	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/rules"
)

const envPrefix = "SIGNALBOX_"

// settings come from flags, then SIGNALBOX_* variables, then a --config file,
// then the flags' defaults.
type settings struct {
	keys
	rulesGiven bool // if not, Rules is the baseline or the default pack
}

// keys are the settings as users write them. Each has its flag's name.
type keys struct {
	Rules    string   `koanf:"rules"`
	Digest   string   `koanf:"digest"`
	Trust    []string `koanf:"trust"`
	Baseline string   `koanf:"baseline"`
	Shadow   string   `koanf:"shadow"`

	Pack           []string `koanf:"pack"`
	PackSecretFile []string `koanf:"pack-secret-file"`
	PackContext    []string `koanf:"pack-context"`
	ExpectName     []string `koanf:"expect-name"`
	SignatureURL   []string `koanf:"signature-url"`

	RulesHeaderFile string `koanf:"rules-header-file"`
	PollInterval    string `koanf:"poll-interval"`
	Cache           string `koanf:"cache"`

	History []string `koanf:"history"`
	Solver  string   `koanf:"solver"`

	Addr       string `koanf:"addr"`
	TLSCert    string `koanf:"tls-cert"`
	TLSKey     string `koanf:"tls-key"`
	DrainDelay string `koanf:"drain-delay"`

	AuthHeader           string `koanf:"auth-header"`
	AuthSecretFile       string `koanf:"auth-secret-file"`
	AllowUnauthenticated bool   `koanf:"allow-unauthenticated"`

	Log           string `koanf:"log"`
	LogCapture    bool   `koanf:"log-capture"`
	LogMaxSize    string `koanf:"log-max-size"`
	LogKeep       int    `koanf:"log-keep"`
	LogBestEffort bool   `koanf:"log-best-effort"`

	Judge            string `koanf:"judge"`
	JudgeHeaderFile  string `koanf:"judge-header-file"`
	JudgeTimeout     string `koanf:"judge-timeout"`
	JudgeSample      string `koanf:"judge-sample"`
	JudgeMaxInFlight int    `koanf:"judge-max-in-flight"`
	JudgePerMinute   int    `koanf:"judge-per-minute"`

	MaxRoutingSize  string `koanf:"max-routing-size"`
	MaxDecisionSize string `koanf:"max-decision-size"`
	MaxInFlight     string `koanf:"max-in-flight"`
	MaxConnections  int    `koanf:"max-connections"`
}

// secretVariable holds the secret itself. There is no such flag, since other users can read a process's arguments.
const secretVariable = envPrefix + "AUTH_SECRET"

// neverEmpty are the settings whose variables may not be empty: a script's unset variable
// must not bring in the default pack, lift a pin or let in an unsigned one.
var neverEmpty = []string{"rules", "digest", "trust", "baseline", "pack", "pack-secret-file", "pack-context", "expect-name", "config"}

func variableOf(setting string) string {
	return envPrefix + strings.ToUpper(strings.ReplaceAll(setting, "-", "_"))
}

// loadSettings reads the settings of a command that has [packFlags] or [guardFlags].
func loadSettings(cmd *cobra.Command) (s settings, err error) {
	for _, name := range neverEmpty {
		value, set := os.LookupEnv(variableOf(name))
		if flag := cmd.Flag(name); set && strings.TrimSpace(value) == "" && flag != nil && !flag.Changed {
			return s, fmt.Errorf("%s is empty: give it a value, or unset it", variableOf(name))
		}
	}
	k := koanf.New(".")
	if file := cmp.Or(cmd.Flag("config").Value.String(), os.Getenv(variableOf("config"))); file != "" {
		if err := loadConfig(k, file); err != nil {
			return s, err
		}
	}
	if err := errors.Join(
		k.Load(env.Provider(".", env.Opt{Prefix: envPrefix, TransformFunc: fromVariable(cmd)}), nil),
		k.Load(posflag.Provider(cmd.Flags(), ".", k), nil),
		k.Unmarshal("", &s.keys),
	); err != nil {
		return s, fmt.Errorf("reading the settings: %w", err)
	}
	s.rulesGiven = s.Rules != ""
	// With a baseline and no other pack named, the default pack would be a way round it.
	s.Rules = cmp.Or(s.Rules, s.Baseline, rules.DefaultName)
	return s, nil
}

func loadConfig(k *koanf.Koanf, name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	file := rules.NewFile(name, data)
	var given keys
	if _, problems := rules.Decode(file, &given); problems != nil {
		return errors.New(problems.Error())
	}
	if err := k.Load(rawbytes.Provider([]byte(file.Text)), yaml.Parser()); err != nil {
		return err
	}
	if k.Exists("trust") && len(given.Trust) == 0 {
		return fmt.Errorf("%s: trust is empty: list a key, or remove it", name)
	}
	return nil
}

// fromVariable maps SIGNALBOX_LOG_KEEP to log-keep, and parts a list at its commas.
// It passes over other variables, of which Kubernetes sets several, but warns of a likely typo.
func fromVariable(cmd *cobra.Command) func(name, value string) (string, any) {
	known, fields := []string{"CONFIG", strings.TrimPrefix(secretVariable, envPrefix)}, map[string]reflect.StructField{}
	for f := range reflect.TypeFor[keys]().Fields() {
		name := variableOf(f.Tag.Get("koanf"))
		known, fields[name] = append(known, strings.TrimPrefix(name, envPrefix)), f
	}
	return func(name, value string) (string, any) {
		suffix := strings.TrimPrefix(name, envPrefix)
		switch f, isSetting := fields[name]; {
		case value == "":
		case isSetting && f.Type.Kind() == reflect.Slice:
			items := strings.Split(value, ",")
			for i, item := range items {
				items[i] = strings.TrimSpace(item)
			}
			return f.Tag.Get("koanf"), items
		case isSetting:
			return f.Tag.Get("koanf"), value
		case !slices.Contains(known, suffix) && suffix != "NOW":
			if hint := rules.DidYouMean(suffix, known); hint != "" {
				cmd.PrintErrf("signalbox: %s is not a setting%s\n", rules.Printable(name), hint)
			}
		}
		return "", nil
	}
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

func parseDuration(name, value string, least time.Duration) (time.Duration, error) {
	duration, err := time.ParseDuration(value)
	if err != nil || duration < least {
		return 0, fmt.Errorf("%s: expected a duration of %s or more, such as 5s", name, least)
	}
	return duration, nil
}
