package rules

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// ruleFile is a YAML file of rules for one point.
type ruleFile struct {
	Point string            `koanf:"point" need:"yes" doc:"The decision point that these rules belong to."`
	Let   map[string]string `koanf:"let" doc:"Named CEL expressions for this point, each evaluated once at most."`
	Rules []ruleEntry       `koanf:"rules" doc:"The rules, in order."`
}

type ruleEntry struct {
	ID          string `koanf:"id" need:"yes" doc:"A name that no other rule of the pack has."`
	Description string `koanf:"description" doc:"Why the rule exists. Explanations and reasons quote it."`
	When        string `koanf:"when" doc:"A CEL condition. A rule with no condition always fires."`
	Rego        string `koanf:"rego" doc:"A boolean Rego rule, such as data.effort.unowned, in place of when."`
	Then        string `koanf:"then" doc:"The outcome, as a literal."`
	Pick        string `koanf:"pick" doc:"The outcome, as a CEL string."`
	Add         string `koanf:"add" doc:"At a sum point, a CEL number to add."`
	Replaces    bool   `koanf:"replaces" doc:"Take the place of the inherited rule with this id."`
	Owner       string `koanf:"owner" doc:"Who answers for the rule."`
	Final       bool   `koanf:"final" doc:"No later layer can disable, replace, pre-empt or starve the rule."`
	Advisory    bool   `koanf:"advisory" doc:"For a category or a group: a judge may overrule what the rule chooses."`
	EnforceFrom string `koanf:"enforceFrom" doc:"For a hold: a date or an RFC 3339 time before which it only warns."`
	Until       string `koanf:"until" doc:"The last day of the rule (UTC), or the RFC 3339 time at which it stops."`
}

func (p *Pack) readRuleFile(file ruleFile, root yamlNode, sound bool) {
	if file.Point == "" {
		return
	}
	p.Points = append(p.Points, root.Get("point").Text(file.Point))
	for _, e := range root.Get("let").Entries() {
		if expr := file.Let[e.Key.Value]; expr != "" && p.checkName("let", e.Key) {
			p.OwnLets = append(p.OwnLets, &Let{Point: file.Point, Name: e.Key, Expr: e.Value.Text(norm.NFC.String(expr))})
		}
	}
	list := root.Get("rules")
	for i, entry := range file.Rules {
		if entry.ID == "" {
			continue
		}
		n := list.Index(i)
		rule := &Rule{
			ID: entry.ID, Description: entry.Description, Owner: entry.Owner, Point: file.Point, At: n.Pos(),
			Replaces: entry.Replaces, Final: entry.Final, Advisory: entry.Advisory, layer: p,
		}
		for _, e := range n.Entries() {
			switch e.Key.Value {
			case "description":
				p.checkDescription(e.Value.Text(entry.Description))
			case "when":
				rule.When = e.Value.Text(norm.NFC.String(entry.When)) // as the text of tables and context is
			case "rego":
				rule.Rego = e.Value.Text(entry.Rego)
			case "then":
				rule.Then = e.Value.Text(entry.Then)
			case "pick":
				rule.Pick = e.Value.Text(entry.Pick)
			case "add":
				rule.Add = e.Value.Text(entry.Add)
			case "enforceFrom":
				rule.EnforceFrom = p.readTime(e.Value.Text(entry.EnforceFrom), 0)
			case "until":
				rule.Until = p.readTime(e.Value.Text(entry.Until), day)
			}
		}
		p.checkRule(rule, sound)
		p.checkDates(rule, n)
		p.Rules = append(p.Rules, rule)
	}
}

// checkRule checks a rule's form. In a file that is not sound, a key that
// seems to be missing may only be misspelt, which is reported already.
func (p *Pack) checkRule(r *Rule, sound bool) {
	if strings.ContainsFunc(r.ID, func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Digit) && !strings.ContainsRune("._/-", c)
	}) {
		p.failf(r.At, "a rule's id holds only letters, digits and . _ / -")
	}
	if r.When.Value != "" && r.Rego.Value != "" {
		p.failf(r.Rego.At, "the rule %q has both when and rego; a rule has one condition", r.ID)
	}
	if r.Advisory && (r.Final || !slices.Contains(choicePoints, r.Point)) {
		p.failf(r.At, "only a rule at %s that is not final can be advisory", strings.Join(choicePoints, " or "))
	}
	outcomes := slices.DeleteFunc([]Text{r.Then, r.Pick, r.Add}, func(t Text) bool { return t.Value == "" })
	if len(outcomes) > 1 || len(outcomes) == 0 && sound {
		p.failf(r.At, "the rule %q needs exactly one of then, pick and add", r.ID)
	}
}

// checkDescription finds a description that has swallowed the keys below it,
// through a stray quote or indentation. The YAML is valid, but a condition or
// a whole rule would be lost.
func (p *Pack) checkDescription(description Text) {
	if !strings.Contains(description.Value, ": ") {
		return
	}
	for i, line := range description.At.File.lines()[description.At.Line:] {
		line = strings.TrimSpace(line)
		if key, _, _ := strings.Cut(line, ": "); !strings.Contains(description.Value, strings.Trim(line, `"'`)) {
			return
		} else if key == "- id" || key == "when" || key == "rego" {
			p.failf(description.At, "this description runs on into line %d; check its quotes and the indentation", description.At.Line+i+1)
			return
		}
	}
}

func (p *Pack) checkRepeats() {
	first := map[string]*Rule{}
	for _, r := range p.Rules {
		if earlier, ok := first[r.ID]; ok {
			p.failf(r.At, "the id %q is already used at %s", r.ID, earlier.At)
		} else {
			first[r.ID] = r
		}
	}
}
