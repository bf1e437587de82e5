package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"

	"golang.org/x/net/http/httpguts"

	"signalbox/rules"
)

// readHeaderFile reads lines of "Name: value", as curl's -H @FILE takes them. Its errors quote none, since they are secrets.
func readHeaderFile(path string) (http.Header, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading a header: %w", err)
	}
	header := http.Header{}
	for i, line := range strings.Split(rules.NewFile(path, data).Text, "\n") {
		name, value, _ := strings.Cut(line, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		switch {
		case strings.TrimSpace(line) == "" || strings.HasPrefix(name, "#"):
		case value == "" || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value):
			return nil, fmt.Errorf("%s:%d: expected a header's name and value, such as Authorization: Bearer TOKEN", path, i+1)
		default:
			header.Add(name, value)
		}
	}
	if len(header) == 0 {
		return nil, fmt.Errorf("%s holds no header; expected a line such as Authorization: Bearer TOKEN", path)
	}
	return header, nil
}
