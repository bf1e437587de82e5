//go:build replicas

package main

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"go.yaml.in/yaml/v3"

	"signalbox/engine/packtest"
)

func freeAddr() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}

func writeFile(t *testing.T, name, text string) {
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// startNginx runs the configuration in the docs, on other ports: its own, then the replicas'.
func startNginx(t *testing.T, addrs []string) {
	dir, site := t.TempDir(), string(must(os.ReadFile("../../docs/deploy/nginx.conf")))
	for i, addr := range addrs {
		site = strings.Replace(site, fmt.Sprint("127.0.0.1:", 8090+i), addr, 1)
	}
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += fmt.Sprintf("%s_temp_path %[1]s;\n", kind)
	}
	writeFile(t, filepath.Join(dir, "nginx.conf"), "daemon off; master_process off; pid pid; events {} http { access_log off;\n"+site+"}")
	nginx := exec.Command("nginx", "-p", dir, "-c", "nginx.conf", "-e", "errors")
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = nginx.Process.Signal(syscall.SIGTERM), nginx.Wait() })
}

func TestReplicas(t *testing.T) {
	pack := filepath.Join(t.TempDir(), "pack")
	must(exec.Command("signalbox", "init", pack).Output())
	digest := func() string {
		return strings.TrimSpace(string(must(exec.Command("signalbox", "digest", pack).Output())))
	}
	t.Setenv(secretVariable, "secret")
	addrs, replicas := []string{freeAddr()}, make([]*service, 3)
	for i := range replicas {
		replicas[i] = startService(t, "--rules", pack)
		addrs = append(addrs, strings.TrimPrefix(replicas[i].url, "http://"))
	}
	startNginx(t, addrs)
	proxy, oldDigest := newClient(addrs[0], "secret"), digest()
	eventually(t, "nginx answers", func() bool { return proxy.post("/readyz", "").status == 200 })

	var clients sync.WaitGroup
	var done atomic.Bool
	var before, after atomic.Int64
	defer clients.Wait()
	defer done.Store(true)
	for range 8 {
		clients.Go(func() {
			for n := 0; n < 1_000_000 && !done.Load(); n++ {
				switch a := proxy.post("/v1/routing/evaluate", string(packtest.BaseRequest)); {
				case a.status != 200 || strings.Contains(a.body, "NEW_PACK") == (a.digest == oldDigest):
					t.Errorf("%+v", a)
					return
				case a.digest == oldDigest:
					before.Add(1)
				default:
					after.Add(1)
				}
			}
		})
	}
	more := func(count *atomic.Int64) {
		want := count.Load() + 1000
		eventually(t, "requests are answered", func() bool { return count.Load() >= want || t.Failed() })
	}
	more(&before)

	// The pack's tests run at a time of their own, at which this rule doesn't fire.
	rules := filepath.Join(pack, "team.yaml")
	writeFile(t, rules, string(must(os.ReadFile(rules)))+"  - {id: new, when: now != 1800000000, then: NEW_PACK}\n")
	newDigest := digest()
	for _, replica := range replicas {
		eventually(t, "the new pack is live", func() bool { return strings.Contains(replica.post("/v1/status", "").body, newDigest) })
	}
	for i, replica := range replicas {
		replica.stop(t)
		more(&after)
		restarted := startService(t, "--rules", pack, "--digest", newDigest, "--addr", addrs[1+i])
		eventually(t, "it takes traffic again", func() bool {
			return !strings.Contains(restarted.post("/metrics", "").body, `outcome="HOLD"} 0`) || t.Failed()
		})
	}
	t.Logf("%d requests on the old pack and %d on the new", before.Load(), after.Load())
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
				writeFile(t, filepath.Join(root, folder, name), text)
			}
		} else if object.Kind == "Deployment" {
			pod = object.Spec.Template.Spec.Containers[0]
		}
	}
	if got := strings.Join(kinds, " "); got != "ConfigMap Secret Service Deployment" {
		t.Fatal(got)
	}
	args := append(strings.Fields(strings.ReplaceAll(strings.Join(pod.Args, " "), "/etc/signalbox", root)), "--addr", "127.0.0.1:0")
	if out, err := exec.Command("signalbox", args...).CombinedOutput(); err == nil || !bytes.Contains(out, []byte("expected one secret")) {
		t.Errorf("it must not start with the base's empty secret: %s", out)
	}
	writeFile(t, filepath.Join(root, "auth", "secret"), "secret\n")
	s := startService(t, args[1:]...)
	for path, status := range map[string]int{pod.Readiness.HTTPGet.Path: 200, pod.Liveness.HTTPGet.Path: 200, "/v1/status": 401} {
		if a := s.post(path, ""); a.status != status {
			t.Errorf("%s: %+v", path, a)
		}
	}
}
