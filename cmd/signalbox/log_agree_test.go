package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"signalbox/engine/diff"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
	"signalbox/server/audit/report"
	"signalbox/server/console"
)

// Each pack holds tasks past its limit, and asks the judge about messages of four words or more.
var limitOf = map[string]int{"": 10, "payments": 5, "search": 20}

const shadowLimit = 15

func packWithLimit(t *testing.T, limit int) string {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"pack.yaml":  fmt.Sprintf("{format: 1, name: limit%d, revision: r, extends: none, files: [holds.yaml, group.yaml, judge.yaml], params: {most: %[1]d}}", limit),
		"holds.yaml": "{point: routing.holds, rules: [{id: long, when: task.activeMinutes > params.most, then: LONG}, {id: idle, when: task.depth > 5, then: DEEP}]}",
		"group.yaml": "{point: branch.group, rules: [{id: cheap, advisory: true, then: regular}]}",
		"judge.yaml": "{point: branch.judge, rules: [{id: wordy, when: latest.length >= 4, then: ask}]}",
	} {
		saveFile(t, filepath.Join(dir, name), text)
	}
	return dir
}

// A sent is a request as its caller knows it, with the answer that it got.
type sent struct {
	id, pack, outcome string
	minutes           int // of a task; 0 for a conversation
	judged            bool
}

func (s sent) shadowDisagrees() bool {
	return s.pack == "" && s.minutes > limitOf[""] && s.minutes <= shadowLimit
}

// A loggedDay is what a service was sent, and the log that it left.
type loggedDay struct {
	*testing.T
	sent  []sent
	packs map[string]string // the folder of each, by the name that it was served under
	log   string
	files []string
}

// Every reader of a log must agree with what the callers were told, and so with the others.
func TestTheLogsReadersAgree(t *testing.T) {
	seeds := uint64(1)
	if os.Getenv("CI") != "" {
		seeds = 5
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 21))
			day := serveADay(t, random)
			day.archive(random)
			day.checkCommands(random)
			day.checkConsole()
		})
	}
}

func serveADay(t *testing.T, random *rand.Rand) *loggedDay {
	day := &loggedDay{T: t, packs: map[string]string{}, log: filepath.Join(t.TempDir(), "decisions.jsonl")}
	for name, limit := range limitOf {
		day.packs[name] = packWithLimit(t, limit)
	}
	judge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(`{"group":"primary"}`)) }))
	defer judge.Close()
	s := startService(t, judgedBy(judge.URL, "--rules", day.packs[""], "--pack", "payments="+day.packs["payments"], "--pack", "search="+day.packs["search"],
		"--shadow", packWithLimit(t, shadowLimit), "--log", day.log, "--log-capture", "--log-max-size", "40KiB", "--test-clock")...)
	shadowed := 0
	for range 150 {
		request := sent{pack: []string{"", "", "payments", "search"}[random.IntN(4)]}
		prefix := "/v1"
		if request.pack != "" {
			prefix = "/v1/packs/" + request.pack
		}
		path, body := "/decisions", strings.Replace(firstTurn, "Fix the typo in the README.", strings.Repeat("word ", 1+random.IntN(6)), 1)
		if random.IntN(3) > 0 {
			request.minutes = 1 + random.IntN(25)
			path = fmt.Sprint("/routing/evaluate?now=", packtest.BaseNow)
			body = strings.Replace(compact(packtest.BaseRequest), `"activeMinutes":4`, fmt.Sprint(`"activeMinutes":`, request.minutes), 1)
		}
		reply := s.post(prefix+path, body)
		var answer struct{ Decision, Group string }
		if err := json.Unmarshal([]byte(reply.body), &answer, json.MatchCaseInsensitiveNames(true)); err != nil || reply.status != http.StatusOK {
			t.Fatalf("%+v", reply)
		}
		request.id, request.outcome, request.judged = reply.id, answer.Decision+answer.Group, answer.Group == "primary"
		day.sent = append(day.sent, request)
		if request.shadowDisagrees() { // a shadow that falls behind skips requests
			shadowed++
			eventually(t, "the shadow's line", func() bool {
				return strings.Contains(s.post("/metrics", "").body, fmt.Sprintf("result=\"disagreed\"} %d\n", shadowed))
			})
		}
	}
	s.stop(t)
	if shadowed == 0 || day.count("", func(s sent) bool { return s.judged }) == 0 {
		t.Fatal("the seed gives no disagreement, or no judged turn")
	}
	return day
}

