//go:build replicas

package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"signalbox/engine/packtest"
)

// runNginx runs nginx with the content of an http block.
func runNginx(t *testing.T, site string) {
	dir := t.TempDir()
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += fmt.Sprintf("%s_temp_path %[1]s;\n", kind)
	}
	saveFile(t, filepath.Join(dir, "nginx.conf"), "daemon off; master_process off; pid pid; events {} http { access_log off;\n"+site+"}")
	nginx := exec.Command("nginx", "-p", dir, "-c", "nginx.conf", "-e", "errors")
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = nginx.Process.Signal(syscall.SIGTERM), nginx.Wait() })
}

// startReplicas runs three, behind the nginx configuration in the docs on other ports.
func startReplicas(t *testing.T, args ...string) (proxy client, replicas []*service) {
	addr := freeAddr()
	site := strings.Replace(string(must(os.ReadFile("../../docs/deploy/nginx.conf"))), "127.0.0.1:8090", addr, 1)
	for i := range 3 {
		replicas = append(replicas, startService(t, args...))
		site = strings.Replace(site, fmt.Sprint("127.0.0.1:", 8091+i), replicas[i].addr(), 1)
	}
	runNginx(t, site)
	proxy = newClient(addr, os.Getenv(secretVariable))
	eventually(t, "nginx answers", func() bool { return proxy.post("/readyz", "").status == 200 })
	return proxy, replicas
}

// underLoad sends routing requests until the test ends, each of which must be
// answered, and as sound says. It returns a function that waits for more answers.
func underLoad(t *testing.T, proxy client, sound func(reply) bool) (more func()) {
	var clients sync.WaitGroup
	var answered atomic.Int64
	for range 8 {
		clients.Go(func() {
			for n := 0; n < 1_000_000 && t.Context().Err() == nil; n++ {
				a := proxy.post("/v1/routing/evaluate", string(packtest.BaseRequest))
				if (a.status != 200 || !sound(a)) && t.Context().Err() == nil { // afterwards the replicas are killed
					t.Errorf("%+v", a)
					return
				}
				answered.Add(1)
			}
		})
	}
	t.Cleanup(func() { clients.Wait(); t.Logf("%d requests", answered.Load()) })
	return func() {
		want := answered.Load() + 1000
		eventually(t, "requests are answered", func() bool { return answered.Load() >= want || t.Failed() })
	}
}

func allShow(t *testing.T, replicas []*service, status string) {
	t.Helper()
	for _, replica := range replicas {
		eventually(t, status, func() bool { return strings.Contains(replica.post("/v1/status", "").body, status) })
	}
}

func mustRun(name string, args ...string) {
	must(exec.Command(name, args...).Output())
}

func TestReplicas(t *testing.T) {
	pack := t.TempDir()
	oldDigest := saveHolds(t, pack, "OLD")
	t.Setenv(secretVariable, "secret")
	proxy, replicas := startReplicas(t, "--rules", pack)
	more := underLoad(t, proxy, func(a reply) bool { return strings.Contains(a.body, "NEW_PACK") != (a.digest == oldDigest) })
	more()

	newDigest := saveHolds(t, pack, "OLD", "NEW_PACK")
	allShow(t, replicas, newDigest)
	for _, replica := range replicas {
		replica.stop(t)
		more()
		restarted := startService(t, "--rules", pack, "--digest", newDigest, "--addr", replica.addr())
		eventually(t, "it takes traffic again", func() bool {
			return !strings.Contains(restarted.post("/metrics", "").body, `outcome="HOLD"} 0`) || t.Failed()
		})
	}
}

func TestReplicasWithOnePausedAndNoSecret(t *testing.T) {
	proxy, replicas := startReplicas(t)
	foreign := must(http.NewRequest(http.MethodGet, proxy.url+"/v1/status", nil))
	foreign.Host = "rebound.example"
	r, err := proxy.http.Do(foreign)
	if err != nil || r.Body.Close() != nil || r.StatusCode != http.StatusForbidden {
		t.Errorf("a foreign Host name got %+v, %v", r, err)
	}

	proxy.http.Timeout = 3 * time.Second // HiRoute's
	more := underLoad(t, proxy, func(reply) bool { return true })
	more()
	replicas[0].signal(t, syscall.SIGSTOP)
	time.Sleep(2 * proxy.http.Timeout)
	more()
	replicas[0].signal(t, syscall.SIGCONT)
	more()
}

