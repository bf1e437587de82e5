package audit_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"signalbox/server/audit"
)

// A disk can be full, and can stall for as long as its lock is held.
type disk struct {
	sync.Mutex
	data []byte
	room int
}

func (d *disk) Write(b []byte) (n int, err error) {
	d.Lock()
	defer d.Unlock()
	if len(b) > d.room-len(d.data) {
		b, err = b[:d.room-len(d.data)], syscall.ENOSPC
	}
	d.data = append(d.data, b...)
	return len(b), err
}

func (d *disk) enlarge() {
	d.Lock()
	defer d.Unlock()
	d.room = 1 << 30
}

// tally sums up the lines on the disk.
func (d *disk) tally() (decisions int64, gap audit.Gap) {
	for line := range bytes.Lines(d.data) {
		if r, err := audit.Parse(line); err == nil && !r.IsDecision() {
			gap = audit.Gap{Lost: gap.Lost + r.Gap.Lost, Refused: gap.Refused + r.Gap.Refused}
		} else if err == nil {
			decisions++
		}
	}
	return decisions, gap
}

func TestAFullDiskRefusesDecisionsUntilThereIsRoom(t *testing.T) {
	var reports bytes.Buffer
	d, e, given := &disk{room: 10_000}, entry(), int64(0)
	log := audit.Stream(d, audit.Options{Logger: slog.New(slog.NewTextHandler(&reports, nil))})
	for range 20 {
		if log.Append(e).Wait() == nil {
			given++
		}
	}
	if err := log.Err(); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("on a full disk: %v", err)
	}
	d.enlarge()
	eventually(t, "ready again with no traffic", func() bool { return log.Err() == nil })
	check(log.Close())
	if logged, gap := d.tally(); given == 0 || logged != given || gap != (audit.Gap{Refused: 20 - given}) {
		t.Errorf("%d given, %d logged, %+v", given, logged, gap)
	}
	for _, want := range []string{"no space left", "written again", "head=" + log.Head()} {
		if !strings.Contains(reports.String(), want) {
			t.Errorf("%q is not in %s", want, &reports)
		}
	}
}

func TestAStalledDiskRefusesDecisionsInTime(t *testing.T) {
	d, e := &disk{room: 1 << 30}, entry()
	log := audit.Stream(d, audit.Options{Timeout: 100 * time.Millisecond})
	d.Lock()
	for range 1000 { // only the first waits
		if log.Append(e).Wait() == nil || log.Err() == nil {
			t.Fatal("a decision was given with no line")
		}
	}
	d.Unlock()
	eventually(t, "ready again", func() bool { return log.Err() == nil })
	check(log.Close())
	if _, gap := d.tally(); gap.Refused != 1000 {
		t.Errorf("%+v", gap)
	}
}

func TestBestEffortCountsWhatAFullDiskLoses(t *testing.T) {
	d, e := &disk{room: 10_000}, entry()
	log := audit.Stream(d, audit.Options{BestEffort: true})
	for range 100 {
		check(errors.Join(log.Append(e).Wait(), log.Err()))
	}
	eventually(t, "all are written or lost", func() bool { return log.Written()+log.Lost() == 100 })
	d.enlarge()
	check(log.Close())
	if logged, gap := d.tally(); logged == 0 || gap.Lost != 100-logged || log.Lost() != gap.Lost {
		t.Errorf("%d logged, %d lost, %+v", logged, log.Lost(), gap)
	}
}

func TestBestEffortNeverWaitsForTheDisk(t *testing.T) {
	d, e, sent := &disk{room: 1 << 30}, entry(), int64(0)
	log := audit.Stream(d, audit.Options{BestEffort: true, Capture: true})
	e.Body = []byte(`{"text":"` + strings.Repeat("x", 4<<20) + `"}`)
	d.Lock()
	for ; log.Lost() == 0 && sent < 100; sent++ {
		check(log.Append(e).Wait())
	}
	d.Unlock()
	check(log.Close())
	if logged := int64(bytes.Count(d.data, []byte(`"capture"`))); log.Lost() == 0 || logged+log.Lost() != sent {
		t.Errorf("%d logged and %d lost of %d", logged, log.Lost(), sent)
	}
}

