package server

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"signalbox/engine"
)

// A query is what a request says beside its body.
type query struct {
	now     int64
	explain bool
	context engine.Context
}

var errQuery = errors.New("the query string is not valid")

// parseQuery reads the pairs in order and builds no map, since a team may send its context with every request.
func parseQuery(raw string, clock int64, testClock bool) (query, error) {
	q := query{now: clock}
	if raw == "" {
		return q, nil
	}
	if strings.Contains(raw, ";") { // some take it for a separator, and some don't
		return q, errQuery
	}
	for pair := range strings.SplitSeq(raw, "&") {
		key, value, _ := strings.Cut(pair, "=")
		key, keyErr := url.QueryUnescape(key)
		value, err := url.QueryUnescape(value)
		name, isContext := strings.CutPrefix(key, "context.")
		switch {
		case keyErr != nil || err != nil:
			return q, errQuery
		case isContext:
			q.context = append(q.context, engine.ContextValue{Name: name, Value: value})
		case pair == "":
		case key == "explain":
			q.explain, err = strconv.ParseBool(value)
			if err != nil {
				return q, errors.New("explain: expected true or false")
			}
		case key == "now" && !testClock:
			return q, errors.New("now: only a service started with --test-clock takes it")
		case key == "now":
			q.now, err = engine.ParseNow(value)
			if err != nil {
				return q, fmt.Errorf("now: %w", err)
			}
		default: // passing over it could leave a fact null. It is not quoted, since refusals are logged.
			return q, errors.New("the query has an unknown key; give each fact as context.NAME=VALUE; the only other key is explain")
		}
	}
	return q, nil
}