func TestReplicasTakeASignedBundleAndNoOther(t *testing.T) {
	work, site, addr := t.TempDir(), t.TempDir(), freeAddr()
	at := func(name string) string { return filepath.Join(work, name) }
	for _, key := range []string{"ours", "forger"} {
		mustRun("minisign", "-G", "-W", "-p", at(key+".pub"), "-s", at(key+".key"))
	}
	digests := map[string]string{}
	bundle := func(reason, key string) {
		digests[reason] = saveHolds(t, at(reason), reason)
		mustRun("signalbox", "bundle", at(reason), "--out", at(reason+".tar.gz"), "--sign", at(key+".key"))
	}
	publish := func(bundle, signature string) { // in place, as the least careful would
		saveFile(t, filepath.Join(site, "pack.tar.gz"), string(must(os.ReadFile(at(bundle+".tar.gz")))))
		saveFile(t, filepath.Join(site, "pack.tar.gz.minisig"), string(must(os.ReadFile(at(signature+".tar.gz.minisig")))))
	}
	bundle("FIRST", "ours")
	bundle("SECOND", "ours")
	bundle("FORGED", "forger")
	mustRun("minisign", "-V", "-p", at("ours.pub"), "-m", at("FIRST.tar.gz"))
	publish("FIRST", "FIRST")
	runNginx(t, fmt.Sprintf(`server { listen %s; root %s; access_log %s; if ($http_private_token != "t0ken") { return 401; } }`, addr, site, at("access")))
	eventually(t, "nginx answers", func() bool { return newClient(addr, "").post("/", "").status == 401 })

	saveFile(t, at("header"), "Private-Token: t0ken\n")
	args := []string{"--rules", "http://" + addr + "/pack.tar.gz", "--trust", at("ours.pub"), "--rules-header-file", at("header"), "--cache", at("cache")}
	proxy, replicas := startReplicas(t, append(args, "--poll-interval", "200ms")...)
	more := underLoad(t, proxy, func(a reply) bool {
		return a.digest == digests["FIRST"] && strings.Contains(a.body, "FIRST") || a.digest == digests["SECOND"] && strings.Contains(a.body, "SECOND")
	})
	eventually(t, "a poll costs no download", func() bool {
		return bytes.Contains(must(os.ReadFile(at("access"))), []byte(`/pack.tar.gz HTTP/1.1" 304`))
	})

	for _, step := range []struct{ bundle, signature, status string }{
		{"SECOND", "SECOND", digests["SECOND"]},
		{"FORGED", "FORGED", "not trusted"},
		{"FORGED", "SECOND", "doesn't match"},
		{"FIRST", "FIRST", "older"},
	} {
		publish(step.bundle, step.signature)
		allShow(t, replicas, step.status)
		more()
		allShow(t, replicas, digests["SECOND"])
	}

	// A rollback, signed by the stock tool. One more replica polls only on SIGHUP.
	slow := startService(t, append(args, "--poll-interval", "1h")...)
	allShow(t, []*service{slow}, "serving from the cache")
	mustRun("minisign", "-S", "-s", at("ours.key"), "-m", at("FIRST.tar.gz"))
	publish("FIRST", "FIRST")
	slow.signal(t, syscall.SIGHUP)
	allShow(t, append(replicas, slow), digests["FIRST"])
	more()
}

// TestManifests builds the Kustomize base, and starts the binary as its Deployment would.
func TestManifests(t *testing.T) {
	built := yaml.NewDecoder(bytes.NewReader(must(exec.Command("kubectl", "kustomize", "../../docs/deploy/kubernetes").Output())))
	type probe struct {
		HTTPGet struct{ Path string } `yaml:"httpGet"`
	}
	type container struct {
		Args      []string
		Readiness probe `yaml:"readinessProbe"`
		Liveness  probe `yaml:"livenessProbe"`
	}
	var kinds []string
	var pod container
	root := t.TempDir()
	for {
		var object struct {
			Kind string
			Data map[string]string
			Spec struct {
				Template struct {
					Spec struct{ Containers []container }
				}
			}
		}
		if built.Decode(&object) != nil {
			break
		}
		kinds = append(kinds, object.Kind)
		if folder := map[string]string{"ConfigMap": "pack", "Secret": "auth"}[object.Kind]; folder != "" && os.Mkdir(filepath.Join(root, folder), 0o755) == nil {
			for name, text := range object.Data {
				saveFile(t, filepath.Join(root, folder, name), text)
			}
		} else if object.Kind == "Deployment" {
			pod = object.Spec.Template.Spec.Containers[0]
		}
	}
	if got := strings.Join(kinds, " "); got != "ConfigMap Secret Service Deployment" {
		t.Fatal(got)
	}
	args := strings.Fields(strings.NewReplacer("/etc/signalbox", root, "--addr=:8080", "--addr=127.0.0.1:0").Replace(strings.Join(pod.Args, " ")))
	if out, err := exec.Command("signalbox", args...).CombinedOutput(); err == nil || !bytes.Contains(out, []byte("expected one secret")) {
		t.Errorf("it must not start with the base's empty secret: %s", out)
	}
	saveFile(t, filepath.Join(root, "auth", "secret"), "secret\n")
	s := startService(t, args[1:]...)
	for path, status := range map[string]int{pod.Readiness.HTTPGet.Path: 200, pod.Liveness.HTTPGet.Path: 200, "/v1/status": 401} {
		if a := s.post(path, ""); a.status != status {
			t.Errorf("%s: %+v", path, a)
		}
	}
}
