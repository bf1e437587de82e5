package audit_test

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"signalbox/server/audit"
)

// The limit on a file's size stands for a full disk. It holds for a whole process, so the failing runs have their own.
func TestAGapOutlivesARestartOnAFullDisk(t *testing.T) {
	const variable = "SIGNALBOX_TEST_FULL_LOG"
	if path := os.Getenv(variable); path != "" {
		size := uint64(must(os.Stat(path)).Size())
		check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: size}))
		log := must(audit.Open(path, audit.Options{}))
		for range 3 {
			if log.Append(entry()).Wait() == nil {
				t.Error("the disk is not full")
			}
		}
		check(log.Close())
		return
	}
	path := logPath(t)
	run(path, audit.Options{}, 2)
	for range 2 {
		full := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
		full.Env = append(os.Environ(), variable+"="+path)
		if out, err := full.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	run(path, audit.Options{}, 1)
	if v := verify(path, run(path, audit.Options{}, 1)); v.FaultCount > 0 || v.Refused != 6 || v.Replayed != 4 {
		t.Errorf("%+v", v)
	}
}
