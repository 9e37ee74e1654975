package cluster

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/onekingshogi/oneking/internal/input"
)

// maxKeyFile bounds a file of certificates, credentials or a token.
const maxKeyFile = 1 << 20

// Access says where a server is, and how to log in to it.
type Access struct {
	// URL is such as nats://host:4222, or several with commas between. See CheckURL.
	URL string
	// Token and Password are secrets, which no message of this package repeats.
	Token          string
	User, Password string
	// Credentials is the path of a NATS credentials file.
	Credentials string
	// Cert and Key are the paths of this side's certificate and its key, and CA
	// that of the certificates which verify the other side. All are PEM.
	Cert, Key, CA string
	// TLSFirst begins with the TLS handshake, as a server with handshake_first requires.
	TLSFirst bool
}

// CheckURL refuses what is not the address of a server, or has a secret in it.
// Its error does not repeat the text.
func CheckURL(urls string) error {
	if strings.ContainsAny(urls, "@?#") {
		return input.Errorf("a URL gets printed and saved, so it may hold no user, password or token: " +
			"set ONEKING_TOKEN, or ONEKING_USER and ONEKING_PASSWORD")
	}
	for text := range strings.SplitSeq(urls, ",") {
		if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		u, err := url.Parse(text)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) {
			return input.Errorf("that is not the address of a NATS server: write it like nats://host:4222")
		}
	}
	return nil
}

// clientOptions reads the files, so that a bad one is named before any connection.
func (a Access) clientOptions() ([]nats.Option, error) {
	if err := CheckURL(a.URL); err != nil {
		return nil, err
	}
	options := []nats.Option{nats.Token(a.Token), nats.UserInfo(a.User, a.Password)}
	if a.Credentials != "" {
		data, err := input.ReadFile(a.Credentials, maxKeyFile)
		if err != nil {
			return nil, err
		}
		if data = input.Text(data); !strings.Contains(string(data), "BEGIN NATS USER JWT") {
			return nil, input.Errorf("%s is not a NATS credentials file: it has no user JWT", a.Credentials)
		}
		options = append(options, nats.UserCredentialBytes(data))
	}
	if a.TLSFirst {
		options = append(options, nats.TLSHandshakeFirst())
	}
	config, err := a.tlsConfig()
	if config != nil {
		options = append(options, nats.Secure(config))
	} else if isGenerated(a.Token) {
		// It belongs to an embedded server, so one without TLS is an impostor.
		options = append(options, nats.Secure(&tls.Config{MinVersion: tls.VersionTLS12}))
	}
	return options, err
}

// tlsConfig serves either side of a connection. It is nil if no file is named.
func (a Access) tlsConfig() (*tls.Config, error) {
	if a.Cert+a.Key+a.CA == "" {
		return nil, nil
	}
	if (a.Cert == "") != (a.Key == "") {
		return nil, input.Errorf("a certificate goes with its key: give both --tls-cert and --tls-key")
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if a.Cert != "" {
		cert, certErr := input.ReadFile(a.Cert, maxKeyFile)
		key, keyErr := input.ReadFile(a.Key, maxKeyFile)
		if err := errors.Join(certErr, keyErr); err != nil {
			return nil, err
		}
		pair, err := tls.X509KeyPair(input.Text(cert), input.Text(key))
		if err != nil {
			return nil, input.Errorf("%s and %s are not a PEM certificate and its key: %w", a.Cert, a.Key, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	if a.CA != "" {
		data, err := input.ReadFile(a.CA, maxKeyFile)
		if err != nil {
			return nil, err
		}
		pool := x509.NewCertPool()
		if !pool.AppendCertsFromPEM(input.Text(data)) {
			return nil, input.Errorf("%s holds no PEM certificate", a.CA)
		}
		config.RootCAs, config.ClientCAs, config.ClientAuth = pool, pool, tls.RequireAndVerifyClientCert
	}
	return config, nil
}
