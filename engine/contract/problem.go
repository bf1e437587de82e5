package contract

import "strings"

// A Problem is one fault in a request. It names the field and what was
// expected, and never holds a value.
type Problem struct {
	Path    string `json:"path"` // such as policy.routes.support.model; empty for the whole request
	Message string `json:"message"`
}

func (p Problem) String() string {
	if p.Path == "" {
		return p.Message
	}
	return p.Path + ": " + p.Message
}

// Problems is the faults found in one request. It is an error.
type Problems []Problem

func (ps Problems) Error() string {
	parts := make([]string, len(ps))
	for i, p := range ps {
		parts[i] = p.String()
	}
	return strings.Join(parts, "; ")
}

// Mask is Error with a star for each name that the contract doesn't know.
// Such a name is the caller's own text, which has no place in a log.
func (ps Problems) Mask(known func(name string) bool) string {
	masked := make(Problems, len(ps))
	for i, p := range ps {
		var names []string
		path, _, quoted := strings.Cut(p.Path, `["`)
		for part := range strings.SplitSeq(path, ".") {
			if name, _, _ := strings.Cut(part, "["); name != "" && !known(name) {
				part = "*"
			}
			names = append(names, part)
		}
		if quoted {
			names = append(names, "*")
		}
		masked[i] = Problem{strings.TrimPrefix(strings.Join(names, "."), "."), p.Message}
	}
	return masked.Error()
}
