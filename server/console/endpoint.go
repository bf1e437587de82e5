package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/server"
)

// maxBody bounds what the page may post.
const maxBody = engine.MaxDecisionBytes

// loosely takes what JavaScript writes, such as half an emoji in a string that was cut.
var loosely = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// A refusal is an error with its HTTP status. Any other error is a bad request.
type refusal struct {
	status int
	error
}

func notFound(format string, args ...any) error {
	return refusal{http.StatusNotFound, fmt.Errorf(format, args...)}
}

// get serves what a function returns, as JSON.
func get[Out any](answer func(*http.Request) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		out, err := answer(r)
		if err != nil {
			fail(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(lines.Encode(out))
	}
}

// post is get for a function of the request's JSON body.
func post[In, Out any](answer func(context.Context, In) (Out, error)) http.HandlerFunc {
	return get(func(r *http.Request) (out Out, err error) {
		body, err := io.ReadAll(r.Body)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return out, refusal{http.StatusRequestEntityTooLarge, fmt.Errorf("the console takes %d MiB at most", maxBody>>20)}
		} else if err != nil {
			return out, err
		}
		var in In
		if err := json.Unmarshal(body, &in, json.RejectUnknownMembers(true), jsontext.AllowInvalidUTF8(true)); err != nil {
			return out, err
		}
		return answer(r.Context(), in)
	})
}

func fail(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if r, ok := errors.AsType[refusal](err); ok {
		status = r.status
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_, _ = w.Write(lines.Encode(server.NewProblem(status, err.Error())))
}