// archive compresses most of the rotated files, and leaves one of them beside its archive.
func (day *loggedDay) archive(random *rand.Rand) {
	rotated := must(filepath.Glob(day.log + ".*"))
	if len(rotated) < 4 {
		day.Fatalf("only %d files were rotated", len(rotated))
	}
	for i, name := range rotated[1:] {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		must(w.Write(must(os.ReadFile(name))))
		must(0, w.Close())
		saveFile(day, name+".gz", packed.String())
		if i > 0 {
			must(0, os.Remove(name))
		}
	}
	saveFile(day, day.log+".1", "")
	day.files = must(filepath.Glob(day.log + "*"))
	random.Shuffle(len(day.files), reflect.Swapper(day.files))
}

const everyPack = "*"

func (day *loggedDay) count(pack string, is func(sent) bool) (n int) {
	for _, s := range day.sent {
		if (pack == everyPack || s.pack == pack) && is(s) {
			n++
		}
	}
	return n
}

// plainCount returns the outcomes of a pack's requests, and how many were judged, held and disagreed with.
func (day *loggedDay) plainCount(pack string) map[string]int {
	counts := map[string]int{
		"judged":           day.count(pack, func(s sent) bool { return s.judged }),
		"LONG":             day.count(pack, func(s sent) bool { return s.minutes > limitOf[s.pack] }),
		"HOLD → RECOMMEND": day.count(pack, sent.shadowDisagrees),
	}
	for _, outcome := range []string{"RECOMMEND", "HOLD", "regular", "primary"} {
		counts[outcome] = day.count(pack, func(s sent) bool { return s.outcome == outcome })
	}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n == 0 })
	return counts
}

