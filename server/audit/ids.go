package audit

import (
	"slices"
	"strings"
)

const (
	maxRequestID   = 128
	idCharacters   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.:=+/|-"
	traceparentLen = len("00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01")
)

// wellFormedID returns a caller's request id, or nothing if it could be private text.
func wellFormedID(id string) string {
	if id == "" || len(id) > maxRequestID || strings.Trim(id, idCharacters) != "" {
		return ""
	}
	return id
}

// wellFormedTraceparent returns the four fields of a W3C traceparent, or nothing
// if it is not valid. A later version than 00 may have more, which are left out.
func wellFormedTraceparent(header string) string {
	if len(header) < traceparentLen {
		return ""
	}
	fields := strings.SplitN(header, "-", 5)
	if len(fields) < 4 {
		return ""
	}
	version, trace, parent, flags := fields[0], fields[1], fields[2], fields[3]
	switch {
	case !isHex(version, 2) || !isHex(trace, 32) || !isHex(parent, 16) || !isHex(flags, 2):
	case version == "ff" || version == "00" && len(fields) > 4:
	case strings.Trim(trace, "0") == "" || strings.Trim(parent, "0") == "":
	default:
		return header[:traceparentLen]
	}
	return ""
}

func isHex(text string, digits int) bool {
	return len(text) == digits && strings.Trim(text, "0123456789abcdef") == ""
}

// IDs returns what a decision can be found by: its own id, the caller's request
// id, the traceparent and its trace id. Any but the first may be empty.
func (r *Record) IDs() [4]string {
	_, trace, _ := strings.Cut(r.Traceparent, "-")
	trace, _, _ = strings.Cut(trace, "-")
	return [4]string{r.ID, r.RequestID, r.Traceparent, trace}
}

// PastedID returns the id in what a person pasted: the id alone, or its header, even as `curl -v` prints it.
func PastedID(text string) string {
	id := strings.TrimSpace(strings.TrimLeft(text, "<> \t"))
	name, value, _ := strings.Cut(id, ":")
	if slices.Contains([]string{"signalbox-decision-id", "x-request-id", "traceparent"}, strings.ToLower(name)) {
		id = strings.TrimSpace(value)
	}
	if traceparent := wellFormedTraceparent(id); traceparent != "" {
		return traceparent
	}
	return id
}