func TestOnlyWellFormedHeadersAreLogged(t *testing.T) {
	const trace = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"
	for _, c := range []struct {
		id, trace string
		kept      bool
	}{
		{"3f2a-77.b_c:1", trace, true},
		{"my password is x", trace + "-more", false},
		{strings.Repeat("a", 129), strings.ToUpper(trace), false},
		{"a\n", trace + "\n", false},
	} {
		var out bytes.Buffer
		log, e := audit.Stream(&out, audit.Options{}), entry()
		e.RequestID, e.Traceparent, e.Pack = c.id, c.trace, "payments"
		check(errors.Join(log.Append(e).Wait(), log.Close()))
		if !c.kept {
			c.id, c.trace = "", ""
		}
		if r := must(audit.Parse(out.Bytes())); r.RequestID != c.id || r.Traceparent != c.trace || r.Pack != "payments" {
			t.Errorf("%+v", r)
		}
	}
}

func TestAShadowHasALineOfItsOwn(t *testing.T) {
	var out bytes.Buffer
	log := audit.Stream(&out, audit.Options{})
	write(log, 1).AppendShadow("id-1", "", &audit.Shadow{Digest: "sha256:other"})
	check(log.Close())
	first, second, _ := bytes.Cut(out.Bytes(), []byte("\n"))
	decision, shadow := must(audit.Parse(first)), must(audit.Parse(second))
	if !decision.IsDecision() || shadow.IsDecision() || shadow.ID != decision.ID || shadow.Shadow.Digest != "sha256:other" {
		t.Errorf("%s", &out)
	}
}

func BenchmarkAppend(b *testing.B) {
	log, e := must(audit.Open(logPath(b), audit.Options{MaxSize: 100 << 20, Keep: 1})), entry()
	b.ReportAllocs()
	b.SetParallelism(16)
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			check(log.Append(e).Wait())
		}
	})
	check(log.Close())
}

func TestTraceparentsAreKeptAsW3CSays(t *testing.T) {
	const trace, parent = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
	ids := "-" + trace + "-" + parent + "-01"
	for header, kept := range map[string]string{
		"01" + ids:           "01" + ids,
		"cc" + ids + "-more": "cc" + ids,
		"cc" + ids + "more":  "",
		"ff" + ids:           "",
		"00" + strings.Replace(ids, trace, strings.Repeat("0", 32), 1):  "",
		"00" + strings.Replace(ids, parent, strings.Repeat("0", 16), 1): "",
	} {
		path, e := logPath(t), entry()
		e.Traceparent = header
		must(audit.AppendTo(path, *e))
		found := must(audit.Find(audit.NewReader(path), audit.PastedID("> traceparent: "+header+"\r\n")))
		if r := must(audit.Parse(must(os.ReadFile(path)))); r.Traceparent != kept || (len(found) == 1) != (kept != "") {
			t.Errorf("%s is kept as %q, and finds %d", header, r.Traceparent, len(found))
		}
	}
}

func TestAFailingLogSaysSoUnderBestEffort(t *testing.T) {
	d := &disk{}
	log := audit.Stream(d, audit.Options{BestEffort: true})
	log.Append(entry())
	eventually(t, "failing", log.Failing)
	d.enlarge()
	eventually(t, "working", func() bool { return !log.Failing() })
	check(log.Close())
}

func TestALineHasTheNotesOfItsOwnBundle(t *testing.T) {
	path, e := logPath(t), entry()
	log := open(path, audit.Options{}) // with the notes of the first publisher
	for _, notes := range []map[string]string{{"commit": "second"}, nil, {"commit": "third", "essay": strings.Repeat("a", 1<<20)}} {
		e.Notes = notes
		check(log.Append(e).Wait())
	}
	check(log.Close())
	var got []map[string]string
	for _, f := range must(audit.Find(audit.NewReader(path), e.ID)) {
		got = append(got, f.NotesOf(must((&audit.PackStore{Logs: []string{path}}).Find(f.Digest))))
	}
	if fmt.Sprint(got) != "[map[commit:second] map[] map[(left out):1 commit:third]]" {
		t.Errorf("%.200v", got)
	}
}

func TestManyShortProcessesShareOneChain(t *testing.T) {
	path := logPath(t)
	service := write(open(path, audit.Options{MaxSize: 30_000}), 1)
	var hooks sync.WaitGroup
	var ids sync.Map
	for range 40 {
		hooks.Go(func() { ids.Store(must(audit.AppendTo(path, *entry())), true) })
	}
	hooks.Wait()
	check(write(service, 1).Close())
	if v := verify(path, service.Head()); v.FaultCount > 0 || v.Replayed != 42 || v.Vouched != 42 {
		t.Errorf("%+v", v)
	}
	for id := range ids.Range {
		if found := must(audit.Find(audit.NewReader(files(path)...), id.(string))); len(found) != 1 {
			t.Errorf("%d decisions have the id %s", len(found), id)
		}
	}
}