func (day *loggedDay) want(what string, got, want any) {
	day.Helper()
	if !reflect.DeepEqual(got, want) {
		day.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// printed runs a command on the log's files, and returns each JSON value that it prints.
func printed[T any](day *loggedDay, args ...string) (values []T) {
	day.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(day.Context(), "signalbox", slices.Concat(args, []string{"--format", "json"}, day.files)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		day.Fatalf("%v: %v: %s%s", args, err, out, &stderr)
	}
	for line := range bytes.Lines(out) {
		var value T
		must(0, json.Unmarshal(line, &value))
		values = append(values, value)
	}
	return values
}

func (day *loggedDay) checkReport(what, pack string, r report.Report) {
	day.Helper()
	counts := map[string]int{}
	for _, s := range slices.Concat(r.Routing.Outcomes, r.Routing.Holds, r.Branch.Outcomes, r.Shadow) {
		counts[s.Name] = s.Count
	}
	counts["judged"] = r.Judge.Results[0].Count
	day.want(what+" of "+pack, counts, day.plainCount(pack))
	for _, s := range r.Shadow {
		day.want("the whole of the shadow's share", s.Of, day.count("", func(sent) bool { return true }))
	}
	for _, p := range r.Packs {
		day.want("rules that never fired", p.NeverFired, []string{"idle"})
	}
}

func (day *loggedDay) checkCommands(random *rand.Rand) {
	day.checkReport("report", everyPack, printed[report.Report](day, "report")[0])
	for flag, pack := range map[string]string{"main": "", "payments": "payments", "search": "search"} {
		day.checkReport("report", pack, printed[report.Report](day, "report", "--pack", flag)[0])
	}

	v := printed[audit.Verdict](day, "log", "verify")[0]
	day.want("log verify", []int{v.Replayed, v.Chained, len(v.Copies)}, []int{len(day.sent), len(day.sent) + day.count("", sent.shadowDisagrees), 1})

	shadowed := day.sent[slices.IndexFunc(day.sent, sent.shadowDisagrees)]
	for _, s := range []sent{shadowed, day.sent[random.IntN(len(day.sent))], day.sent[random.IntN(len(day.sent))]} {
		found := printed[struct {
			Record audit.Record `json:"record"`
		}](day, "log", "show", s.id)
		r := found[0].Record
		day.want("log show", []any{len(found), r.Pack, r.Outcome, r.Judge != nil, r.Shadow != nil}, []any{1, s.pack, s.outcome, s.judged, s.shadowDisagrees()})
	}

	changes := printed[diff.Report](day, "diff", day.packs["payments"], day.packs["search"])[0]
	between := func(s sent) bool { return s.minutes > limitOf["payments"] && s.minutes <= limitOf["search"] }
	day.want("diff", []int{changes.Compared, changes.Changed, changes.NotReplayable}, []int{len(day.sent), day.count(everyPack, between), 0})

	turns := 0
	for _, score := range printed[struct {
		Turns int `json:"turns"`
	}](day, "score", "--rules", day.packs[""]) {
		turns += score.Turns
	}
	day.want("score", turns, day.plainCount(everyPack)["judged"])
}

// viewed asks the console what one of its views does.
func viewed[T any](day *loggedDay, c *console.Console, pack, path string, body any) (value T) {
	day.Helper()
	address := "http://localhost/api/" + path
	if pack != "" && pack != everyPack {
		address = "http://localhost/packs/" + pack + "/api/" + path
	}
	r, w := httptest.NewRequest(http.MethodGet, address, nil), httptest.NewRecorder()
	if body != nil {
		r = httptest.NewRequest(http.MethodPost, address, bytes.NewReader(lines.Encode(body)))
	}
	c.ServeHTTP(w, r)
	if err := json.Unmarshal(w.Body.Bytes(), &value, json.MatchCaseInsensitiveNames(true)); err != nil || w.Code != http.StatusOK {
		day.Fatalf("%s: %v: %s", address, err, w.Body)
	}
	return value
}

type decisionsView struct {
	Log     struct{ Starting bool }
	Unfired struct{ Rules []string }
	Counts  map[string][]struct {
		Name  string
		Count int
	}
}

func (day *loggedDay) checkConsole() {
	config := console.Config{Log: day.log}
	for name, dir := range day.packs {
		config.Packs = append(config.Packs, console.Pack{Name: name, Path: dir})
	}
	c := console.New(day.Context(), config)
	eventually(day.T, "the log is read", func() bool { return !viewed[decisionsView](day, c, "", "log", nil).Log.Starting })

	for _, pack := range []string{everyPack, "", "payments", "search"} {
		query := "?pack=" + pack
		if pack == everyPack {
			query = ""
		}
		day.checkReport("the Report view", pack, viewed[report.Report](day, c, pack, "report"+query, nil))
		view, counts := viewed[decisionsView](day, c, pack, "log"+query, nil), map[string]int{}
		for _, bar := range slices.Concat(view.Counts["outcome"], view.Counts["hold"], view.Counts["shadow"]) {
			counts[bar.Name] = bar.Count
		}
		counts["judged"] = view.Counts["judge"][0].Count
		day.want("the Decisions view of "+pack, counts, day.plainCount(pack))
		day.want("its rules that never fire", view.Unfired.Rules, []string{"idle"})
	}
	for pack, dir := range day.packs {
		draft := strings.Replace(string(must(os.ReadFile(filepath.Join(dir, "pack.yaml")))), "most: ", "most: 10", 1)
		changes := viewed[diff.Report](day, c, pack, "draft/log", map[string]map[string]string{"edits": {"pack.yaml": draft}})
		day.want("the Draft view", []int{changes.Compared, changes.Changed}, []int{day.count(pack, func(sent) bool { return true }), day.plainCount(pack)["LONG"]})
		queue := viewed[struct{ Left int }](day, c, pack, "label/turns", struct{}{})
		day.want("the Label view", queue.Left, day.count(pack, func(s sent) bool { return s.minutes == 0 }))
	}
	for _, s := range day.sent {
		dialog := viewed[struct {
			Logged struct{ Outcome string }
			Shadow *audit.Shadow
			Agrees bool
		}](day, c, s.pack, "log/decision", map[string]string{"id": s.id})
		day.want("the decision "+s.id, []any{dialog.Logged.Outcome, dialog.Shadow != nil, dialog.Agrees}, []any{s.outcome, s.shadowDisagrees(), true})
	}
}
