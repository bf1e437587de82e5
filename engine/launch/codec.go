package launch

import (
	"reflect"

	"signalbox/engine/contract"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
	"signalbox/engine/routing"
)

var (
	allFacts = schema.Of(reflect.TypeFor[Facts](), nil)
	given    = allFacts.Without(func(f *schema.Field) bool { return f.Derived })
	sent     = given.Pick("launch", "quota")
)

// Codec is the contract's own JSON: an object of launch and quota. It may also
// bring a policy, so that a pack with no reviewed one can test its rules. A hook never does.
var Codec = &contract.Codec{
	Name: string(Name), Contract: Name, Keys: sent.Names(), Knows: knows, Decode: decodeRequest,
	Encode: func(b []byte, answer contract.Answer) []byte { return answer.(*Result).AppendJSON(b) },
}

func knows(field string) (found bool) {
	given.Walk(func(t *schema.Type) { found = found || t.Field(field) != nil })
	return found
}

// Fields returns the values that a request gives for the launch and the quota.
func Fields() (fields []routing.Field) {
	for _, object := range sent.Fields {
		for _, f := range object.Type.Fields {
			fields = append(fields, routing.Field{Path: []string{object.Name, f.Name}, Doc: f.Doc, OneOf: f.Type.OneOf, Nullable: f.Type.Nullable})
		}
	}
	return fields
}

// Body returns the request in the contract's JSON. It need not be valid.
func (f *Facts) Body() []byte { return sent.AppendJSON(nil, reflect.ValueOf(f).Elem()) }

// shape describes the request's JSON: the named facts, and its own policy if it has one.
func (r *request) shape(names ...string) *schema.Type {
	if r.ownPolicy {
		names = append(names, "policy")
	}
	return given.Pick(names...)
}

// decode reads and validates the named facts, and a policy if there is one and none was asked for.
func (r *request) decode(data []byte, names ...string) contract.Problems {
	_ = wire.ReadLoosely(data, func(reader *wire.Reader) { // the next reading reports what is wrong
		for name := range reader.Members {
			r.ownPolicy = r.ownPolicy || r.policy == "" && string(name) == "policy"
			reader.Value()
		}
	})
	problems := wire.Read(data, func(reader *wire.Reader) { r.shape(names...).Decode(reader, reflect.ValueOf(&r.facts).Elem()) })
	if problems == nil && r.ownPolicy {
		r.facts.HasPolicy, problems = true, r.facts.Policy.Validate("policy.")
	}
	return problems
}

func decodeRequest(body []byte, options contract.Options) (contract.Request, contract.Problems) {
	r := &request{facts: Facts{Now: options.Now}, policy: options.Policy}
	if problems := r.decode(body, "launch", "quota"); problems != nil {
		return nil, problems
	}
	if now := allFacts.Field("now").Type; float64(options.Now) < now.Min || float64(options.Now) > now.Max {
		return nil, contract.Problems{{Path: "now", Message: "expected " + now.Expected()}}
	}
	return r, nil
}
