package configs

import (
	"cmp"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/cluster"
)

var (
	clusterListen = declare("cluster.listen", checked("HOST:PORT", cluster.CheckListen), unset,
		"start a NATS server here, for workers on other machines to join")
	clusterNATS      = declare("cluster.nats", checked("URL", cluster.CheckURL), unset, "the NATS server that the coordinator and workers connect to")
	clusterTokenFile = declare("cluster.token-file", text("FILE"), unset, "a file with the server's token, in place of "+tokenVariable)
	clusterCreds     = declare("cluster.creds", text("FILE"), unset, "a NATS credentials file, for a server of your own")
	clusterCert      = declare("cluster.tls-cert", text("FILE"), unset, "this machine's TLS certificate")
	clusterKey       = declare("cluster.tls-key", text("FILE"), unset, "that certificate's key")
	clusterCA        = declare("cluster.tls-ca", text("FILE"), unset, "the CA certificate that verifies the other side")
	clusterTLSFirst  = declare("cluster.tls-first", toggle(), "false", "begin with TLS, for a server of your own that has handshake_first")
	clusterHeartbeat = declare("cluster.heartbeat", duration(), cluster.DefaultHeartbeat.String(),
		"time between a worker's heartbeats; after five are missed, its work goes to others")

	tokenVariable    = reserve("ONEKING_TOKEN")
	userVariable     = reserve("ONEKING_USER")
	passwordVariable = reserve("ONEKING_PASSWORD")
)

// checked is the kind of a string that check validates.
func checked(placeholder string, check func(string) error) kind[string] {
	return parsed(placeholder, func(text string) (string, error) { return text, check(text) })
}

func (s *Settings) access() (a cluster.Access, err error) {
	a = cluster.Access{
		URL: clusterNATS.get(s), Token: strings.TrimSpace(s.reserved[tokenVariable]),
		User: s.reserved[userVariable], Password: s.reserved[passwordVariable], Credentials: clusterCreds.get(s),
		Cert: clusterCert.get(s), Key: clusterKey.get(s), CA: clusterCA.get(s), TLSFirst: clusterTLSFirst.get(s),
	}
	if clusterTokenFile.given(s) {
		a.Token, err = cluster.ReadToken(clusterTokenFile.get(s))
	}
	return a, err
}

// Cluster returns the options of a coordinator, or nil if this machine plays alone.
func (s *Settings) Cluster() (*cluster.Options, error) {
	listen, nats := clusterListen.source(s), clusterNATS.source(s)
	switch alone := !clusterListen.given(s) && !clusterNATS.given(s); {
	case alone && s.PlaysLocally():
		return nil, nil
	case alone:
		return nil, input.Errorf("workers is 0, so nothing would do the work: give --workers 1 or more, or --listen or --nats for other machines")
	case listen == nats:
		return nil, input.Errorf("--listen starts a server, and --nats uses yours: give one of them")
	}
	access, err := s.access()
	o := &cluster.Options{Access: access, Heartbeat: clusterHeartbeat.get(s)}
	if listen > nats {
		o.Listen, o.URL = clusterListen.get(s), ""
	}
	if s.PlaysLocally() {
		o.Cores = s.Workers()
	}
	return o, err
}

// Worker returns the options of a worker.
func (s *Settings) Worker() (cluster.WorkerOptions, error) {
	access, err := s.access()
	return cluster.WorkerOptions{Access: access, Cores: s.Workers()}, cmp.Or(clusterNATS.required(s), err)
}
