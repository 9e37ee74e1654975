package cluster

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

// firstSession returns the ID of a coordinator's first session.
func (s *testCoordinator) firstSession() jobID { return jobID(s.name + "-1") }

func TestLostStoreIsExplainedAndRebuilt(t *testing.T) {
	t.Parallel()
	// With this heartbeat, it takes the worker's report to have the store checked in time.
	s, out := startCoordinator(t, Options{Heartbeat: maxHeartbeat}), t.TempDir()
	tasks := s.monitor("oneking.*.tasks")
	wait := s.begin(t, smallJob(out))
	tasks.await(t, `"number":0`)
	if err := s.conn.js.DeleteObjectStore(t.Context(), s.firstSession().bucket()); err != nil {
		t.Fatal(err)
	}
	worker := startWorker(t, Access{URL: s.url}, doTask)
	s.finish(t, wait, out)
	worker.await(t, "cannot use a job's queue, and will try again: nats: bucket not found")
	s.await(t, "cannot use the job's queue: nats: bucket not found")
	s.await(t, "its object store is lost")
}

func TestDamagedQueueIsRebuilt(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(*testCoordinator, jobID) error{
		"stream deleted": func(s *testCoordinator, id jobID) error { return s.conn.js.DeleteStream(t.Context(), id.stream()) },
		"stream purged": func(s *testCoordinator, id jobID) error {
			return must(s.conn.js.Stream(t.Context(), id.stream())).Purge(t.Context())
		},
		"consumer deleted": func(s *testCoordinator, id jobID) error {
			return s.conn.js.DeleteConsumer(t.Context(), id.stream(), tasksTopic)
		},
	} {
		s := startCoordinator(t, Options{Heartbeat: 2 * minHeartbeat})
		wait := s.beginRounds(t, nil, func() {})
		eventually(t, &s.log, func() bool {
			stream, err := s.conn.js.Stream(t.Context(), s.firstSession().stream())
			return err == nil && stream.CachedInfo().State.Msgs == 2 // what is sent ahead of any worker
		})
		if err := damage(s, s.firstSession()); err != nil {
			t.Fatal(err)
		}
		s.await(t, "the job's queue failed")
		startWorker(t, Access{URL: s.url}, doTask)
		if err := wait(); err != nil {
			t.Errorf("%s: %v; the log is:\n%v", name, err, &s.log)
		}
	}
}

// startNodes starts a NATS cluster of three servers, and waits for its leader. The first holds no streams.
func startNodes(t *testing.T) (nodes []*server.Server) {
	addresses := []string{unusedAddress(), unusedAddress(), unusedAddress()}
	routes := strings.Join(addresses, `", "nats://`)
	for i, tag := range []string{"!jetstream", "storage", "storage"} {
		nodes = append(nodes, configuredServer(t, fmt.Sprintf(`server_name: node%d, server_tags: [%q]
			cluster { name: hub, listen: "%s", pool_size: -1, routes: ["nats://%s"] }`, i, tag, addresses[i], routes)))
	}
	eventually(t, new(log), func() bool {
		return slices.ContainsFunc(nodes, func(n *server.Server) bool { return len(n.JetStreamClusterPeers()) == len(nodes) })
	})
	return nodes
}

// Both sides stay connected to the first node, so no disconnect tells them of the loss.
func TestClusterLosesTheNodeWithTheStore(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t)
	access := Access{URL: nodes[0].ClientURL()}
	s := startCoordinator(t, Options{Access: access, Heartbeat: quickBeat})
	startWorker(t, access, doTask)
	s.wantRoundsDone(t, func() {
		store := "OBJ_" + jobID(fmt.Sprint(s.name, "-", s.sessions.Load())).bucket()
		holder := slices.IndexFunc(nodes, func(n *server.Server) bool { return n.JetStreamIsStreamLeader(server.DEFAULT_GLOBAL_ACCOUNT, store) })
		nodes[holder].Shutdown()
	})
	if said := s.String(); !strings.Contains(said, "the job's queue failed") || strings.Contains(said, "has gone") {
		t.Errorf("want a failed queue without a disconnect; the log is:\n%s", said)
	}
}
